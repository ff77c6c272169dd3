#include "solver/rules/position.hpp"

#include <algorithm>

#include "solver/rules/chance.hpp"

namespace racetrack {
namespace {

void pass_the_turn(Position& position) {
    const auto seats = static_cast<int>(position.cars.size());
    const int mover = position.to_move;
    for (int step = 1; step < seats && position.to_move == mover; ++step) {
        const int seat = mover + step - (mover + step < seats ? 0 : seats);
        if (position.cars[seat]) position.to_move = seat;
    }
    if (position.to_move <= mover && position.decision == Position::Decision::pending)
        position.decision = Position::Decision::made;
}

}  // namespace

bool Position::is_empty() const {
    return std::ranges::none_of(cars, [](const auto& car) { return car.has_value(); });
}

bool Position::is_taken(Vec node) const {
    return std::ranges::any_of(cars, [&](const std::optional<State>& car) {
        return car && car->at == node && &car != &cars[to_move];
    });
}

bool Position::has_rivals() const {
    return std::ranges::count(cars, std::optional<State>()) + 1 < std::ssize(cars);
}

void make_move(const Rules& rules, Position& position, const Verdict& verdict) {
    using Decision = Position::Decision;
    position.cars[position.to_move] = verdict.next;
    if (verdict.outcome == Outcome::finish) {
        position.cars[position.to_move].reset();
        if (position.decision == Decision::pending) position.winner.reset();
        if (position.decision == Decision::open) {
            position.winner = position.to_move;
            position.decision = rules.turns == Turns::equal ? Decision::pending : Decision::made;
        }
    }
    pass_the_turn(position);
}

Turn take_turn(const Referee& referee, const Position& position, Vec acceleration,
               const Luck& luck) {
    const State& car = position.mover();
    Turn turn{move_with_luck(referee, car, acceleration, luck),
              car.at + car.velocity + acceleration, luck};
    turn.collides = collides(position, turn.verdict);
    turn.is_illegal =
        turn.verdict.outcome == Outcome::illegal || (turn.collides && referee.crashes_stop());
    turn.after = turn.survives() || turn.is_illegal ? position : retire(position);
    if (turn.survives()) make_move(referee.rules(), turn.after, turn.verdict);
    return turn;
}

bool is_stuck(const Referee& referee, const Position& position) {
    return std::ranges::none_of(all_accelerations, [&](Vec acceleration) {
        return take_turn(referee, position, acceleration).survives();
    });
}

Position retire(Position position) {
    position.cars[position.to_move].reset();
    pass_the_turn(position);
    return position;
}

}  // namespace racetrack
