#include "solver/race/solo_choice.hpp"

#include <algorithm>

namespace racetrack {

std::vector<SoloMove> solo_moves(const FinishTable& table, const Position& position) {
    std::vector<SoloMove> moves;
    for (const Vec acceleration : all_accelerations) {
        const Turn turn = take_turn(table.graph().referee(), position, acceleration);
        if (turn.verdict.survives())
            moves.push_back({acceleration, turn, table.moves(turn.verdict.next)});
    }
    std::ranges::stable_sort(moves, {}, [](const SoloMove& move) {
        // A car that cannot finish does best to slow down.
        const bool is_doomed = move.moves_left == doomed;
        const Vec effort = is_doomed ? move.turn.verdict.next.velocity : move.acceleration;
        return std::tuple(move.moves_left, !move.turn.verdict.stays_on_road,
                          effort.x * effort.x + effort.y * effort.y);
    });
    return moves;
}

Value value_by_times(std::array<int, 2> moves, int to_move) {
    const int seat = moves[to_move] <= moves[other_seat(to_move)] ? to_move : other_seat(to_move);
    return moves[seat] == doomed ? Value{} : Value{seat, moves[seat]};
}

}  // namespace racetrack
