// A policy, driven through the referee with dice.
#pragma once

#include <map>

#include "solver/policy/policy.hpp"

namespace racetrack {

struct Simulation {
    std::int64_t runs = 0;
    /// Of the moves or, for a probability, of finishing.
    double mean = 0;
    double standard_error = 0;
    /// The share of the runs that had a crash.
    double crash_rate = 0;
    double crashes_a_run = 0;
    /// How often a move began on each node, and how often a crash was nearest to it.
    std::map<Vec, std::int64_t> visits;
    std::map<Vec, std::int64_t> crashes;
    /// What ended it before all its runs. The figures are of those that were driven.
    std::optional<Limit> limit;
};

/// The policy is solved. Each run begins on a start drawn at random.
Simulation simulate(const Policy& policy, std::int64_t runs, std::uint64_t seed,
                    SearchContext& context);

}  // namespace racetrack
