#pragma once

#include "solver/check/notebook.hpp"
#include "solver/check/route.hpp"

namespace racetrack::checking {

/// Reports where the route leaves out a long way round, or never enters most of the road.
void check_shortcuts(const RoadMap& map, const Route& route, Notebook& notebook);

}  // namespace racetrack::checking
