#include "racetrack/search/sweep/forward.hpp"

#include <deque>

#include "racetrack/search/strategies.hpp"
#include "racetrack/search/sweep/forward_part.hpp"

namespace racetrack::sweep {
namespace {

class ForwardSweep {
public:
    ForwardSweep(Space& space, std::span<const std::unique_ptr<Survey>> surveys)
        : space_(space), masks_(space.graph.referee()), post_(space, forwards()) {
        for (unsigned part = 0; part < space.parts(); ++part) {
            parts_.emplace_back(space, masks_, post_, part,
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
        const std::size_t deliveries = post_.turn_over();
        if (deliveries == 0) return false;
        Counters& counters = space_.context.counters;
        space_.context.poll();
        counters.expanded = states_made();
        space_.for_each_part(deliveries, [&](unsigned part) { parts_[part].advance(); });
        counters.generated = states_made() - space_.graph.roots().size();
        ++layers_;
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
        Stage stage = finish.from;
        for (int depth = layers_ - 1; depth >= 0; --depth) {
            const State after = path.back();
            const auto [state, stage_before] = state_before(after, stage, depth);
            path.push_back(state);
            stage = stage_before;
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

    /// A state at `depth` and `stage` that can make the move into `after`, with the stage from
    /// which it was itself reached. Keeping the velocity is preferred: it is easier to copy.
    std::pair<State, Stage> state_before(const State& after, Stage stage, int depth) const {
        const auto accelerations = space_.graph.referee().accelerations();
        std::vector<State> candidates;
        candidates.reserve(accelerations.size());
        for (const Vec acceleration : accelerations) {
            candidates.push_back({after.at - after.velocity, after.velocity - acceleration, stage});
        }
        std::ranges::stable_sort(candidates, {}, [&](const State& state) {
            const Vec change = after.velocity - state.velocity;
            return change.x * change.x + change.y * change.y;
        });
        if (depth == 0)
            return {*std::ranges::find_first_of(candidates, space_.graph.roots()), stage};

        const std::vector<Trace> near = traces_near(candidates.front(), depth - 1);
        for (const State& state : candidates) {
            const TileId tile = space_.tiling.id(tile_of(state.at - state.velocity));
            const BlockId block = space_.blocks.id(tile_of(state.velocity));
            for (const Trace& trace : near) {
                if (trace.tile == tile && trace.block == block &&
                    trace.batch.has(state.velocity, state.at)) {
                    return {state, trace.from};
                }
            }
        }
        throw std::logic_error("the sweep made a move from a state that it never reached");
    }

    /// The traces that may hold a move into `state`, or into one of a neighbouring velocity, by
    /// rising stage.
    std::vector<Trace> traces_near(const State& state, int depth) const {
        const BlockId first = space_.blocks.id(tile_of(state.velocity - Vec{1, 1}));
        const BlockId last = space_.blocks.id(tile_of(state.velocity + Vec{1, 1}));
        const Vec origin = state.at - state.velocity;
        const Box tiles{tile_of(origin - Vec{1, 1}), tile_of(origin + Vec{1, 1})};
        std::vector<Trace> near;
        for (const ForwardPart& part : parts_) {
            for (const Trace& trace : part.traces(depth)) {
                if (trace.block - first <= last - first && trace.to == state.stage &&
                    tiles.contains(space_.tiling.tile(trace.tile))) {
                    near.push_back(trace);
                }
            }
        }
        std::ranges::sort(near, {}, &Trace::from);
        return near;
    }

    Space& space_;
    MoveMasks masks_;
    Post post_;
    std::deque<ForwardPart> parts_;
    int layers_ = 0;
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
