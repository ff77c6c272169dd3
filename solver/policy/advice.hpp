// Hints, moves and reviews for one car under chance. The policy has no limit, and covers the car.
#pragma once

#include "solver/policy/policy.hpp"
#include "solver/race/computer_player.hpp"
#include "solver/race/hint.hpp"
#include "solver/race/review.hpp"

namespace racetrack {

Hint hint(const Policy& policy, const Position& position);

/// Below `hard`, a driver now and then takes the second best move.
Choice choose(const Policy& policy, const Match& match, Level level, std::uint64_t seed);

/// Grades each choice before its dice, and tells what those added.
void rate(Review& review, const Policy& policy);

}  // namespace racetrack
