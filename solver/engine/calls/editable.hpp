// A track's geometry as JSON, for a page to draw and to edit.
#pragma once

#include "solver/engine/results.hpp"

namespace racetrack {

/// Each as [x, y].
Json as_pairs(const std::vector<Vec>& nodes);
/// What validation worked out: `road`, `starts` and `finish`.
Json geometry_of(const Draft& draft);
/// All that a page needs to draw the track and to edit it.
Json editable(const Reading& reading);

}  // namespace racetrack
