// How many walks that share no node lead through a piece of road: a maximum flow.
#pragma once

#include <utility>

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
    void reset(std::span<const NodeId> area, const Nodes& sources, const Nodes& sinks) {
        for (const NodeId node : area_) traffic_[node] = {};
        area_.assign(area.begin(), area.end());
        for (const NodeId node : area_) traffic_[node].is_open = true;
        for (const NodeId node : sinks) traffic_[node].is_sink = traffic_[node].is_open;
        sources_ = sources;
        queue_.clear();
    }

    /// Appends the cuts that had to be widened: each has a node for every earlier lane. False if
    /// no walk at all leads to a sink.
    bool add_lane(std::vector<Nodes>& cuts) {
        for (const Place place : queue_) traffic_[place.node].arrival[place.side] = unseen;
        queue_.clear();
        for (const NodeId node : sources_) visit({node, entry}, from_source);

        Nodes full;
        for (std::size_t next = 0;; ++next) {
            if (next % 65536 == 0) map_.context().poll();
            if (next == queue_.size()) {
                std::erase_if(full,
                              [&](NodeId node) { return traffic_[node].arrival[exit] != unseen; });
                if (full.empty()) return false;
                for (const NodeId node : full) {
                    traffic_[node].is_widened = true;
                    visit({node, exit}, within_node);
                }
                cuts.push_back(std::exchange(full, {}));
            }
            const Place place = queue_[next];
            if (place.side == exit && traffic_[place.node].is_sink) {
                lay_lane_to(place.node);
                return true;
            }
            expand(place, full);
        }
    }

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

    void visit(Place place, int arrival) {
        Traffic& traffic = traffic_[place.node];
        if (!traffic.is_open || traffic.arrival[place.side] != unseen) return;
        traffic.arrival[place.side] = arrival;
        queue_.push_back(place);
    }

    // Besides using free room, the search may run against an earlier lane, which reroutes that one.
    void expand(Place place, Nodes& full) {
        const Traffic& traffic = traffic_[place.node];
        if (place.side == exit) {
            if (traffic.lanes > 0) visit({place.node, entry}, within_node);
            map_.for_each_step(place.node, AtLine::stop, [&](NodeId to, int step) {
                if (!map_.is_pinched(place.node, to, step)) visit({to, entry}, step);
            });
            return;
        }
        if (traffic.lanes == 0 || traffic.is_widened) {
            visit({place.node, exit}, within_node);
        } else {
            full.push_back(place.node);
        }
        if (traffic.lanes == 0) return;
        map_.for_each_step(place.node, AtLine::stop, [&](NodeId to, int step) {
            if (traffic_[to].leaving[7 - step] > 0) visit({to, exit}, step);
        });
    }

    void lay_lane_to(NodeId sink) {
        for (Place place{sink, exit};; place.side = place.side == exit ? entry : exit) {
            Traffic& traffic = traffic_[place.node];
            const int arrival = traffic.arrival[place.side];
            if (arrival == from_source) return;
            if (arrival == within_node) {
                traffic.lanes += place.side == exit ? 1 : -1;
                continue;
            }
            place.node = map_.id(map_.at(place.node) - king_steps[arrival]);
            if (place.side == entry) {
                ++traffic_[place.node].leaving[arrival];
            } else {
                --traffic.leaving[7 - arrival];
            }
        }
    }

    const RoadMap& map_;
    std::vector<Traffic> traffic_;
    Nodes area_;
    Nodes sources_;
    std::vector<Place> queue_;
};

}  // namespace racetrack::checking
