// A race from the picking of starts to its result. Every game, played or replayed, is one of these.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "solver/rules/position.hpp"
#include "solver/track/game.hpp"

namespace racetrack {

struct Entrant {
    /// Only a person takes moves back, and plays on in a position that keeps coming up.
    bool is_person = true;
    /// One of the track's starts, if the car is not free to pick.
    std::optional<Vec> start;
    Livery livery;
};

/// One car's turn.
struct Ply {
    int seat = 0;
    int move = 0;  ///< The car's own, from 1.
    Position before;
    /// Nothing if the car left the track without a move, as it was stuck. Then `turn` holds only
    /// the position after.
    std::optional<Vec> acceleration;
    Turn turn;

    bool is_illegal() const { return turn.is_illegal; }
    bool is_missed() const { return before.mover().wait > 0; }
    bool finishes() const { return turn.verdict.outcome == Outcome::finish; }
};

std::string_view to_string(Fault fault);

/// What stopped a car, put it out, or made the game illegal.
struct Incident {
    Fault kind = Fault::wall;
    int seat = 0;
    int move = 0;  ///< 0 for the start.
    /// The point of contact, or else the node at fault.
    Point at;
    Vec velocity_before;
    Vec velocity;
};

/// Nothing for a move without a fault.
std::optional<Incident> incident_of(const Referee& referee, const Ply& ply);

/// Of a match, `crashed` is for a lone car and `draw` for several. Of a car, there is no `draw`.
enum class GameStatus { finished, crashed, illegal, unfinished, draw };
std::string_view to_string(GameStatus status);

class Match {
public:
    /// One entrant a seat, and a start for each. The referee outlives this. Two cars stop once the
    /// race is decided, unless the loser `races_on`.
    Match(const Referee& referee, std::vector<Entrant> entrants, bool races_on = false);
    /// From any cars on the road, each on a node of its own.
    static Match from_position(const Referee& referee, const std::vector<State>& cars);

    const Referee& referee() const { return *referee_; }
    int cars() const { return static_cast<int>(entrants_.size()); }
    bool is_person(int seat) const { return entrants_[seat].is_person; }
    const Livery& livery(int seat) const { return entrants_[seat].livery; }

    /// Whether every car has its start.
    bool has_begun() const { return starts_.size() == entrants_.size(); }
    /// Who is to pick a start, or to move.
    int seat() const { return has_begun() ? position_.to_move : static_cast<int>(starts_.size()); }
    /// These have no cars until all stand on legal starts.
    const Position& position() const { return position_; }
    const Position& start() const { return plies_.empty() ? position_ : plies_.front().before; }
    /// In the order played. An illegal move is the last.
    std::span<const Ply> plies() const { return plies_; }
    /// Legal ones, which a crash is.
    int moves_of(int seat) const;
    /// The car's start, then its state after each move; for one that put it out, where that aimed.
    Path path(int seat) const;
    Game game() const;

    std::vector<State> free_starts(int seat) const;
    /// Whether there is nothing to ask: the start is given, or the track's only one.
    bool has_fixed_start(int seat) const;
    /// A node that is no free start makes the game illegal.
    void pick(Vec node);

    /// What `move` would do. For these three the match has begun, and is not over.
    Ply try_move(Vec target, const Luck& luck = {}) const;
    const Ply& move(Vec target, const Luck& luck = {});
    /// The same with the luck that the rules call for, if the car is alone. That depends only on
    /// `seed` and the number of the move, so taking a move back does not change it.
    const Ply& move_with_dice(Vec target, std::uint64_t seed);
    /// The same for a node from a list, where a crash that stops the car may be given as its own.
    const Ply& move_as_listed(Vec node);
    /// Plays the turn if there is nothing to choose: the car misses it, or is one of several and
    /// leaves the track, as it has no move that it survives. A lone car has to crash.
    bool play_forced_turn();
    /// Picks and plays until the match is over, or the car whose turn it is has no more nodes. A
    /// missed turn may be left out. Unless the game has its luck, the start that a car gets
    /// after a crash is the next node. Returns how many nodes of each car were not played.
    std::vector<int> replay(const Game& game);

    bool can_take_back() const;
    /// Goes back to before a person's last move or pick. False if there was none.
    bool take_back();

    /// No move can follow.
    bool is_over() const;
    /// The position stands for the third time. That ends nothing by itself.
    bool is_repeated() const;
    bool has_person_on_track() const;
    /// It is over, or engines that are left to themselves stop as it is repeated.
    bool has_stopped() const { return is_over() || (!has_person_on_track() && is_repeated()); }

    GameStatus status() const;
    GameStatus status_of(int seat) const;
    std::optional<int> winner() const {
        return position_.is_decided() ? position_.winner : std::nullopt;
    }
    bool has_finisher() const { return position_.decision != Position::Decision::open; }
    /// From 1, for a car that has finished. Those that share a place leave the next ones free.
    std::optional<int> place(int seat) const;
    /// What put the car out, or made the game illegal.
    std::optional<Incident> incident(int seat) const;
    /// The crashes that only stopped the car.
    std::vector<Incident> crashes(int seat) const;
    /// The start or the move that made the game illegal.
    std::optional<Incident> illegality() const;

private:
    const Ply& record(Ply ply);
    const Ply* last_ply_of(int seat) const;
    const Ply* last_move_of_a_person() const;
    std::optional<int> last_pick_of_a_person() const;

    const Referee* referee_;
    std::vector<Entrant> entrants_;
    bool races_on_;
    std::vector<State> starts_;
    std::optional<Incident> bad_start_;
    Position position_;
    std::vector<Ply> plies_;
};

/// People with the liveries of `game`.
std::vector<Entrant> entrants_of(const Game& game);

/// The match of a game between people.
Match replay(const Referee& referee, const Game& game);

/// The game in which each car drives its path.
Game game_of(const Referee& referee, std::span<const Path> paths);

}  // namespace racetrack
