// A game, annotated: what each move cost, and what would have been better.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "solver/race/duel.hpp"
#include "solver/rules/match.hpp"

namespace racetrack {

/// `none` is for a move that there is nothing to compare with.
enum class Grade { none, best, inaccuracy, mistake, blunder };
std::string_view to_string(Grade grade);
/// "?!", "?", "??" or nothing, as in chess.
std::string_view symbol_of(Grade grade);

/// For a loss of so many moves, or `doomed`.
Grade grade_of(int loss);

/// Under chance: what was added to the expected moves, or to the risk where a crash puts the car
/// out.
struct Fortune {
    double by_choice = 0;
    double by_luck = 0;
};

/// What a move gave up, against perfect play.
enum class Thrown { nothing, win, draw };

struct ReviewedMove {
    const Ply& ply;
    /// The fewest moves to the finish after this one, alone; or `doomed`.
    std::optional<int> moves_left;
    /// Moves lost against the fastest line alone, or `doomed`. Nothing if the car
    /// could not finish before either.
    std::optional<int> cost;
    /// The node that a better move goes to. With two cars: better for the race or, failing that,
    /// as good and faster.
    std::optional<Vec> better;
    /// The car before this move, the better one, and the best line from there. For the costliest
    /// moves of a proved race that is best play; else no rival is in its way.
    Path better_line;
    Grade grade = Grade::none;
    /// What the grade measures: the moves given up against `better`, or `doomed` for the result.
    int loss = 0;

    // With two cars. Values count the winner's moves from the start of the game.
    std::optional<Assessment> race;
    /// The value that `better` would have kept, if this move is proved to be worse.
    std::optional<Value> race_missed;
    Thrown thrown = Thrown::nothing;

    // Under chance.
    std::optional<Odds> odds;  ///< After it.
    std::optional<Fortune> fortune;
};

struct ReviewedCar {
    static constexpr std::size_t most_costliest = 3;

    /// The fewest moves from its own start, if it can finish.
    std::optional<int> start_optimum;
    /// The first move after which every line crashes. Nothing if a crash was avoidable to the last.
    std::optional<int> doomed_at;
    /// The move that lost the race for good: the last to change a duel's result, or the one after
    /// which the car could not finish.
    std::optional<int> lost_at;
    /// Its costliest moves, the worst first, as indexes into `Review::moves`.
    std::vector<std::size_t> costliest;
    /// Its moves to the finish: those that it made, and the fewest that it has yet to make.
    std::optional<int> time;

    /// One car's optimal line, or this car's line under best play from the same two starts.
    Path best_line;

    // Under chance.
    std::optional<Odds> odds;  ///< At its start.
    Fortune fortune;
};

struct Review {
    /// Rates nothing: only the match has spoken.
    explicit Review(Match played);

    std::shared_ptr<const Match> match;
    std::vector<ReviewedCar> cars;
    /// One for each ply.
    std::vector<ReviewedMove> moves;
    /// Whether the moves to the finish were counted.
    bool is_rated = false;
    /// From the best start, if any can finish.
    std::optional<int> optimum;
    /// With two cars, the value of their starts.
    std::optional<Assessment> race;
    /// The moves on which a rival stood in the way, and no free move was as fast.
    std::vector<Block> blocks;
    /// What left the review incomplete, or a value unproved.
    std::optional<Limit> limit;
};

/// With no thought of the race: rivals only stand in the way. `table` is from the track's starts.
void rate(Review& review, const FinishTable& table);

/// `context` is that of `duel`, whose table is from the track's starts. The positions of a race
/// share the time that is left, so that a hard one leaves only itself unproved. If there is no
/// limit, each gets `position_seconds`. Throws `LimitReached`, and `review` keeps what was rated.
void rate(Review& review, Duel& duel, SearchContext& context,
          std::optional<double> position_seconds);

}  // namespace racetrack
