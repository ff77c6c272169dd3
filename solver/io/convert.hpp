// From one kind of track to the other.
#pragma once

#include <string>
#include <vector>

#include "solver/track/finding.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

struct Conversion {
    Track track;
    /// How the result differs from the original. Empty if it is the same game.
    std::vector<Finding> notes;
};

// Both return a track of the wanted kind as it is. Both throw an `InputError` about `file` that
// says why, if there is no such conversion.

/// Approximate: a cell for each node of the road, the finish on a row or a column, and a zone for
/// each checkpoint.
Conversion to_grid(const Track& track, const std::string& file = "track");

/// Exact: every move has the same verdict.
Conversion to_outline(const Track& track, const std::string& file = "track");

}  // namespace racetrack
