// Which nodes are road.
#pragma once

#include <optional>

#include "solver/track/arrangement.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

/// Every cell that is not wall.
Road find_road(const Grid& grid);

/// The region that the walls enclose around the middle of `finish`, exactly. Nothing if that
/// region is open to the outside, or if the middle lies on a wall. Throws `TangledWalls`.
std::optional<Road> find_road(const Outline& outline, const Line& finish);

/// The road's nodes that are level with the line, on it or less than a square ahead.
std::vector<Vec> nodes_at_line(const Line& line, const Road& road);

}  // namespace racetrack
