// The way along a road, from its start line to its finish line.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/regions.hpp"

namespace racetrack::picture {

/// Each line has its `from` on the driver's left.
struct Route {
    std::optional<Span> start;
    Span finish;
    bool is_open = false;

    Route turned_round() const;
};

/// Between two lines across a road that is no ring, whichever way round they are given.
Route open_route(const Span& start, const Span& finish, const Region& road);

/// Whether an open route, taken as a whole, bends to the right.
bool bends_clockwise(const Route& route, const Region& road);

/// 1 if the arrow points along the route, -1 if against it, and 0 if at something else. A route
/// round a ring must be clockwise.
int vote_of(const Span& arrow, const Route& route, const Region& road);

/// How far it is along the rim, clockwise.
double way_between(const Curve& rim, Spot from, Spot to);

/// The road's nodes on the line, or less than a square ahead of it.
std::vector<Vec> nodes_at(const Span& line, const Region& road);

}  // namespace racetrack::picture
