// The two-car game, solved exactly.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/race/value.hpp"
#include "solver/rules/position.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack {

struct RatedMove {
    Vec acceleration;
    Turn turn;
    /// Of the position before the move, given this move: if the mover wins, it counts the move.
    /// For an illegal move, that of retiring.
    Assessment assessment;
};

/// What a beaten car does: delay the winner, as the value assumes, or make its own best time.
enum class Loser { delays, drives_on };

struct BestMove {
    /// Nothing if the car is stuck.
    std::optional<Vec> acceleration;
    /// Of the position. If it is proved, so is the move.
    Assessment assessment;
};

/// A move on which the other car made a difference.
struct Block {
    enum class Kind {
        blocked,  ///< The rival stood on the node that this car would have taken.
        tactical  ///< This car gave up time to block, or to avoid a block.
    };

    Kind kind = Kind::blocked;
    int seat = 0;
    int move = 0;  ///< The car's own, from 1.
    Vec wanted;    ///< Where it would have gone alone.
    /// Moves lost against that; `doomed` if it can no longer finish.
    int cost = 0;
    int rival = 0;
};

/// A race under best play. A drawn one stops where its position repeats, or both cars are out.
struct PlayedRace {
    Assessment assessment;
    std::array<Path, 2> paths;
    /// The car had no legal move after the last of its path.
    std::array<bool, 2> is_out{};
    std::vector<Block> blocks;
};

struct StartPair {
    Vec first;
    Vec second;
    Assessment assessment;
};

struct StartChoice {
    /// The pair that both players choose. Its assessment is of the whole game, the choice included.
    StartPair chosen;
    /// If they were asked for. A limit may leave some unproved that do not bear on the choice.
    std::vector<StartPair> pairs;
};

class Prover;

/// No call throws at a limit: it answers with what it has, marked as unproved.
class Duel {
public:
    /// Positions hold only states that are reachable in `table`. It and `context` outlive this.
    Duel(const FinishTable& table, SearchContext& context, const Effort& effort = {});
    Duel(const Duel&) = delete;
    Duel& operator=(const Duel&) = delete;
    ~Duel();

    const FinishTable& table() const { return table_; }
    const Referee& referee() const { return table_.graph().referee(); }
    SearchContext& context() const { return context_; }

    /// Does the set-up that the first question would otherwise pay for.
    void prepare();

    Assessment assess(const Position& position);
    /// All of `all_accelerations`, in order. The race is not over.
    std::vector<RatedMove> rate_moves(const Position& position);
    /// Among equally good moves, the one that is fastest alone. The race is not over.
    BestMove best_move(const Position& position, Loser loser = Loser::delays);
    PlayedRace play_out(const Position& position);
    /// The same with an `assessment` at hand. From a limit on, each car takes its fastest move.
    /// A loser that drives on does so to the finish.
    PlayedRace play_out(Position position, const Assessment& assessment,
                        Loser loser = Loser::delays);

    /// The first player picks from `firsts`, then the second picks another from `seconds`. There
    /// is such a pair. If `then_all_pairs` is given, it hears the choice, and after that the other
    /// pairs are proved. This call alone throws at a limit: if there are too many pairs to list.
    StartChoice choose_starts(std::span<const State> firsts, std::span<const State> seconds,
                              const std::function<void(const StartPair&)>& then_all_pairs = {});

private:
    Prover& prover();
    template <class Questions, class Goal>
    std::optional<Limit> prove(Questions& questions, const Goal& goal);
    template <class Questions, class Choose>
    std::optional<Limit> prove_pick(Questions& questions, const Choose& choose);
    std::vector<Assessment> assess_all(std::span<const Position> positions);

    const FinishTable& table_;
    SearchContext& context_;
    Effort effort_;
    std::unique_ptr<Prover> prover_;
};

}  // namespace racetrack
