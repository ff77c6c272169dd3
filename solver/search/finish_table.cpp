#include "solver/search/finish_table.hpp"

#include <algorithm>
#include <map>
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
        const auto& [ids, entries] = site->content.blocks;
        const auto found = std::ranges::find(ids, space.blocks.id(block));
        return found == ids.end() ? nullptr : &entries[found - ids.begin()];
    }

    /// Calls `visit(tile, nodes, stage, wait)` for the cars that are missing turns. The sweep holds
    /// them only once they are at rest and free to move.
    template <class Visit>
    void for_each_waiting(Visit&& visit) const {
        for (const auto& survey : surveys) {
            for (const auto& site : survey->sites.all()) {
                if (site.content.crashed == 0) continue;
                for (int wait = 1; wait <= graph.referee().rules().penalty; ++wait)
                    visit(space.tiling.tile(site.tile), site.content.crashed, site.stage, wait);
            }
        }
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
            for (const sweep::Reached& reached : site.content.blocks.entries) visit(site, reached);
        }
    }
}

/// Calls `visit(index, nodes, moves)` for the states of each velocity that need the same moves.
template <class Visit>
void for_each_word(const sweep::Reached& reached, Visit&& visit) {
    for_each_bit(reached.pending.live,
                 [&](int index) { visit(index, reached.pending.word(index), doomed); });
    for (const sweep::Label* label = reached.labels; label != nullptr; label = label->next) {
        for_each_bit(label->batch.occupied, [&](int index) {
            // A label is rotated against its velocity.
            const Word rows = std::rotl(label->batch.word(index), index / 8 * 8);
            const int right = index % 8;
            const Word wrapped = first_columns(right);
            visit(index, (rows << right & ~wrapped) | (rows >> (8 - right) & wrapped),
                  label->moves);
        });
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
        return squared_length(verdict.next.velocity - state.velocity);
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
        const sweep::Pending& left = reached.pending;
        for_each_bit(left.live,
                     [&](int index) { data_->doomed += std::popcount(left.word(index)); });
    });
    data_->reachable = labelled + data_->doomed;
    data_->for_each_waiting([&](Vec tile, Word nodes, Stage stage, int /*wait*/) {
        data_->reachable += std::popcount(nodes);
        for_each_bit(nodes, [&](int node) {
            if (moves({place_in_tile(tile, node), {}, stage}) == doomed) ++data_->doomed;
        });
    });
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
    if ((reached->pending.live & bit_in_tile(state.velocity)) != 0 &&
        (reached->pending.word(index_in_tile(state.velocity)) & bit_in_tile(state.at)) != 0) {
        return doomed;
    }
    for (const sweep::Label* label = reached->labels; label != nullptr; label = label->next) {
        if (label->batch.has(state.velocity, state.at - state.velocity))
            return state.wait + label->moves;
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
        for_each_word(reached, [&](int index, Word nodes, int moves) {
            const Vec velocity = place_in_tile(space.block(reached.pending.block), index);
            for_each_bit(nodes, [&](int node) {
                visit({place_in_tile(space.tiling.tile(site.tile), node), velocity, site.stage},
                      moves);
            });
        });
    });
    data_->for_each_waiting([&](Vec tile, Word nodes, Stage stage, int wait) {
        for_each_bit(nodes, [&](int node) {
            const State state{place_in_tile(tile, node), {}, stage, wait};
            visit(state, moves(state));
        });
    });
}

std::pmr::vector<FinishTable::Cars> FinishTable::at_any_stage(SearchContext& context) const {
    const sweep::Space& space = data_->space;
    using Block = std::pair<std::uint64_t, const sweep::Reached*>;
    std::pmr::vector<Block> blocks(&context.memory());
    for_each_block(data_->surveys, [&](const auto& site, const sweep::Reached& reached) {
        blocks.emplace_back(std::uint64_t{site.tile} << 32 | reached.pending.block, &reached);
    });
    std::ranges::sort(blocks, {}, &Block::first);
    std::pmr::vector<Cars> cars(&context.memory());
    BitBlock all{};
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (i % 1024 == 0) context.poll();
        const auto [key, reached] = blocks[i];
        for_each_word(*reached, [&](int index, Word nodes, int) { all.words[index] |= nodes; });
        if (i + 1 < blocks.size() && blocks[i + 1].first == key) continue;
        const Vec tile = space.tiling.tile(key >> 32);
        const Vec block = space.block(reached->pending.block);
        for_each_bit(all.occupied(), [&](int index) {
            cars.push_back({tile, place_in_tile(block, index), std::exchange(all.words[index], 0)});
        });
    }
    std::pmr::map<std::pair<Vec, int>, Word> waiting(&context.memory());
    data_->for_each_waiting(
        [&](Vec tile, Word nodes, Stage /*stage*/, int wait) { waiting[{tile, wait}] |= nodes; });
    for (const auto& [key, nodes] : waiting) cars.push_back({key.first, {}, nodes, key.second});
    return cars;
}

std::pmr::vector<std::pair<Vec, Stage>> FinishTable::tiles(SearchContext& context) const {
    std::pmr::vector<std::pair<Vec, Stage>> tiles(&context.memory());
    for (const auto& survey : data_->surveys) {
        for (const auto& site : survey->sites.all()) {
            if (!site.content.blocks.ids.empty())
                tiles.emplace_back(data_->space.tiling.tile(site.tile), site.stage);
        }
    }
    std::ranges::sort(tiles);
    return tiles;
}

void FinishTable::list_cars(Vec tile, Stage stage, std::vector<Cars>& cars) const {
    const sweep::Space& space = data_->space;
    const TileId id = space.tiling.id(tile);
    cars.clear();
    for (const auto& reached :
         data_->surveys[space.part_of(id)]->sites.find(id, stage)->content.blocks.entries) {
        BitBlock all{};
        for_each_word(reached, [&](int index, Word nodes, int) { all.words[index] |= nodes; });
        for_each_bit(all.occupied(), [&](int index) {
            cars.push_back(
                {tile, place_in_tile(space.block(reached.pending.block), index), all.words[index]});
        });
    }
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
