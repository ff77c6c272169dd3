// The rules that two cars add to those of one.
#pragma once

#include <array>
#include <optional>

#include "solver/rules/referee.hpp"

namespace racetrack {

/// Seats are 0 for the car that moves first and 1 for the other.
constexpr int other_seat(int seat) {
    return 1 - seat;
}

/// A race between turns. A race of one car has nothing in seat 1.
struct Position {
    /// Nothing for a car that is out.
    std::array<std::optional<State>, 2> cars;
    /// A seat with a car in it, until the race is over.
    int to_move = 0;
    std::optional<int> winner;

    bool is_over() const { return winner || (!cars[0] && !cars[1]); }
    const State& mover() const { return *cars[to_move]; }
    const std::optional<State>& rival() const { return cars[other_seat(to_move)]; }

    friend auto operator<=>(const Position&, const Position&) = default;
};

struct Turn {
    /// What the move would do with no rival on the track.
    Verdict verdict;
    /// The move is otherwise ok, but ends on the rival.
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
