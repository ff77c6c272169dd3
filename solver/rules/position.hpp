// The rules that several cars add to those of one: whose turn it is, collisions, and going out.
#pragma once

#include <optional>
#include <vector>

#include "solver/rules/referee.hpp"
#include "solver/track/game.hpp"

namespace racetrack {

/// In a race of two. Seats count from 0, in the order of the turns.
constexpr int other_seat(int seat) {
    return 1 - seat;
}

/// A race between turns.
struct Position {
    /// About the first place. It is `pending` while the round in which a car finished is played
    /// out.
    enum class Decision : std::uint8_t { open, pending, made };

    /// By seat. Nothing for a car that has left the track.
    std::vector<std::optional<State>> cars;
    /// A seat with a car in it, if there is one.
    int to_move = 0;
    /// The first to finish, unless another shares its place.
    std::optional<int> winner;
    Decision decision = Decision::open;

    bool is_empty() const;
    /// That ends a race of two; more cars race on for the places.
    bool is_decided() const { return decision == Decision::made || is_empty(); }
    /// Whether a car other than the mover stands there.
    bool is_taken(Vec node) const;
    /// The mover has company.
    bool has_rivals() const;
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
    /// The node that it aims at.
    Vec target;
    Luck luck;
    /// The move is otherwise ok, but ends on another car.
    bool collides = false;
    /// So is a collision, where no crash puts a car out. An illegal move changes nothing.
    bool is_illegal = false;
    Position after;

    bool survives() const { return verdict.survives() && !collides; }
};

/// Here and below, some car is on the track.
Turn take_turn(const Referee& referee, const Position& position, Vec acceleration,
               const Luck& luck = {});

/// The same in place, for a move that the car survives.
void make_move(const Rules& rules, Position& position, const Verdict& verdict);

inline bool collides(const Position& position, const Verdict& verdict) {
    return verdict.outcome == Outcome::ok && position.is_taken(verdict.next.at);
}

/// Whether the car to move has no move that it survives.
bool is_stuck(const Referee& referee, const Position& position);

/// The car to move leaves the track, as a stuck car must.
Position retire(Position position);

}  // namespace racetrack
