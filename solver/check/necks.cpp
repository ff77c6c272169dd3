#include "solver/check/necks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/check/lanes.hpp"

namespace racetrack::checking {
namespace {

/// Ways farther than this from the route do not count as room, unless the road is as wide.
constexpr int first_reach = 8;
constexpr int last_reach = CheckOptions::most_cars;
static_assert(last_reach < Lanes::most);
/// Cuts at most this many steps apart belong to one stretch.
constexpr std::size_t same_stretch = 6;

struct Cut {
    Neck neck;
    std::size_t along = 0;  ///< An index into the route's nodes.
};

/// A part of the route, both ends included.
struct Leg {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// A lane would skip a loop of the route, so legs end at checkpoints. Further legs span those.
std::vector<Leg> legs_of(const Route& route) {
    std::vector<Leg> legs;
    const auto add_walk = [&](std::size_t first, std::size_t last) {
        std::vector ends{first};
        for (const std::size_t checkpoint : route.checkpoints) {
            if (checkpoint > ends.back() && checkpoint < last) ends.push_back(checkpoint);
        }
        ends.push_back(last);
        for (std::size_t i = 1; i < ends.size(); ++i) {
            legs.push_back({ends[i - 1], ends[i]});
            if (i > 1)
                legs.push_back({(ends[i - 2] + ends[i - 1]) / 2, (ends[i - 1] + ends[i]) / 2});
        }
    };
    std::size_t first = 0;
    for (const Flight& flight : route.flights) {
        add_walk(first, flight.landing - 1);
        first = flight.landing;
    }
    add_walk(first, route.nodes.size() - 1);
    return legs;
}

class Gauge {
public:
    Gauge(const RoadMap& map, const Route& route, int cars)
        : map_(map), route_(route), cars_(cars), band_(map), collars_(map), lanes_(map) {}

    /// Adds the leg's cuts of fewer than `reach` nodes: all that are too narrow, or else those
    /// that are as narrow as any so far.
    void measure(Leg leg, int reach, std::vector<Cut>& cuts) {
        band_.clear();
        for (std::size_t i = leg.first; i <= leg.last; ++i) band_.add(route_.nodes[i], i);
        band_.spread(AtLine::stop, [&](NodeId, int steps) { return steps <= reach; });
        collars_.clear();
        const Nodes sources = end_at(leg.first, map_.line_front());
        const Nodes sinks = end_at(leg.last, map_.line_back());
        collars_.spread(AtLine::stop, [&](NodeId, int steps) { return steps <= reach; });
        lanes_.reset(band_.reached(), sources, sinks);

        for (int lanes = 0; lanes < reach && (lanes < cars_ || lanes <= fewest_); ++lanes) {
            std::vector<Nodes> found;
            if (!lanes_.add_lane(found)) return;
            for (const Nodes& cut : found) {
                if (is_collar(cut)) continue;
                const NodeId middle = map_.middle_of(cut);
                cuts.push_back({{to_point(map_.at(middle)), lanes}, band_.tag(middle)});
                fewest_ = std::min(fewest_, lanes);
            }
        }
    }

private:
    /// The whole side of the finish line if the route is at it, else the route's own node.
    Nodes end_at(std::size_t index, const Nodes& side) {
        const NodeId node = route_.nodes[index];
        if (std::ranges::binary_search(side, node)) return side;
        collars_.add(node);
        return {node};
    }

    /// Few nodes surround a single one, however wide the road. That is no neck.
    bool is_collar(const Nodes& cut) const {
        return std::ranges::all_of(cut, [&](NodeId node) {
            return collars_.has(node) && collars_.steps(node) < std::ssize(cut);
        });
    }

