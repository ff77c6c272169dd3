#pragma once

#include "solver/rules/referee.hpp"

namespace racetrack {

/// The fewest moves, at least one, that cover `distance` on one axis from `velocity`.
int moves_to_cover(std::int64_t distance, int velocity, std::optional<int> max_speed);

/// With no walls the two axes are independent, and each must reach the box around every gate that
/// the lap still has to pass. The bound is consistent, being exact in that easier game.
int axis_time(const Referee& referee, const State& state);

}  // namespace racetrack
