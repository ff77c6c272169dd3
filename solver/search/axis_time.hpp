#pragma once

#include "racetrack/rules/course.hpp"

namespace racetrack {

/// The fewest moves, at least one, in which a car on one axis can touch the span `low` to `high`.
int moves_to_span(int position, int velocity, int low, int high);

/// A lower bound on the moves to the finish: with no walls, the two axes are independent, and each
/// must reach the box around every gate that the lap still has to pass. It is consistent, being
/// exact in that easier game.
class AxisTime {
public:
    explicit AxisTime(const Course& course) : course_(&course) {}

    int operator()(const State& state) const;

private:
    const Course* course_;
};

}  // namespace racetrack