    const RoadMap& map_;
    const Route& route_;
    int cars_;
    int fewest_ = Lanes::most;
    Flood band_;
    Flood collars_;
    Lanes lanes_;
};

struct Stretch {
    Neck neck;  ///< The middle of its narrowest part.
    std::size_t steps = 0;
};

/// On a circuit, moves the cuts just past the line behind those just before it. They are in order.
void join_at_line(std::vector<Cut>& cuts, std::size_t lap) {
    if (cuts.empty() || cuts.front().along + lap > cuts.back().along + same_stretch) return;
    const auto gap = std::ranges::adjacent_find(cuts, [](const Cut& one, const Cut& next) {
        return next.along > one.along + same_stretch;
    });
    if (gap == cuts.end()) return;
    std::for_each(cuts.begin(), gap + 1, [&](Cut& cut) { cut.along += lap; });
    std::ranges::rotate(cuts, gap + 1);
}

/// The stretches with fewer than `lanes`, narrowest first. `lap` is a circuit's steps.
std::vector<Stretch> stretches_under(int lanes, std::vector<Cut> cuts,
                                     std::optional<std::size_t> lap = std::nullopt) {
    std::erase_if(cuts, [&](const Cut& cut) { return cut.neck.lanes >= lanes; });
    std::ranges::stable_sort(cuts, {}, &Cut::along);
    if (lap) join_at_line(cuts, *lap);
    std::vector<Stretch> stretches;
    for (auto first = cuts.begin(); first != cuts.end();) {
        auto end = first + 1;
        while (end != cuts.end() && end->along <= (end - 1)->along + same_stretch) ++end;
        const std::size_t steps = (end - 1)->along - first->along + 1;
        const auto lanes_of = [](const Cut& cut) { return cut.neck.lanes; };
        std::ranges::stable_sort(first, end, {}, lanes_of);
        const auto wider = std::ranges::upper_bound(first, end, first->neck.lanes, {}, lanes_of);
        stretches.push_back({first[(wider - first) / 2].neck, steps});
        first = end;
    }
    std::ranges::stable_sort(stretches, {}, [](const Stretch& one) { return one.neck.lanes; });
    return stretches;
}

std::string describe(const Stretch& stretch, int cars) {
    const auto& [at, lanes] = stretch.neck;
    if (lanes == 0) {
        return fmt::format(
            "the road holds no node at {}, so cars must fly through; widen it to {} "
            "nodes",
            to_string(at), cars);
    }
    return fmt::format(
        "the road at {} has room for {} of {} cars side by side{}; widen it by {}", to_string(at),
        lanes, cars,
        stretch.steps > 3 ? fmt::format(", in a narrow stretch of {} squares", stretch.steps) : "",
        cars - lanes == 1 ? "a square" : fmt::format("{} squares", cars - lanes));
}

}  // namespace

std::optional<Neck> check_necks(const RoadMap& map, const Route& route, int cars,
                                Notebook& notebook) {
    std::vector<Cut> cuts;
    Gauge gauge(map, route, cars);
    const std::vector<Leg> legs = legs_of(route);
    for (int reach = std::max(first_reach, cars);; reach = std::min(2 * reach, last_reach)) {
        for (const Leg leg : legs) gauge.measure(leg, reach, cuts);
        if (!cuts.empty() || reach == last_reach) break;
    }
    // On a grid, a flight is a jump over a wall that the rules allow.
    if (map.track().outline() != nullptr) {
        for (const Flight& flight : route.flights) cuts.push_back({{flight.at, 0}, flight.landing});
    }
    if (cuts.empty()) return std::nullopt;

    if (cars > 1) {
        const bool is_circuit = std::ranges::binary_search(map.line_front(), route.nodes.front());
        const auto lap = is_circuit ? std::optional(route.nodes.size()) : std::nullopt;
        for (const Stretch& stretch : stretches_under(cars, cuts, lap)) {
            notebook.warn("narrow", stretch.neck.at, describe(stretch, cars));
        }
    }
    const Cut tightest = std::ranges::min(cuts, {}, [](const Cut& cut) { return cut.neck.lanes; });
    return stretches_under(tightest.neck.lanes + 1, std::move(cuts)).front().neck;
}

}  // namespace racetrack::checking
