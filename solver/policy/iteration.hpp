// Sweeps over all states until the bounds meet, however a sweep is done.
#pragma once

#include "solver/policy/problem.hpp"

namespace racetrack::policy {

/// The most by which one sweep lowered a cost, and raised one.
struct Change {
    double fall = 0;
    double rise = 0;
    double largest_cost = 1;

    void add(double before, double after) {
        fall = std::max(fall, before - after);
        rise = std::max(rise, after - before);
        largest_cost = std::max(largest_cost, after);
    }
};

/// A change below this, as a share of the largest cost, may be rounding alone.
inline constexpr double rounding = 2e-14;

/// A probability starts at 1. Expected moves may start anywhere.
class Sweeper : public Values {
public:
    /// Backs up every state once, at `step` a move. What a restart costs counts as a state.
    /// If it `only_lowers`, a cost stays unless it falls by more than rounding.
    virtual Change sweep(double step, bool only_lowers) = 0;
    /// For probabilities: calls `visit` with each cost, always in the same order.
    virtual void change_each(const std::function<void(double&)>& visit) = 0;
};

/// Throws `LimitReached`. It gives up where rounding keeps the bounds apart.
void iterate(Problem& problem, Sweeper& sweeper);

}  // namespace racetrack::policy
