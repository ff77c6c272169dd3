#include "solver/check/lanes.hpp"

#include <utility>

namespace racetrack::checking {

void Lanes::reset(std::span<const NodeId> area, const Nodes& sources, const Nodes& sinks) {
    for (const NodeId node : area_) traffic_[node] = {};
    area_.assign(area.begin(), area.end());
    for (const NodeId node : area_) traffic_[node].is_open = true;
    for (const NodeId node : sinks) traffic_[node].is_sink = traffic_[node].is_open;
    sources_ = sources;
    queue_.clear();
}

bool Lanes::add_lane(std::vector<Nodes>& cuts) {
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

void Lanes::visit(Place place, int arrival) {
    Traffic& traffic = traffic_[place.node];
    if (!traffic.is_open || traffic.arrival[place.side] != unseen) return;
    traffic.arrival[place.side] = arrival;
    queue_.push_back(place);
}

// Besides using free room, the search may run against an earlier lane, which reroutes that one.
void Lanes::expand(Place place, Nodes& full) {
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

void Lanes::lay_lane_to(NodeId sink) {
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

}  // namespace racetrack::checking
