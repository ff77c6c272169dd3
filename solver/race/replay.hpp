// A game, put before the referee move by move.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "solver/rules/race.hpp"
#include "solver/track/finding.hpp"
#include "solver/track/game.hpp"

namespace racetrack {

/// One car's turn.
struct Ply {
    int seat = 0;
    int move = 0;  ///< The car's own, from 1.
    Position before;
    /// Nothing if the car left the track without a move, as it was stuck. Then `turn` holds only
    /// the position after.
    std::optional<Vec> acceleration;
    Turn turn;

    bool is_illegal() const { return turn.verdict.outcome == Outcome::illegal; }
};

struct BadStart {
    int seat = 0;
    Vec node;
    /// The first car stands there. Otherwise the node is none of the track's starts.
    bool is_taken = false;
};

struct Replay {
    /// If so, nothing was played and the positions are empty.
    std::optional<BadStart> bad_start;
    Position start;
    /// In the order played. An illegal move is the last.
    std::vector<Ply> plies;
    /// After the last legal move.
    Position end;
    /// For each seat, the listed moves whose turn never came.
    std::array<int, 2> unplayed{};

    bool is_legal() const { return !bad_start && (plies.empty() || !plies.back().is_illegal()); }
    /// The car's start, then where each of its moves ended or would have. Empty after a bad start.
    Path path(int seat) const;
};

/// Plays until the race is over, a move is illegal, or the car to move has no more listed. In a
/// race of two, such a car retires if it is stuck, and the other goes on.
Replay replay(const Referee& referee, const Game& game);

/// The game of one path or two.
Game game_of(std::span<const Path> paths);

/// The game that a typed list means. Adds to `findings` how a doubtful list was read, and throws an
/// `InputError` about `file` if there is no telling.
Game settle(const Referee& referee, TypedGame typed, const std::string& file,
            std::vector<Finding>& findings);

}  // namespace racetrack
