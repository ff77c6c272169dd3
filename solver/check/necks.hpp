#pragma once

#include "solver/check/check.hpp"
#include "solver/check/notebook.hpp"
#include "solver/check/route.hpp"

namespace racetrack::checking {

/// Reports each stretch of the route with no room for `cars`, and returns the narrowest place.
std::optional<Neck> check_necks(const RoadMap& map, const Route& route, int cars,
                                Notebook& notebook);

}  // namespace racetrack::checking
