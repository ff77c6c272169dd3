// Take away the road within some distance of the route. What is left of a wide place has one
// mouth towards the route, and so has a dead end. A way round has two, with a long walk between.
#include <fmt/core.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "solver/check/checks.hpp"

namespace racetrack::checking {
namespace {

/// A way that leaves the route and comes back to it.
struct Detour {
    /// Indices into the route's nodes.
    std::uint32_t leaves = 0;
    std::uint32_t returns = 0;
    int steps = 0;

    int bypassed() const { return static_cast<int>(returns - leaves); }
    int saving() const { return steps - bypassed(); }
};

/// The shortest walks that join the mouths at `distance` from the route, beyond that distance.
std::vector<Detour> detours_beyond(const RoadMap& map, const Flood& from_route, int distance,
                                   Flood& beyond) {
    // Each node of a mouth is a seed, so that a mouth is a set of seeds with walks of one step.
    beyond.clear();
    Nodes seeds;
    for (const NodeId node : from_route.reached()) {
        if (from_route.steps(node) != distance) continue;
        beyond.add(node, seeds.size());
        seeds.push_back(node);
    }
    beyond.spread(AtLine::stop,
                  [&](NodeId node, int) { return from_route.steps(node) > distance; });

    std::vector<std::tuple<int, std::uint32_t, std::uint32_t>> walks;
    for (const NodeId node : beyond.reached()) {
        map.for_each_step(node, AtLine::stop, [&](NodeId other, int /*step*/) {
            if (!beyond.has(other) || beyond.tag(node) >= beyond.tag(other)) return;
            walks.emplace_back(beyond.steps(node) + 1 + beyond.steps(other), beyond.tag(node),
                               beyond.tag(other));
        });
    }
    std::ranges::sort(walks);

    std::vector<Detour> detours;
    boost::disjoint_sets_with_storage<> joined(seeds.size());
    for (const auto& [steps, one, other] : walks) {
        if (joined.find_set(one) == joined.find_set(other)) continue;
        joined.union_set(one, other);
        const auto [leaves, returns] =
            std::minmax({from_route.tag(seeds[one]), from_route.tag(seeds[other])});
        if (steps > least_saving) detours.push_back({leaves, returns, steps});
    }
    return detours;
}

std::vector<Detour> long_detours(const RoadMap& map, const Route& route, const Flood& from_route,
                                 int farthest) {
    const int large = std::max(least_saving, static_cast<int>(route.nodes.size()) / 6);
    std::vector<Detour> found;
    Flood beyond(map);
    for (int distance = 1; 2 * (farthest - distance) + 1 >= least_saving; distance *= 2) {
        for (Detour detour : detours_beyond(map, from_route, distance, beyond)) {
            const auto is_same = [&](const Detour& known) {
                return detour.leaves <= known.returns + distance &&
                       known.leaves <= detour.returns + distance;
            };
            if (detour.saving() < large || detour.saving() < detour.bypassed() / 2 ||
                std::ranges::any_of(found, is_same)) {
                continue;
            }
            detour.steps += 2 * distance;
            found.push_back(detour);
        }
    }
    std::ranges::stable_sort(found, std::greater(), &Detour::saving);
    return found;
}

}  // namespace

void check_shortcuts(const RoadMap& map, const Route& route, FindingList& found) {
    Flood from_route(map);
    for (std::size_t i = 0; i < route.nodes.size(); ++i) from_route.add(route.nodes[i], i);
    from_route.fill(AtLine::stop);
    for (const NodeId node : map.line_front()) from_route.add(node, route.nodes.size() - 1);
    from_route.fill(AtLine::stop);
    const NodeId farthest = std::ranges::max(from_route.reached(), {},
                                             [&](NodeId node) { return from_route.steps(node); });

    const int unused = from_route.steps(farthest);
    const std::vector<Detour> detours = long_detours(map, route, from_route, unused);
    for (const Detour& detour : detours) {
        const Vec at = map.at(route.nodes[(detour.leaves + detour.returns) / 2]);
        found.add("shortcut", to_point(at),
                  fmt::format("the best line cuts through at {} and skips about {} squares of "
                              "road; wall the opening up, or put a checkpoint on the long way",
                              to_string(at), detour.saving()));
    }
    if (detours.empty() && unused > std::max<int>(least_saving, route.nodes.size())) {
        const Vec at = map.at(route.nodes[from_route.tag(farthest)]);
        found.add("shortcut", to_point(at),
                  fmt::format("the best line never enters the {} squares of road from {} to "
                              "{}; look for a blockage there, or add a checkpoint",
                              unused, to_string(at), to_string(map.at(farthest))));
    }
}

}  // namespace racetrack::checking
