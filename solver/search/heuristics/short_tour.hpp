// For checkpoints in any order, where each one doubles the states.
//
// The race through only a few of them is small enough for an exact table, and never longer than
// the real one. The few are picked one by one: of those that the best line through the earlier
// ones misses by most, the one that lengthens it most. So it comes to pass the others anyway.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/search/finish_table.hpp"

namespace racetrack {

/// On a course that it does not suit, this is the bound along the axes.
class ShortTour {
public:
    /// A line of the easier race that happens to pass every checkpoint is optimal in the real one.
    /// Whoever only wants such a line can stop there, and has no bound then.
    enum class Until { table, optimal_line };

    ShortTour(const StateGraph& graph, SearchContext& context, Until until = Until::table);

    const std::optional<Path>& optimal_line() const { return optimal_line_; }

    static bool suits(const Course& course) {
        return course.any_order() && course.finish_index() >= 2 && course.laps() == 1;
    }

    int operator()(const State& state) const;
    /// As in `FinishTable`, on a course that it suits.
    Word velocities_within(Vec tile, Vec block, Stage stage, int moves) const;

private:
    struct Tour;

    const Referee& referee_;
    std::vector<std::shared_ptr<const Tour>> tours_;
    std::optional<Path> optimal_line_;
};

}  // namespace racetrack
