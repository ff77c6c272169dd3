#include "solver/search/finish_table.hpp"

#include <algorithm>
#include <ranges>

#include "solver/search/sweep/backward.hpp"
#include "solver/search/sweep/forward.hpp"

namespace racetrack {

struct FinishTable::Data {
    Data(StateGraph state_graph, SearchContext& context)
        : graph(std::move(state_graph)), space(graph, context) {}

    const sweep::Reached* find(Vec place, Vec block, Stage stage) const {
        const TileId tile = space.tiling.id(place);
        if (tile == Tiling::none || !space.blocks.contains(block)) return nullptr;
        const auto* site = surveys[space.part_of(tile)]->sites.find(tile, stage);
        if (site == nullptr) return nullptr;
        const auto& blocks = site->content.reached;
        const auto found =
            std::ranges::find(blocks, space.blocks.id(block), &sweep::Reached::block);
        return found == blocks.end() ? nullptr : &*found;
    }

    StateGraph graph;
    sweep::Space space;
    std::vector<std::unique_ptr<sweep::Survey>> surveys;
    std::uint64_t reachable = 0;
    std::uint64_t doomed = 0;
};

namespace {

/// Calls `visit(site, reached)` for each block of states.
template <class Visit>
void for_each_block(std::span<const std::unique_ptr<sweep::Survey>> surveys, Visit&& visit) {
    for (const auto& survey : surveys) {
        for (const auto& site : survey->sites.all()) {
            for (const sweep::Reached& reached : site.content.reached) visit(site, reached);
        }
    }
}

/// The states that fastest lines go on to from `state`, the smallest change of velocity last.
std::vector<Verdict> fastest_moves(const FinishTable& table, const State& state) {
    std::vector<Verdict> moves;
    const int left = table.moves(state) - 1;
    table.graph().for_each_move(state, [&](const Verdict& verdict) {
        if (table.moves(verdict.next) == left) moves.push_back(verdict);
    });
    std::ranges::stable_sort(moves, std::greater(), [&](const Verdict& verdict) {
        const Vec change = verdict.next.velocity - state.velocity;
        return change.x * change.x + change.y * change.y;
    });
    return moves;
}

}  // namespace

FinishTable::FinishTable(const StateGraph& graph, SearchContext& context, AtFinish at_finish)
    : data_(std::make_unique<Data>(graph, context)) {
    data_->space.drives_on = at_finish == AtFinish::drive_on;
    for (unsigned part = 0; part < data_->space.parts(); ++part) {
        data_->surveys.push_back(std::make_unique<sweep::Survey>(data_->space));
    }
    context.begin("finding every state");
    sweep::survey_everything(data_->space, data_->surveys);
    context.begin("measuring back from the finish");
    const std::uint64_t labelled = sweep::label_everything(data_->space, data_->surveys);
    for_each_block(data_->surveys, [&](const auto& /*site*/, const sweep::Reached& reached) {
        const sweep::Pending& left = reached.unlabelled;
        for_each_bit(left.live,
                     [&](int index) { data_->doomed += std::popcount(left.bits->words[index]); });
    });
    data_->reachable = labelled + data_->doomed;
}

FinishTable::FinishTable(FinishTable&&) noexcept = default;
FinishTable& FinishTable::operator=(FinishTable&&) noexcept = default;
FinishTable::~FinishTable() = default;

const StateGraph& FinishTable::graph() const {
    return data_->graph;
}
std::uint64_t FinishTable::reachable_states() const {
    return data_->reachable;
}
std::uint64_t FinishTable::doomed_states() const {
    return data_->doomed;
}

int FinishTable::moves(const State& state) const {
    if (data_->graph.is_goal(state)) return 0;
    const sweep::Reached* reached =
        data_->find(tile_of(state.at), tile_of(state.velocity), state.stage);
    if (reached == nullptr) return unreachable;
    if ((reached->unlabelled.bits->words[index_in_tile(state.velocity)] & bit_in_tile(state.at)) !=
        0) {
        return doomed;
    }
    for (const sweep::Label* label = reached->labels; label != nullptr; label = label->next) {
        if (label->batch.has(state.velocity, state.at - state.velocity)) return label->moves;
    }
    return unreachable;
}

Word FinishTable::velocities_within(Vec tile, Vec block, Stage stage, int moves) const {
    const sweep::Reached* reached = data_->find(tile, block, stage);
    Word velocities = 0;
    for (const auto* label = reached != nullptr ? reached->labels : nullptr; label != nullptr;
         label = label->next) {
        velocities |= label->moves <= moves ? label->batch.occupied : 0;
    }
    return velocities;
}

void FinishTable::for_each(const std::function<void(const State&, int)>& visit) const {
    const sweep::Space& space = data_->space;
    for_each_block(data_->surveys, [&](const auto& site, const sweep::Reached& reached) {
        const Vec tile = space.tiling.tile(site.tile);
        const Vec block = space.block(reached.block);
        for_each_bit(reached.unlabelled.live, [&](int index) {
            for_each_bit(reached.unlabelled.bits->words[index], [&](int node) {
                visit({place_in_tile(tile, node), place_in_tile(block, index), site.stage}, doomed);
            });
        });
        for (const sweep::Label* label = reached.labels; label != nullptr; label = label->next) {
            for_each_bit(label->batch.occupied, [&](int index) {
                const Vec velocity = place_in_tile(block, index);
                for_each_bit(label->batch.word(index), [&](int origin) {
                    const int node = index_in_tile(place_in_tile({}, origin) + velocity);
                    visit({place_in_tile(tile, node), velocity, site.stage}, label->moves);
                });
            });
        }
    });
}

Path FinishTable::best_line(const State& state) const {
    return best_line({&state, 1});
}

Path FinishTable::best_line(std::span<const State> states) const {
    // Depth first over the fastest lines, until one ends on the road.
    int fewest = doomed;
    for (const State& state : states) fewest = std::min(fewest, moves(state));
    std::vector<Verdict> stack;
    for (const State& state : std::views::reverse(states)) {
        if (moves(state) == fewest) stack.push_back({.next = state});
    }
    HashMap<State, bool> seen(&data_->space.context.memory());
    Path line;
    Path first_found;
    while (!stack.empty()) {
        const Verdict step = stack.back();
        stack.pop_back();
        line.resize(fewest - moves(step.next));
        line.push_back(step.next);
        if (step.outcome == Outcome::finish) {
            if (step.stays_on_road) return line;
            if (first_found.empty()) first_found = line;
        } else if (seen.try_emplace(step.next, true).second) {
            std::ranges::copy(fastest_moves(*this, step.next), std::back_inserter(stack));
        }
    }
    return first_found;
}

}  // namespace racetrack
