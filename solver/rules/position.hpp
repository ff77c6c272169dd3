// The rules that several cars add to those of one: whose turn it is, collisions, and going out.
#pragma once

#include <optional>
#include <vector>

#include "solver/rules/referee.hpp"

namespace racetrack {

/// In a race of two. Seats count from 0, in the order of the turns.
constexpr int other_seat(int seat) {
    return 1 - seat;
}

/// A race between turns.
struct Position {
    /// By seat. Nothing for a car that has left the track.
    std::vector<std::optional<State>> cars;
    /// A seat with a car in it, until the race is over.
    int to_move = 0;
    /// The first to finish. That ends a race of two; more cars race on for the places.
    std::optional<int> winner;

    bool is_over() const;
    const State& mover() const { return *cars[to_move]; }
    /// Nothing also for a seat that the race does not have.
    std::optional<State> car(int seat) const {
        return seat < std::ssize(cars) ? cars[seat] : std::nullopt;
    }
    /// In a race of one car or two.
    std::optional<State> rival() const { return car(other_seat(to_move)); }

    friend auto operator<=>(const Position&, const Position&) = default;
};

struct Turn {
    /// What the move would do with no other car on the track.
    Verdict verdict;
    /// The move is otherwise ok, but ends on another car.
    bool collides = false;
    /// A crash or a collision has put the car out. An illegal move changes nothing.
    Position after;

    bool survives() const { return verdict.survives() && !collides; }
};

/// The race is not over.
Turn take_turn(const Referee& referee, const Position& position, Vec acceleration);

/// Whether the car to move has no move that it survives.
bool is_stuck(const Referee& referee, const Position& position);

/// The car to move leaves the track, as a stuck car must.
Position retire(Position position);

}  // namespace racetrack
