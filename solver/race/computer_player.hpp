// A computer player, from beatable to perfect.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "solver/race/duel.hpp"
#include "solver/rules/match.hpp"

namespace racetrack {

/// Up to `medium`, a driver now and then wastes a move. `hard` drives a fastest line that is free,
/// with no thought of blocks. `perfect` solves a race of two, and looks ahead in a crowd.
enum class Level { beginner, easy, medium, hard, perfect };

/// In the order of `Level`.
inline constexpr std::array<std::string_view, 5> level_names{"beginner", "easy", "medium", "hard",
                                                             "perfect"};

std::optional<Level> find_level(std::string_view name);

/// Whether a driver of this level means to waste the turn.
bool wastes_turn(Level level, std::uint64_t seed, int turn);

/// The players, from 0, in the order of their seats.
std::vector<int> draw_lot(std::uint64_t seed, int players);

struct Choice {
    /// A start, or the end of a move: of one that the car survives, if there is any.
    State to;
    /// The node that the move aims at. That is not its end if it is a crash that stops the car.
    Vec target = to.at;
    /// Of the position, from `Level::perfect` with one car or two. If it is proved, so is the
    /// choice.
    std::optional<Assessment> assessment;
    /// The moves of its own time that `Level::perfect` gives up, to block or to stay clear.
    int sacrifice = 0;
};

/// For the seat whose turn it is, in a match that is not over, and whose states
/// are in the duel's table. The choice depends only on the level, the seed and the game so far,
/// unless it is unproved: so a game that is taken back or resumed goes on as it would have.
Choice choose(Duel& duel, const Match& match, Level level, std::uint64_t seed,
              Loser loser = Loser::drives_on);

}  // namespace racetrack
