// What chance makes of a move: slip, wind, and the start that is drawn after a crash.
#pragma once

#include <boost/container/static_vector.hpp>
#include <random>

#include "solver/rules/referee.hpp"
#include "solver/track/game.hpp"

namespace racetrack {

struct Chance {
    Vec velocity;
    double probability;
};
using Chances = boost::container::static_vector<Chance, all_accelerations.size()>;

/// The velocities that a legal `acceleration` may lead to, the chosen one first if it can come.
/// The same may be listed twice.
Chances chances_of(const Rules& rules, const State& state, Vec acceleration);

/// As `Referee::move`, with what came of it. Luck that the rules cannot bring is illegal. A car
/// that starts again has a `stop`; without a start drawn for it, it is out.
Verdict move_with_luck(const Referee& referee, const State& state, Vec acceleration,
                       const Luck& luck);

/// The standard fixes this generator, but not its distributions: so none is used.
using Dice = std::mt19937_64;

/// From 0 up to 1.
inline double fraction_from(Dice& dice) {
    return static_cast<double>(dice() >> 11) * 0x1p-53;
}

/// For a legal move.
Luck roll(const Referee& referee, const State& state, Vec acceleration, Dice& dice);

/// As `move_with_luck` with what `roll` draws, for a caller that keeps no record of its luck.
Verdict move_with_dice(const Referee& referee, const State& state, Vec acceleration, Dice& dice);

}  // namespace racetrack
