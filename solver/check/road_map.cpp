#include "solver/check/road_map.hpp"

#include <algorithm>

#include "solver/rules/crossing.hpp"

namespace racetrack::checking {

RoadMap::RoadMap(const Track& track, const Walls& walls, SearchContext& context)
    : track_(track), context_(context), charge_(context.memory()) {
    constexpr std::size_t bytes_a_node = 80;
    const NodeSet& road = track.road.nodes;
    charge_.raise_to(road.size() * bytes_a_node + road.tiles().area() * sizeof(NodeId));
    first_in_tile_.resize(road.tiles().area());
    road.for_each_tile([&](Vec tile, Word bits) {
        first_in_tile_[road.index_of(tile)] = nodes_.size();
        for_each_bit(bits, [&](int index) { nodes_.push_back(place_in_tile(tile, index)); });
    });
    clear_.resize(size());
    across_.resize(size());
    for (NodeId node = 0; node < size(); ++node) {
        if (node % 65536 == 0) context.poll();
        const Vec from = at(node);
        // Half of the steps, each for both of its ends.
        for (int step = 0; step < 4; ++step) {
            const Vec by = king_steps[step];
            if (!has(from + by) || !walls.is_clear(from, by)) continue;
            const auto mark = [&](std::vector<std::uint8_t>& steps) {
                steps[node] |= 1U << step;
                steps[id(from + by)] |= 1U << (7 - step);
            };
            mark(clear_);
            if (track.finish_line && crossing(*track.finish_line, from, by)) mark(across_);
        }
    }
    for (NodeId node = 0; node < size(); ++node) {
        if (across_[node] == 0) continue;
        const bool is_ahead = track.finish_line->is_ahead(to_point(at(node)));
        (is_ahead ? line_front_ : line_back_).push_back(node);
    }
}

bool RoadMap::is_pinched(NodeId from, NodeId to, int step) const {
    enum Step { up = 1, up_right, left, right, down_left, down, down_right };
    if (step != up_right && step != down_left) return false;
    const auto [low, high] = step == up_right ? std::pair(from, to) : std::pair(to, from);
    const auto can = [&](NodeId node, Step way) { return (clear_[node] >> way & 1) != 0; };
    const int from_low = can(low, up) + can(low, right);
    const int from_high = can(high, left) + can(high, down);
    // In the open there is no pinch, and a step that is the only way must stay.
    if (from_low + from_high == 4 || from_low == 0 || from_high == 0) return false;
    const Vec corner = at(low) + king_steps[up];
    return has(corner) && can(id(corner), down_right);
}

Nodes RoadMap::approach_to(const Gate& gate) const {
    Nodes approach;
    const Box near = gate.bounds.grown(1);
    for (NodeId node = 0; node < size(); ++node) {
        if (!near.contains(at(node))) continue;
        bool is_part = !gate.line && track_.grid()->at(at(node)) == gate.zone;
        for_each_step(node, AtLine::cross, [&](NodeId /*to*/, int step) {
            if (!gate.line) return;
            const auto across = crossing(*gate.line, at(node), king_steps[step]);
            is_part |= across && across->forwards;
        });
        if (is_part) approach.push_back(node);
    }
    return approach;
}

NodeId RoadMap::middle_of(std::span<const NodeId> nodes) const {
    Point sum;
    for (const NodeId node : nodes) sum = sum + to_point(at(node));
    const Point middle{sum.x / std::ssize(nodes), sum.y / std::ssize(nodes)};
    return std::ranges::min(nodes, {}, [&](NodeId node) {
        const Point offset = to_point(at(node)) - middle;
        return dot(offset, offset);
    });
}

}  // namespace racetrack::checking
