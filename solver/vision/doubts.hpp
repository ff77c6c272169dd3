// What would make a reading wrong, although its walls enclose a road.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/regions.hpp"

namespace racetrack::picture {

/// Where ink joins two rims: the walls run through one another, as in a figure of eight.
std::optional<Spot> find_crossed_walls(const Region& road, const Ink& ink);

/// A place on a second hole that is too large for an island, so that a lap may go round either.
std::optional<Spot> find_second_infield(const Region& road);

/// A place in a dark patch on the road, other than a band along one of `lines`.
std::optional<Spot> find_blot(const Region& road, const std::vector<Span>& lines, const Ink& ink);

}  // namespace racetrack::picture
