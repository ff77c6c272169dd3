// The orders in which a car can cross the bars of a filled road, each of them once.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/drawing/marks.hpp"

namespace racetrack::drawing {

struct Crossing {
    std::size_t bar = 0;
    bool follows_normal = true;
};

struct Route {
    /// The start, the checkpoints and the finish. A circuit starts as it finishes; a route out and
    /// back starts over the finish the other way.
    std::vector<Crossing> crossings;
    /// Which way it first goes round an island.
    std::optional<Direction> direction;
};

/// `road.bars` reach from wall to wall. Without a `start`, these are the circuits if there are any,
/// else the routes out and back, else those from another bar. Only the first few are found.
std::vector<Route> find_routes(const FilledRoad& road, std::size_t finish,
                               std::optional<std::size_t> start);

}  // namespace racetrack::drawing
