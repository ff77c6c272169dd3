// Each tile belongs to one thread, so there are no locks. Ties are broken by comparing states,
// never by order of arrival, so the path is the same for any number of threads.
//
// About half of a circuit's states drive the wrong way. Skipping them in bulk pays only on long
// straights: at each bend it costs more than it saves.
#include "solver/search/sweep/forward.hpp"

#include <deque>
#include <ranges>

#include "solver/search/strategies/strategies.hpp"
#include "solver/search/sweep/forward_part.hpp"

namespace racetrack::sweep {
namespace {

/// Large layers are kept only this far apart. Walking back bridges the gap by a small search of its
/// own, which costs less than the memory would.
constexpr int layers_between_kept = 2;
constexpr std::size_t messages_of_a_large_layer = 1000;

class ForwardSweep {
public:
    ForwardSweep(Space& space, std::span<const std::unique_ptr<Survey>> surveys)
        : space_(space),
          masks_(space.graph.referee()),
          exchange_(space, forwards()),
          walks_back_(surveys.empty()),
          before_(walks_back_ ? space.context.counters : Counters{}) {
        for (unsigned part = 0; part < space.parts(); ++part) {
            parts_.emplace_back(space, masks_, exchange_, part,
                                surveys.empty() ? nullptr : surveys[part].get());
        }
        for (const State& root : space.graph.roots()) {
            part_at(root.at)->send_root(root);
            if (ForwardPart* origin = part_at(root.at - root.velocity))
                origin->doubt_move_into(root);
        }
    }

    /// False if there was nothing left to expand.
    bool advance() {
        const std::size_t messages = exchange_.swap_queues();
        if (messages == 0 && std::ranges::none_of(parts_, &ForwardPart::has_waiting_cars))
            return false;
        Counters& counters = space_.context.counters;
        space_.context.poll();
        // Where some are dropped, the parts count those that are left.
        if (!space_.worth_expanding) counters.expanded = before_.expanded + states_made();
        const bool keeps = walks_back_ && (messages < messages_of_a_large_layer ||
                                           layers_ - kept_depths_.back() == layers_between_kept);
        space_.for_each_part(messages, [&](unsigned part) { parts_[part].advance(keeps); });
        counters.generated = before_.generated + states_made() - space_.graph.roots().size();
        ++layers_;
        if (keeps) kept_depths_.push_back(layers_);
        if (!finish()) counters.depth = layers_;
        return true;
    }

    std::optional<FinishingMove> finish() const {
        std::optional<FinishingMove> best;
        for (const ForwardPart& part : parts_) {
            if (part.finish() && (!best || *part.finish() < *best)) best = part.finish();
        }
        return best;
    }

    /// The last layer expanded made `finish`.
    Path walk_back(const FinishingMove& finish) const {
        Path path{finish.to};
        for (const int depth : std::views::reverse(kept_depths_)) {
            if (depth < layers_ && !extend_back(path, depth))
                throw std::logic_error("the sweep made a move from a state that it never reached");
        }
        std::ranges::reverse(path);
        return path;
    }

private:
    ForwardPart* part_at(Vec node) {
        const TileId tile = space_.tiling.id(tile_of(node));
        return tile == Tiling::none ? nullptr : &parts_[space_.part_of(tile)];
    }

    std::uint64_t states_made() const {
        std::uint64_t count = 0;
        for (const ForwardPart& part : parts_) count += part.states_made();
        return count;
    }

    /// Adds states to `path`, which runs back from the finish, up to one that was reached at
    /// `depth`. Keeping the velocity is preferred: it is easier to copy.
    bool extend_back(Path& path, int depth) const {
        const State last = path.back();
        if (layers_ + 1 - std::ssize(path) == depth) return was_reached(last, depth);
        space_.context.check();
        std::vector<Move> moves = space_.graph.moves_into(last);
        std::ranges::sort(moves, {}, [&](const Move& move) {
            return std::pair(squared_length(last.velocity - move.from.velocity), move.from);
        });
        for (const Move& move : moves) {
            path.push_back(move.from);
            if (extend_back(path, depth)) return true;
            path.pop_back();
        }
        return false;
    }

    bool was_reached(const State& state, int depth) const {
        const auto roots = space_.graph.roots();
        if (depth == 0) return std::ranges::find(roots, state) != roots.end();
        const TileId tile = space_.tiling.id(tile_of(state.at - state.velocity));
        return tile != Tiling::none &&
               parts_[space_.part_of(tile)].made_move(depth - 1, tile, state);
    }

    Space& space_;
    MoveMasks masks_;
    Exchange exchange_;
    std::deque<ForwardPart> parts_;
    bool walks_back_;
    Counters before_;  ///< A strategy may sweep several times.
    int layers_ = 0;
    std::vector<int> kept_depths_{0};  ///< Of the states that can be looked up.
};

}  // namespace

std::optional<Path> find_line(Space& space) {
    ForwardSweep sweep(space, {});
    while (sweep.advance()) {
        if (const auto finish = sweep.finish()) return sweep.walk_back(*finish);
    }
    return std::nullopt;
}

void survey_everything(Space& space, std::span<const std::unique_ptr<Survey>> surveys) {
    ForwardSweep sweep(space, surveys);
    while (sweep.advance()) {
    }
}

}  // namespace racetrack::sweep

namespace racetrack {

std::optional<Path> search_sweep(const StateGraph& graph, const SearchOptions& /*options*/,
                                 SearchContext& context) {
    sweep::Space space(graph, context);
    return sweep::find_line(space);
}

}  // namespace racetrack
