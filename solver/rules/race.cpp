#include "solver/rules/race.hpp"

#include <algorithm>

namespace racetrack {
namespace {

void pass_the_turn(Position& position) {
    if (position.rival()) position.to_move = other_seat(position.to_move);
}

}  // namespace

Turn take_turn(const Referee& referee, const Position& position, Vec acceleration) {
    Turn turn{.verdict = referee.move(position.mover(), acceleration), .after = position};
    const Verdict& verdict = turn.verdict;
    if (verdict.outcome == Outcome::illegal) return turn;
    turn.collides = verdict.outcome == Outcome::ok && position.rival() &&
                    position.rival()->at == verdict.next.at;
    if (!turn.survives()) {
        turn.after = retire(position);
        return turn;
    }
    turn.after.cars[position.to_move] = verdict.next;
    if (verdict.outcome == Outcome::finish) turn.after.winner = position.to_move;
    pass_the_turn(turn.after);
    return turn;
}

bool is_stuck(const Referee& referee, const Position& position) {
    return std::ranges::none_of(referee.accelerations(), [&](Vec acceleration) {
        return take_turn(referee, position, acceleration).survives();
    });
}

Position retire(Position position) {
    position.cars[position.to_move].reset();
    pass_the_turn(position);
    return position;
}

}  // namespace racetrack
