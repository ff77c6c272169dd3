#pragma once

#include "solver/track/draft.hpp"

namespace racetrack {

/// Checks an outline's walls and finish line, and finds its road: where that leaks, the road it
/// would have with the reported gaps closed. Both functions throw `TangledWalls`.
void check_outline(Draft& draft);

/// Whether the road leads from the front of a wall-to-wall line round to its back, through
/// however narrow a neck.
bool road_leads_round(const Outline& outline, const Line& finish);

}  // namespace racetrack
