// What a car would do if it paid the rival no attention.
#pragma once

#include <vector>

#include "solver/race/value.hpp"
#include "solver/rules/position.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack {

struct SoloMove {
    Vec acceleration;
    Turn turn;
    int moves_left;  ///< Alone, after the move.
};

/// The moves that would be legal alone, collisions included, fastest first. Among equals, one that
/// stays on the road goes first, then the gentlest.
std::vector<SoloMove> solo_moves(const FinishTable& table, const Position& position);

/// The same without the collisions.
std::vector<SoloMove> free_moves(const FinishTable& table, const Position& position);

/// `from`, and a fastest line from `next` on, which is one move later. It ends there if none does.
Path line_through(const FinishTable& table, const State& from, const State& next);

/// `moves` less `fewest`, or `doomed` if that is the difference.
constexpr int moves_lost(int moves, int fewest) {
    if (moves == fewest) return 0;
    return moves == doomed ? doomed : moves - fewest;
}

/// The value if the cars' times were `moves`, and neither got in the other's way.
Value value_by_times(std::array<int, 2> moves, int to_move, Turns turns);

}  // namespace racetrack
