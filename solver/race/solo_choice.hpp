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

/// The value if the cars' times were `moves`, and neither got in the other's way.
Value value_by_times(std::array<int, 2> moves, int to_move);

}  // namespace racetrack
