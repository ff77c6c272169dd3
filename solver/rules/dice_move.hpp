// A move under chance, for a caller that keeps no record of its luck.
#pragma once

#include "solver/rules/chance.hpp"

namespace racetrack {

/// As `move_with_luck` with what `roll` draws, at half the work under `crash: restart`.
Verdict move_with_dice(const Referee& referee, const State& state, Vec acceleration, Dice& dice);

}  // namespace racetrack
