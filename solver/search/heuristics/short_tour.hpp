// For checkpoints in any order, where each one doubles the states.
//
// The race through only a few of them is small enough for an exact table, and never longer than
// the real one. The few are picked one by one: each is the farthest from the best line through
// those picked so far, so that this line comes to pass the others anyway.
#pragma once

#include <optional>
#include <vector>

#include "racetrack/search/finish_table.hpp"
#include "racetrack/search/heuristics/axis_time.hpp"

namespace racetrack {

/// On a course that it does not suit, this is the bound along the axes.
class ShortTour {
public:
    ShortTour(const StateGraph& graph, SearchContext& context);

    static bool suits(const Course& course) {
        return course.any_order() && course.finish_index() >= 2 && course.laps() == 1;
    }

    int operator()(const State& state) const;
    /// As in `FinishTable`, on a course that it suits.
    Word velocities_within(Vec tile, Vec block, Stage stage, int moves) const {
        return table_->velocities_within(tile, block, project(stage), moves);
    }

private:
    /// Makes the easier track, through `kept_`.
    StateGraph relax(const StateGraph& graph);
    Stage project(Stage stage) const;

    const Course& course_;
    AxisTime axis_;
    std::vector<int> kept_;  ///< Sorted.
    Track track_;
    std::optional<Referee> referee_;
    std::optional<FinishTable> table_;
};

}  // namespace racetrack
