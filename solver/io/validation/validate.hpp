#pragma once

#include "solver/track/draft.hpp"

namespace racetrack {

/// Checks a readable draft's structure, without any search, and completes it with its road and
/// default starts. If no error is found, it holds a track that keeps to the limits, whose starts
/// are distinct nodes of its road.
void validate(Draft& draft);

}  // namespace racetrack
