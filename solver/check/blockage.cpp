#include "solver/check/blockage.hpp"

#include <algorithm>
#include <utility>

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

class Digger {
public:
    Digger(const RoadMap& map, const Walls& walls, const Flood& near, const Flood& far)
        : map_(map), walls_(walls), far_(far), taken_(map.track().road.nodes.room()) {
        for (const NodeId node : near.reached()) {
            taken_.insert(map.at(node));
            layer_.push_back({map.at(node), near.steps(node)});
        }
    }

    std::optional<Point> dig() {
        for (int left = extra_thickness; left > 0 && !layer_.empty(); left -= best_ ? 1 : 0) {
            map_.context().poll();
            std::ranges::stable_sort(layer_, std::greater(), &Tunnel::merit);
            for (const Tunnel& tunnel : std::exchange(layer_, {})) {
                for (const Vec step : straight_steps) extend(tunnel, step);
            }
        }
        return best_ ? best_->mouth : std::nullopt;
    }

private:
    void extend(const Tunnel& tunnel, Vec step) {
        const Vec to = tunnel.head + step;
        if (!taken_.room().contains(to) || taken_.contains(to)) return;
        const auto& line = map_.track().finish_line;
        if (line && crossing(*line, tunnel.head, step)) return;
        const Tunnel longer{to, tunnel.merit - digging_cost,
                            tunnel.mouth ? tunnel.mouth : wall_on(tunnel.head, step)};
        if (map_.has(to) && far_.has(map_.id(to))) {
            const int merit = longer.merit + far_.steps(map_.id(to));
            if (!best_ || merit > best_->merit) best_ = {to, merit, longer.mouth};
            return;
        }
        taken_.insert(to);
        layer_.push_back(longer);
        if (map_.has(to)) walk_on(layer_.size() - 1);
    }

    /// Road between two blockages costs no digging.
    void walk_on(std::size_t first) {
        for (std::size_t i = first; i < layer_.size(); ++i) {
            const Tunnel from = layer_[i];
            map_.for_each_step(map_.id(from.head), AtLine::stop, [&](NodeId to, int /*step*/) {
                if (!taken_.insert(map_.at(to))) return;
                layer_.push_back({map_.at(to), from.merit + 1, from.mouth});
            });
        }
    }

    Point wall_on(Vec from, Vec step) const {
        if (map_.track().grid() != nullptr) return to_point(from + step);
        const double share = walls_.first_contact(from, step).value_or(Instant{1, 1}).value();
        return round_to_point(from.x + step.x * share, from.y + step.y * share);
    }

    const RoadMap& map_;
    const Walls& walls_;
    const Flood& far_;
    NodeSet taken_;
    std::vector<Tunnel> layer_;
    std::optional<Tunnel> best_;
};

}  // namespace

std::optional<Point> find_blockage(const RoadMap& map, const Walls& walls, const Flood& near,
                                   const Flood& far) {
    return Digger(map, walls, near, far).dig();
}

}  // namespace racetrack::checking
