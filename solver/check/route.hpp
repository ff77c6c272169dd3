// The first lap of a line, as a walk from node to node.
#pragma once

#include "solver/check/road_map.hpp"
#include "solver/rules/referee.hpp"

namespace racetrack::checking {

/// A move that no walk can follow: through a neck without a node, or over a wall.
struct Flight {
    std::size_t landing = 0;  ///< An index into the route's nodes.
    Point at;
};

struct Route {
    /// The line up to the move that ends lap 1.
    Path lap;
    /// From the start, or from the finish line if the start is behind it. Never empty.
    Nodes nodes;
    /// Indices into `nodes`: the ends of the moves that pass checkpoints.
    std::vector<std::size_t> checkpoints;
    std::vector<Flight> flights;
    /// Of the moves, in squares.
    double length = 0;
};

/// `line` finishes.
Route trace_route(const RoadMap& map, const Referee& referee, const Path& line);

}  // namespace racetrack::checking
