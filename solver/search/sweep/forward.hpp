// Breadth-first search from the roots, 64 states a word.
//
// In one layer, each tile gathers the states that arrive on it, a word for each velocity. ORing a
// word into its neighbours applies every acceleration; ANDing with the moves that are legal and
// untried leaves the new moves; shifting those by their velocity gives the next layer's states.
// A state has one move into it from each stage, so marking moves as tried marks states as seen.
// Where a crash stops the car, each node's first crash puts a car there at rest, some layers later.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/search/sweep/survey.hpp"

namespace racetrack::sweep {

/// Sweeps until a layer finishes, and walks back through the layers.
std::optional<Path> find_line(Space& space);

/// Sweeps until nothing is left, and records it all in `surveys`, one for each part.
void survey_everything(Space& space, std::span<const std::unique_ptr<Survey>> surveys);

}  // namespace racetrack::sweep
