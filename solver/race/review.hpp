// A game, annotated: what each move cost, and what would have been better.
#pragma once

#include <string_view>
#include <vector>

#include "solver/race/duel.hpp"
#include "solver/race/replay.hpp"

namespace racetrack {

enum class GameStatus { finished, crashed, illegal, unfinished };
std::string_view to_string(GameStatus status);

/// `none` is for a move that there is nothing to compare with.
enum class Grade { none, best, inaccuracy, mistake, blunder };
std::string_view to_string(Grade grade);
/// "?!", "?", "??" or nothing, as in chess.
std::string_view symbol_of(Grade grade);

/// What a move gave up, against perfect play.
enum class Thrown { nothing, win, draw };

struct ReviewedMove {
    Ply ply;
    /// The fewest moves to the finish after this one, alone; or `doomed`.
    std::optional<int> moves_left;
    /// Moves lost against the fastest line alone, or `doomed`. Nothing if the car
    /// could not finish before either.
    std::optional<int> cost;
    /// The node that a better move goes to. With two cars: better for the race or, failing that,
    /// as good and faster.
    std::optional<Vec> better;
    Grade grade = Grade::none;

    // With two cars. Values count the winner's moves from the start of the game.
    std::optional<Assessment> race;
    /// The value that `better` would have kept, if this move is proved to be worse.
    std::optional<Value> race_missed;
    Thrown thrown = Thrown::nothing;
};

/// What put a car out, or made the game illegal.
struct Incident {
    /// "wall", "wrong-way", "collision" or "stuck"; or, if illegal, "start", "start-taken",
    /// "acceleration", "steering", "standstill" or "max-speed".
    std::string_view rule;
    int move = 0;  ///< 0 for the start.
    /// The point of contact, or else the node at fault.
    Point at;
};

struct ReviewedCar {
    GameStatus status = GameStatus::unfinished;
    /// Legal ones, which a crash is.
    int moves = 0;
    /// As `Replay::path`; after a bad start, only the car's start.
    Path path;
    /// The fewest moves from its own start, if it can finish.
    std::optional<int> start_optimum;
    /// The first move after which every line crashes. Nothing if a crash was avoidable to the last.
    std::optional<int> doomed_at;
    std::optional<Incident> incident;
    /// One car's optimal line, or this car's line under best play from the same two starts.
    Path best_line;
};

struct Review {
    GameStatus status = GameStatus::unfinished;
    Replay replay;
    std::vector<ReviewedCar> cars;
    /// One for each ply.
    std::vector<ReviewedMove> moves;
    /// Whether the moves to the finish were counted. If not, only the referee has spoken.
    bool is_rated = false;
    /// From the best start, if any can finish.
    std::optional<int> optimum;
    /// With two cars, the value of their starts.
    std::optional<Assessment> race;
    /// The moves on which the rival stood in the way, and no free move was as fast.
    std::vector<Block> blocks;
    /// What left the review incomplete, or a value unproved.
    std::optional<Limit> limit;
};

/// The part of a review that takes no search.
Review refereed(const Referee& referee, const Game& game);

/// Does not throw at a limit. The positions of a race share the time that `context` has left, so
/// that a hard one leaves only itself unproved. If it has no limit, each gets `position_seconds`.
Review review(const Referee& referee, const Game& game, SearchContext& context,
              std::optional<double> position_seconds = {});

}  // namespace racetrack
