// The best way to drive under chance, with bounds on its value that are proofs.
#pragma once

#include <memory>
#include <string_view>

#include "solver/policy/problem.hpp"
#include "solver/search/solve.hpp"

namespace racetrack {

enum class Algorithm { tuned, value_iteration, lrtdp, ilao };
inline constexpr std::array<std::string_view, 4> algorithm_names{"auto", "vi", "lrtdp", "ilao"};

/// Those look only at the states that matter, and are for expected moves alone.
constexpr bool is_heuristic_search(Algorithm algorithm) {
    return algorithm >= Algorithm::lrtdp;
}

struct PolicyOptions {
    Algorithm algorithm = Algorithm::tuned;
    /// How far apart the bounds may be.
    double epsilon = 1e-4;
    /// To be covered beside the starts. None is above the speed cap.
    std::vector<State> more_roots;
};

/// A value is the expected moves or, under `crash: out`, the probability of finishing.
class Policy {
public:
    /// A limit leaves it with the bounds so far. The referee and the context outlive it.
    Policy(const Referee& referee, SearchContext& context, const PolicyOptions& options = {});

    const Referee& referee() const { return problem_.referee; }
    bool counts_moves() const { return problem_.counts_moves(); }
    /// It is `unsolvable` if some start has no policy that finishes for certain; or, for a
    /// probability, if none has a line that finishes.
    Status status() const { return status_; }
    std::optional<Limit> limit() const { return limit_; }
    /// The one that ran.
    Algorithm algorithm() const { return algorithm_; }
    std::size_t states() const { return values_ ? values_->size() : 0; }

    /// Of the mean over the starts, as they closed in. An unknown upper bound is `policy::never`.
    std::vector<policy::Bracket> brackets() const;
    /// Between the last of those. It is `policy::never` if that is not known to be finite.
    double value() const;
    double as_value(double cost) const { return counts_moves() ? cost : 1 - cost; }

    /// These are for any state that the rules can lead to, unless there was a limit.
    policy::Worth worth(const State& state) const;
    /// Of a move, before the dice. Nothing if it is illegal.
    std::optional<policy::Worth> worth(const State& state, Vec acceleration) const;
    /// Of what came of a move, without the move itself.
    policy::Worth worth(const Verdict& verdict) const;
    /// Among equals, the gentlest.
    Vec best_move(const State& state) const;
    /// Whether no policy does better than to give up.
    bool is_hopeless(const State& state) const;

    /// The states that the algorithm has backed up.
    void for_each(const std::function<void(const State&)>& visit) const;

private:
    void solve();

    policy::Problem problem_;
    Algorithm algorithm_;
    std::unique_ptr<policy::Values> values_;
    Status status_ = Status::limit;
    std::optional<Limit> limit_;
    policy::Worth restart_{policy::never, 1};
};

}  // namespace racetrack
