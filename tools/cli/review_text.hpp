// A review, as text for the terminal.
#pragma once

#include "tools/cli/outputs.hpp"

namespace racetrack::cli {

void print_review(const ReviewResult& result, const MoveListOption& list, Console& console);

}  // namespace racetrack::cli
