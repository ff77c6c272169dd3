// What all the algorithms for chance share: the question, the table, and the bounds so far.
//
// Each minimises a cost. Under `crash: out` that is the probability of not finishing, and otherwise
// the expected moves.
#pragma once

#include <cmath>
#include <limits>

#include "solver/rules/chance.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack::policy {

/// The expected moves where no policy finishes for certain.
inline constexpr double never = std::numeric_limits<double>::infinity();

struct Worth {
    double cost = 0;
    /// Of a crash before the finish. It has no bounds, and heuristic searches leave it out.
    double risk = 0;
};

/// The costs that an algorithm has found, for states that do not wait.
class Values {
public:
    Values() = default;
    Values(const Values&) = delete;
    Values& operator=(const Values&) = delete;
    virtual ~Values() = default;

    /// Nothing for a state that it has not met.
    virtual std::optional<Worth> find(const State& state) const = 0;
    /// If the costs hold only along one of several moves that look as good: that one.
    virtual std::optional<Vec> proved_move(const State& /*state*/) const { return std::nullopt; }
    virtual std::size_t size() const = 0;
    virtual void for_each(const std::function<void(const State&)>& visit) const = 0;
};

/// Proved bounds on the mean cost of the starts.
struct Bracket {
    double lower = 0;
    double upper = never;
    double seconds = 0;
    std::uint64_t backups = 0;

    /// Outwards, so that the bounds are still proofs when printed with these decimals.
    Bracket rounded(int decimals) const {
        const double scale = std::pow(10, decimals);
        return {std::floor(lower * scale) / scale, std::ceil(upper * scale) / scale, seconds,
                backups};
    }
};

class Problem {
public:
    /// It covers the starts and `more_roots`. The referee and the context outlive it.
    Problem(const Referee& real, SearchContext& search_context, double precision,
            std::vector<State> more_roots);
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;

    const Referee& referee;
    const Rules& rules = referee.rules();
    SearchContext& context;
    const double epsilon;
    /// Each time that they were tightened. The last holds.
    std::vector<Bracket> brackets;
    /// What a move costs. For a probability it is next to nothing, but keeps the car from dawdling.
    double step = 1;

    bool counts_moves() const { return rules.crash != Crash::out; }
    std::span<const State> roots() const { return roots_; }

    /// Makes the table, and the first bounds from it. Throws `LimitReached`.
    void prepare();
    /// Of a driver who could choose whatever chance may bring. So it has every state.
    const FinishTable& table() const { return *table_; }
    /// Never more than the expected moves.
    double fewest_moves(const State& state) const;
    /// From the best start, or `doomed`.
    int optimum() const { return optimum_; }
    /// Whether it is plain that some policy finishes for certain from every state.
    bool has_no_dead_ends() const;

    /// The mean over the starts, but for those that `never` finish.
    Worth at_the_starts(const Values& values) const;
    /// Takes in new bounds. True once they are close enough.
    bool tighten(double lower, double upper);

private:
    std::vector<State> roots_;
    Track easier_track_;
    Referee easier_;
    std::optional<FinishTable> table_;
    int optimum_ = doomed;
};

}  // namespace racetrack::policy
