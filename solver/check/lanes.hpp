// How many walks that share no node lead through a piece of road: a maximum flow.
#pragma once

#include "solver/check/road_map.hpp"

namespace racetrack::checking {

/// Adds one lane at a time. Where the road has no room for another, the nodes that the lanes fill
/// are a cut across it. They are then widened and the search goes on from them, so that one pass
/// meets every such cut from the sources to the sinks.
class Lanes {
public:
    static constexpr int most = 255;

    explicit Lanes(const RoadMap& map) : map_(map), traffic_(map.size()) {}

    /// Starts again with no lane. Lanes keep to `area` and never cross the finish line.
    void reset(std::span<const NodeId> area, const Nodes& sources, const Nodes& sinks);

    /// Appends the cuts that had to be widened: each has a node for every earlier lane. False if
    /// no walk at all leads to a sink.
    bool add_lane(std::vector<Nodes>& cuts);

private:
    /// A lane comes into a node by its entry and leaves by its exit.
    enum Side : std::uint8_t { entry, exit };
    /// How the search came to a side, if not by one of the eight steps.
    enum Arrival : std::uint8_t { within_node = 8, from_source, unseen };

    struct Traffic {
        std::array<std::uint8_t, 8> leaving{};  ///< Lanes, by step.
        std::array<std::uint8_t, 2> arrival{unseen, unseen};
        std::uint8_t lanes = 0;
        bool is_open : 1 = false;
        bool is_sink : 1 = false;
        bool is_widened : 1 = false;
    };
    struct Place {
        NodeId node;
        Side side;
    };

    void visit(Place place, int arrival);
    void expand(Place place, Nodes& full);
    void lay_lane_to(NodeId sink);

    const RoadMap& map_;
    std::vector<Traffic> traffic_;
    Nodes area_;
    Nodes sources_;
    std::vector<Place> queue_;
};

}  // namespace racetrack::checking
