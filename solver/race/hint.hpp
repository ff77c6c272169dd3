// What each of a car's nine moves leads to.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "solver/race/duel.hpp"

namespace racetrack {

/// `dooms`: the move is legal, but no line after it finishes. `blocked`: it ends on another car.
/// A `crash` that only stops the car is rated like any other move.
enum class Prospect { ok, finish, dooms, crash, blocked, illegal };

std::string_view to_string(Prospect prospect);

struct MoveHint {
    Vec acceleration;
    /// What the move would do with no rival on the track.
    Verdict verdict;
    Vec target;
    Prospect prospect = Prospect::ok;
    /// To the finish with no rival in the way, this move included.
    std::optional<int> moves;
    /// With a rival, for a move that is not illegal: the race given this move, as in `RatedMove`.
    std::optional<Assessment> race;
    /// For all that is known, no move is better for the race, and none as good is faster. Only a
    /// move that the car survives is marked; without a race, only one that can still finish.
    bool is_advised = false;
    /// That, and it is proved.
    bool best = false;
    /// Under chance, in place of `moves`.
    std::optional<Odds> odds;
};

struct Hint {
    /// In the order of `all_accelerations`.
    std::array<MoveHint, 9> options;
    /// The fewest among the options.
    std::optional<int> moves;
    /// The car, an advised move, and a fastest line from there with no rival in the way.
    Path line;
    /// With one rival: the value of the position.
    std::optional<Assessment> race;
    /// What left an assessment unproved.
    std::optional<Limit> limit;
    std::optional<Odds> odds;
};

/// Why no hint can be given for a car in `state`, if so. It need not be reachable.
std::optional<std::string> state_fault(const Referee& referee, const State& state);

/// Only what the referee sees at once: no search, so no move is `dooms`, counted or best.
/// Here and below, the race is not over.
Hint look_at_moves(const Referee& referee, const Position& position);

/// With no thought of the race: rivals only stand in the way. The states are reachable in
/// `table`.
Hint hint(const FinishTable& table, const Position& position);

/// For one car or two, whose states are reachable in the duel's table. At a limit, the race is left
/// unproved.
Hint hint(Duel& duel, const Position& position);

}  // namespace racetrack
