// Why the bounds are proofs. Each move costs at least 1, so if no backup raises an expected cost by
// more than r, none raises the costs divided by 1 - r, and those are an upper bound. The lower
// bound is the mirror image.
//
// The probability of finishing, iterated from 0, stays below its value. Values that no backup
// raises lie above it, even where a car can wait for ever. They are made from a guess just above
// the lower bound, which is raised until it holds.
#include "solver/policy/iteration.hpp"

namespace racetrack::policy {
namespace {

/// After a sweep, one more backup would change no state by more than the sweep did: it would read
/// costs that differ by no more from those that it read then. Each move costs at least 1. So no
/// backup raises the costs divided by 1 - rise, which makes those an upper bound; and none lowers
/// the costs divided by 1 + fall, which makes those a lower one.
void iterate_moves(Problem& problem, Sweeper& sweeper) {
    constexpr double most_moves = 1e12;
    for (;;) {
        const auto [fall, rise, largest] = sweeper.sweep(1, false);
        const double mean = problem.at_the_starts(sweeper).cost;
        const double doubt = rounding * largest;
        if (problem.tighten(mean / (1 + fall + doubt),
                            rise + doubt < 1 ? mean / (1 - rise - doubt) : never) &&
            mean * (fall + rise) <= problem.epsilon)
            return;
        if (fall + rise <= 2 * doubt || problem.brackets.back().lower > most_moves)
            throw LimitReached(Limit::gave_up);
    }
}

/// Costs that no backup lowers are below the true ones, even where a car could wait for ever. This
/// makes such costs from a guess just below those in hand, and puts those back.
bool prove_lower_bound(Problem& problem, Sweeper& sweeper) {
    std::pmr::vector<double> kept(&problem.context.memory());
    kept.reserve(sweeper.size());
    sweeper.change_each([&](double& cost) {
        kept.push_back(cost);
        cost = std::max(0.0, cost - problem.epsilon / 2);
    });
    bool is_proved = false;
    const auto limit = limit_of([&] {
        for (;;) {
            const bool holds = sweeper.sweep(0, true).fall == 0;
            const double mean = problem.at_the_starts(sweeper).cost;
            if (holds) is_proved = problem.tighten(mean, 1);
            if (holds || problem.brackets.back().upper - mean > problem.epsilon) return;
        }
    });
    sweeper.change_each([next = kept.begin()](double& cost) mutable { cost = *next++; });
    if (limit) throw LimitReached(*limit);
    return is_proved;
}

/// From 1, the costs only fall, and the policy that they give does at least as well as they say.
void iterate_probability(Problem& problem, Sweeper& sweeper) {
    constexpr int patience = 100;
    for (double settled = problem.epsilon / 100; settled > rounding;
         settled /= 10, problem.step /= 10) {
        for (int sweeps = 1;; ++sweeps) {
            const double fall = sweeper.sweep(problem.step, false).fall;
            problem.tighten(0, problem.at_the_starts(sweeper).cost);
            if (fall < std::max(problem.step, rounding) || (sweeps > patience && fall < settled))
                break;
        }
        if (problem.tighten(0, 1) || prove_lower_bound(problem, sweeper)) return;
    }
    throw LimitReached(Limit::gave_up);
}

}  // namespace

void iterate(Problem& problem, Sweeper& sweeper) {
    problem.context.begin("closing the gap");
    (problem.counts_moves() ? iterate_moves : iterate_probability)(problem, sweeper);
}

}  // namespace racetrack::policy
