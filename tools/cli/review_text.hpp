#pragma once

#include "tools/cli/console.hpp"

namespace racetrack::cli {

/// The picture if it fits, a row a move, and the turning points.
std::string review_text(const Review& review, const Console& console);

}  // namespace racetrack::cli
