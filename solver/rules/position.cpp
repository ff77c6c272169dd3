#include "solver/rules/position.hpp"

#include <algorithm>

namespace racetrack {
namespace {

constexpr std::size_t most_cars_to_end_at_a_finish = 2;

void pass_the_turn(Position& position) {
    const auto seats = static_cast<int>(position.cars.size());
    for (int step = 1; step < seats; ++step) {
        if (const int seat = (position.to_move + step) % seats; position.cars[seat]) {
            position.to_move = seat;
            return;
        }
    }
}

bool is_taken(const Position& position, Vec node) {
    return std::ranges::any_of(position.cars, [&](const std::optional<State>& car) {
        return car && car->at == node && &*car != &position.mover();
    });
}

}  // namespace

bool Position::is_over() const {
    return (winner && cars.size() <= most_cars_to_end_at_a_finish) ||
           std::ranges::none_of(cars, [](const auto& car) { return car.has_value(); });
}

Turn take_turn(const Referee& referee, const Position& position, Vec acceleration) {
    Turn turn{.verdict = referee.move(position.mover(), acceleration), .after = position};
    const Outcome outcome = turn.verdict.outcome;
    if (outcome == Outcome::illegal) return turn;
    turn.collides = outcome == Outcome::ok && is_taken(position, turn.verdict.next.at);
    Position& after = turn.after;
    if (outcome == Outcome::finish && !after.winner) after.winner = position.to_move;
    after.cars[position.to_move] = turn.verdict.next;
    if (!turn.survives() || (outcome == Outcome::finish && !after.is_over())) {
        after.cars[position.to_move].reset();
    }
    pass_the_turn(after);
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
