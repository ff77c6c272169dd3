// Turns a proved value into the two cars' lines.
#pragma once

#include <functional>

#include "solver/race/duel.hpp"
#include "solver/race/prover.hpp"

namespace racetrack {

/// Whether the move that `seat` made, to `after`, keeps the race's value. Both cars are on the
/// track, and `made` counts each one's moves, that one included.
using KeepsValue = std::function<bool(int seat, const Position& after, std::array<int, 2> made)>;

/// `value` is the proved value of `position`. Throws `LimitReached`.
KeepsValue perfect_play(Prover& prover, const Position& position, const Value& value);

/// Each car takes the fastest move that `keeps_value` allows.
PlayedRace play_race(const FinishTable& table, Position position, const KeepsValue& keeps_value);

}  // namespace racetrack
