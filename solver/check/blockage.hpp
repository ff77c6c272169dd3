// Where a road is blocked. This only points; the search decides.
#pragma once

#include "solver/check/road_map.hpp"

namespace racetrack::checking {

/// The wall that best explains why `near` does not meet `far`. Of all ways through walls, it is on
/// the one that would make the longest road for the least digging: a way through the side of the
/// road would be a shortcut. Each flood counts steps from its own end of the road.
std::optional<Point> find_blockage(const RoadMap& map, const Walls& walls, const Flood& near,
                                   const Flood& far);

}  // namespace racetrack::checking
