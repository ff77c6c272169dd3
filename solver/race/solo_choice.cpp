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
                          squared_length(effort));
    });
    return moves;
}

std::vector<SoloMove> free_moves(const FinishTable& table, const Position& position) {
    std::vector<SoloMove> moves = solo_moves(table, position);
    std::erase_if(moves, [](const SoloMove& move) { return move.turn.collides; });
    return moves;
}

Path line_through(const FinishTable& table, const State& from, const State& next) {
    const int left = table.moves(next);
    Path line = left == 0 || left == doomed ? Path{next} : table.best_line(next);
    line.insert(line.begin(), from);
    return line;
}

Value value_by_times(std::array<int, 2> moves, int to_move, Turns turns) {
    // If the second car is to move, the first has had its move of this round.
    if (turns == Turns::equal && moves[0] == moves[1] - to_move && moves[1] != doomed) return {};
    const int seat = moves[to_move] <= moves[other_seat(to_move)] ? to_move : other_seat(to_move);
    return moves[seat] == doomed ? Value{} : Value{seat, moves[seat]};
}

}  // namespace racetrack
