// A review in words.
#pragma once

#include <string>

#include "solver/race/review.hpp"
#include "tools/cli/console.hpp"

namespace racetrack::cli {

/// "finished in 14 moves, 3 more than the optimum"
std::string review_verdict(const Review& review);

/// The picture if it fits, a row a move, and the turning points.
std::string review_text(const Referee& referee, const Review& review, const Console& console);

}  // namespace racetrack::cli
