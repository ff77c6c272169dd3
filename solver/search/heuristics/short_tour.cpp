#include "racetrack/search/heuristics/short_tour.hpp"

#include <algorithm>

#include "racetrack/search/heuristic.hpp"
#include "racetrack/search/sweep/forward.hpp"

namespace racetrack {
namespace {

int distance_from(const Path& line, const Box& box) {
    int nearest = hopeless;
    for (const State& state : line) {
        const Vec gap{std::max({0, box.min.x - state.at.x, state.at.x - box.max.x}),
                      std::max({0, box.min.y - state.at.y, state.at.y - box.max.y})};
        nearest = std::min(nearest, king_length(gap));
    }
    return nearest;
}

/// Each checkpoint left out halves the table, and blunts it. With four, it costs about a tenth of
/// an unguided sweep.
int checkpoints_to_keep(int count) {
    return std::max(1, count - 4);
}

}  // namespace

ShortTour::ShortTour(const StateGraph& graph, SearchContext& context)
    : course_(graph.referee().course()), axis_(graph.referee()) {
    const int count = course_.finish_index();
    if (!suits(course_)) return;

    Path line(graph.roots().begin(), graph.roots().end());
    for (;;) {
        std::pair<int, int> farthest{-1, 0};
        for (int gate = 0; gate < count; ++gate) {
            if (std::ranges::binary_search(kept_, gate)) continue;
            farthest =
                std::max(farthest, {distance_from(line, course_.gates()[gate].bounds), gate});
        }
        kept_.insert(std::ranges::upper_bound(kept_, farthest.second), farthest.second);
        const StateGraph relaxed = relax(graph);
        if (std::ssize(kept_) < checkpoints_to_keep(count)) {
            sweep::Space space(relaxed, context);
            line = sweep::find_line(space).value_or(line);
        } else {
            table_.emplace(relaxed, context, FinishTable::AtFinish::drive_on);
            return;
        }
    }
}

StateGraph ShortTour::relax(const StateGraph& graph) {
    referee_.reset();
    track_ = graph.referee().track();
    track_.checkpoint_lines.clear();
    for (int index = 0; index < course_.finish_index(); ++index) {
        const Gate& gate = course_.gates()[index];
        const bool is_kept = std::ranges::binary_search(kept_, index);
        if (gate.line && is_kept) track_.checkpoint_lines.push_back(*gate.line);
        if (gate.line || is_kept) continue;
        Grid& grid = std::get<Grid>(track_.shape);
        track_.road.nodes.for_each([&](Vec node) {
            if (grid.at(node) == gate.zone) grid.set(node, Cell::road);
        });
    }
    referee_.emplace(track_);
    std::vector<State> roots(graph.roots().begin(), graph.roots().end());
    for (State& root : roots) root.stage = project(root.stage);
    return {*referee_, std::move(roots)};
}

Stage ShortTour::project(Stage stage) const {
    if (stage == Course::behind_the_line) return stage;
    const Course& easier = referee_->course();
    Stage projected = Course::first_stage;
    for (int gate = 0; gate < easier.finish_index(); ++gate) {
        if (!course_.is_ahead(stage, kept_[gate])) projected = easier.after(projected, gate);
    }
    return projected;
}

int ShortTour::operator()(const State& state) const {
    return table_ ? table_->moves({state.at, state.velocity, project(state.stage)}) : axis_(state);
}

}  // namespace racetrack
