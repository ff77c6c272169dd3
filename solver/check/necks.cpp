#include <fmt/core.h>

#include <algorithm>

#include "solver/check/checks.hpp"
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

/// The route's cuts: all that are too narrow for `cars`, or else those that were as narrow as any
/// before them.
std::vector<Cut> find_cuts(const RoadMap& map, const Route& route, int cars) {
    std::vector<Cut> cuts;
    int fewest = Lanes::most;
    Flood band(map);
    Flood near_ends(map);
    Lanes flow(map);
    // The whole side of the finish line if the route is at it, else the route's own node.
    const auto end_at = [&](std::size_t index, const Nodes& side) {
        if (std::ranges::binary_search(side, route.nodes[index])) return side;
        near_ends.add(route.nodes[index]);
        return Nodes{route.nodes[index]};
    };
    // Finds a leg's cuts of fewer than `reach` nodes.
    const auto measure = [&](Leg leg, int reach) {
        const auto is_in_reach = [&](NodeId, int steps) { return steps <= reach; };
        band.clear();
        for (std::size_t i = leg.first; i <= leg.last; ++i) band.add(route.nodes[i], i);
        band.spread(AtLine::stop, is_in_reach);
        near_ends.clear();
        const Nodes sources = end_at(leg.first, map.line_front());
        flow.reset(band.reached(), sources, end_at(leg.last, map.line_back()));
        near_ends.spread(AtLine::stop, is_in_reach);

        for (int lanes = 0; lanes < reach && (lanes < cars || lanes <= fewest); ++lanes) {
            std::vector<Nodes> found;
            if (!flow.add_lane(found)) return;
            for (const Nodes& cut : found) {
                // Few nodes surround a single one, however wide the road. That is no neck.
                const auto surrounds_an_end = [&](NodeId node) {
                    return near_ends.has(node) && near_ends.steps(node) < std::ssize(cut);
                };
                if (std::ranges::all_of(cut, surrounds_an_end)) continue;
                const NodeId middle = map.middle_of(cut);
                cuts.push_back({{to_point(map.at(middle)), lanes}, band.tag(middle)});
                fewest = std::min(fewest, lanes);
            }
        }
    };
    for (int reach = std::max(first_reach, cars);; reach = std::min(2 * reach, last_reach)) {
        for (const Leg leg : legs_of(route)) measure(leg, reach);
        if (!cuts.empty() || reach == last_reach) return cuts;
    }
}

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
            "the road holds no node at {}, so cars must fly through; widen it to {} nodes",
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
                                FindingList& found) {
    std::vector<Cut> cuts = find_cuts(map, route, cars);
    // On a grid, a flight is a jump over a wall that the rules allow.
    if (map.track().outline() != nullptr) {
        for (const Flight& flight : route.flights) cuts.push_back({{flight.at, 0}, flight.landing});
    }
    if (cuts.empty()) return std::nullopt;

    if (cars > 1) {
        const bool is_circuit = std::ranges::binary_search(map.line_front(), route.nodes.front());
        const auto lap = is_circuit ? std::optional(route.nodes.size()) : std::nullopt;
        for (const Stretch& stretch : stretches_under(cars, cuts, lap)) {
            found.add("narrow", stretch.neck.at, describe(stretch, cars));
        }
    }
    const Cut tightest = std::ranges::min(cuts, {}, [](const Cut& cut) { return cut.neck.lanes; });
    return stretches_under(tightest.neck.lanes + 1, std::move(cuts)).front().neck;
}

}  // namespace racetrack::checking
