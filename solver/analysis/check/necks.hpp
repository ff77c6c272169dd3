#pragma once

#include "racetrack/analysis/check.hpp"
#include "racetrack/analysis/check/notebook.hpp"
#include "racetrack/analysis/check/route.hpp"

namespace racetrack::checking {

/// Reports each stretch of the route with no room for `cars`, and returns the narrowest place.
std::optional<Neck> check_necks(const RoadMap& map, const Route& route, int cars,
                                Notebook& notebook);

}  // namespace racetrack::checking
