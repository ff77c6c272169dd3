// What "auto" runs.
#pragma once

#include <vector>

#include "solver/search/solve.hpp"

namespace racetrack {

struct Attempt {
    const Strategy* strategy;
    SearchOptions options;
};

/// Exact searches to try in turn. All but the last may give up. The choice rests on counts, never
/// on the clock, so a track always gets the same line.
std::vector<Attempt> plan_attempts(const StateGraph& graph);

}  // namespace racetrack
