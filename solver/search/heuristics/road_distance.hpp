// A move of speed s, rounded to the nearest node at each step along its longer axis, is s king's
// steps: its "shadow". So no line is shorter than the fewest such steps to the finish, and at best
// a car covers those at full acceleration all the way.
#pragma once

#include <vector>

#include "solver/graph/state_graph.hpp"
#include "solver/graph/tiling.hpp"
#include "solver/search/heuristic.hpp"

namespace racetrack {

class RoadDistance {
public:
    RoadDistance(const StateGraph& graph, SearchContext& context);

    int operator()(const State& state) const;

    /// From a node of the road to where a move next meets the finish, or `doomed`.
    int steps_to_finish(Vec node) const;

private:
    using Field = std::pmr::vector<int>;
    using Seeds = std::vector<std::pair<int, Vec>>;
    struct Waypoint {
        int gate;
        Field steps;  ///< Through the gate and on to the finish.
    };

    std::size_t index(Vec node) const {
        return std::size_t{tiling_.id(tile_of(node))} * 64 + index_in_tile(node);
    }
    template <class Visit>
    void for_each_near(const Gate& gate, int reach, Visit&& visit) const;
    template <class Allowed>
    Field flood(Seeds seeds, Allowed&& allowed) const;
    Field flood_from_finish() const;
    Field flood_from_outline_finish(const Line& line) const;
    void add_waypoints();
    int shortest_lap() const;

    const Referee& referee_;
    SearchContext& context_;
    NodeSet shadowed_;  ///< Every node that a legal move's shadow can touch.
    Tiling tiling_;
    Field to_finish_;
    std::vector<Waypoint> waypoints_;
    int lap_ = 0;
};

}  // namespace racetrack
