// The part of a review that takes the prover.
#pragma once

#include "solver/race/review.hpp"

namespace racetrack {

/// For a race of two that is rated against its free moves. Throws `LimitReached`.
void rate_by_values(Review& review, Duel& duel, SearchContext& context,
                    std::optional<double> position_seconds);

/// Finds each car's costliest moves and their better lines, once the moves have their grades.
void sum_up(const FinishTable& table, Review& result);

}  // namespace racetrack
