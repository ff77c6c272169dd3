// The JSON shapes of hints and duels. Scripts rely on these keys: add to them, but change none.
#pragma once

#include "solver/race/duel.hpp"
#include "solver/race/hint.hpp"
#include "tools/json/value.hpp"

namespace racetrack::json {

/// "first" or "second".
Value of_seat(int seat);

Value of_block(const Block& block);
Value of(const Assessment& assessment);
Value of(const Hint& hint, const Referee& referee, const Position& position);
/// The race from the chosen starts. `race.assessment` is the verdict on the whole.
Value of(const PlayedRace& race, const StartChoice& starts);

/// A limit came before the moves to the finish were counted.
Value of_unfinished_hint(Limit limit);
Value of_unfinished_duel(Limit limit, int no_win_before);

}  // namespace racetrack::json
