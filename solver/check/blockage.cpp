// The wall that parts two pieces of road, found by digging tunnels from one towards the other.
#include <algorithm>
#include <utility>

#include "solver/check/checks.hpp"
#include "solver/rules/crossing.hpp"

namespace racetrack::checking {
namespace {

/// Steps of road that are worth as much as one of digging.
constexpr int digging_cost = 2;
/// How much thicker than the thinnest a wall may be, and still be considered.
constexpr int extra_thickness = 16;
constexpr std::array<Vec, 4> straight_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

struct Tunnel {
    Vec head;
    int merit = 0;
    /// Where it first met a wall.
    std::optional<Point> mouth;
};

Point wall_on(const RoadMap& map, const Walls& walls, Vec from, Vec step) {
    if (map.track().grid() != nullptr) return to_point(from + step);
    const double share = walls.first_contact(from, step).value_or(Instant{1, 1}).value();
    return round_to_point(from.x + step.x * share, from.y + step.y * share);
}

/// Adds all the road that joins the last of `layer`: between two blockages it costs no digging.
void run_along_road(const RoadMap& map, std::vector<Tunnel>& layer, NodeSet& taken) {
    for (std::size_t i = layer.size() - 1; i < layer.size(); ++i) {
        const Tunnel from = layer[i];
        map.for_each_step(map.id(from.head), AtLine::stop, [&](NodeId next, int /*step*/) {
            if (taken.insert(map.at(next)))
                layer.push_back({map.at(next), from.merit + 1, from.mouth});
        });
    }
}

}  // namespace

std::optional<Blockage> find_blockage(const RoadMap& map, const Walls& walls, const Flood& near,
                                      const Flood& far) {
    NodeSet taken(map.track().road.nodes.room());
    std::vector<Tunnel> layer;
    std::optional<Tunnel> best;
    const auto extend = [&](const Tunnel& tunnel, Vec step) {
        const Vec to = tunnel.head + step;
        if (!taken.room().contains(to) || taken.contains(to)) return;
        const auto& line = map.track().finish_line;
        if (line && crossing(*line, tunnel.head, step)) return;
        const Tunnel longer{to, tunnel.merit - digging_cost,
                            tunnel.mouth ? tunnel.mouth : wall_on(map, walls, tunnel.head, step)};
        if (map.has(to) && far.has(map.id(to))) {
            const int merit = longer.merit + far.steps(map.id(to));
            if (!best || merit > best->merit) best = {to, merit, longer.mouth};
            return;
        }
        taken.insert(to);
        layer.push_back(longer);
        if (map.has(to)) run_along_road(map, layer, taken);
    };

    for (const NodeId node : near.reached()) {
        taken.insert(map.at(node));
        layer.push_back({map.at(node), near.steps(node)});
    }
    for (int left = extra_thickness; left > 0 && !layer.empty(); left -= best ? 1 : 0) {
        map.context().poll();
        std::ranges::stable_sort(layer, std::greater(), &Tunnel::merit);
        for (const Tunnel& tunnel : std::exchange(layer, {})) {
            for (const Vec step : straight_steps) extend(tunnel, step);
        }
    }
    if (!best) return std::nullopt;
    return Blockage{*best->mouth, best->merit};
}

}  // namespace racetrack::checking
