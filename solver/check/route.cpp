// The first lap of a line, as a walk from node to node.
#include <algorithm>

#include "solver/check/checks.hpp"
#include "solver/track/spot.hpp"

namespace racetrack::checking {
namespace {

/// How far a walk may stray from the move that it follows, in squares.
constexpr double leeway = 2.5;

Spot spot_of(Vec node) {
    return {static_cast<double>(node.x), static_cast<double>(node.y)};
}

/// Extends the route along `stride`, to the nearest of `goals`.
void follow(const RoadMap& map, const Span& stride, std::span<const NodeId> goals, Flood& flood,
            Route& route) {
    const auto distance = [&](NodeId node) { return stride.distance_to(spot_of(map.at(node))); };
    const auto share = [&](NodeId node) { return stride.share(spot_of(map.at(node))); };
    const auto flood_from = [&](std::span<const NodeId> seeds) {
        flood.clear();
        for (const NodeId seed : seeds) {
            if (distance(seed) <= leeway) flood.add(seed);
        }
        flood.spread(AtLine::cross, [&](NodeId node, int) { return distance(node) <= leeway; });
    };
    flood_from(goals);
    if (flood.reached().empty()) return;
    if (!flood.has(route.nodes.back())) {
        // Fly to the first node from which the rest of the stride can be walked.
        const NodeId landing = std::ranges::min(flood.reached(), {}, share);
        const NodeId goal = flood.reached().front();
        flood_from({&route.nodes.back(), 1});
        const NodeId takeoff = std::ranges::max(flood.reached(), {}, share);
        const Spot middle = stride.at((share(landing) + share(takeoff)) / 2);
        route.flights.push_back({route.nodes.size(), round_to_point(middle.x, middle.y)});
        route.nodes.push_back(landing);
        flood_from({&goal, 1});
        flood.add(landing);
    }
    while (flood.steps(route.nodes.back()) > 0) {
        const NodeId here = route.nodes.back();
        std::optional<NodeId> next;
        map.for_each_step(here, AtLine::cross, [&](NodeId to, int /*step*/) {
            if (flood.steps(to) != flood.steps(here) - 1) return;
            if (!next || distance(to) < distance(*next)) next = to;
        });
        route.nodes.push_back(*next);
    }
}

}  // namespace

Route trace_route(const RoadMap& map, const Referee& referee, const Path& line) {
    const Course& course = referee.course();
    Route route{.lap = {line.front()}, .nodes = {map.id(line.front().at)}};
    Flood flood(map);
    for (std::size_t move = 1; move < line.size(); ++move) {
        const State& from = line[move - 1];
        const State& to = route.lap.emplace_back(line[move]);
        const Span stride{spot_of(from.at), spot_of(from.at + to.velocity)};
        if (course.laps_done(to.stage) > 0) {
            follow(map, stride, map.approach_to(course.finish()), flood, route);
            // The last node of the walk is up to a step short of a line.
            const double rest = magnitude(map.at(route.nodes.back()) - from.at);
            route.length += std::min(stride.length(), rest + (course.finish().line ? 1 : 0));
            break;
        }
        follow(map, stride, Nodes{map.id(to.at)}, flood, route);
        if (from.stage != Course::behind_the_line) {
            route.length += stride.length();
            if (to.stage != from.stage) route.checkpoints.push_back(route.nodes.size() - 1);
        } else if (to.stage != from.stage) {
            const auto back = std::find_if(
                route.nodes.rbegin(), route.nodes.rend(),
                [&](auto node) { return !course.finish().line->is_ahead(to_point(map.at(node))); });
            route.nodes.erase(route.nodes.begin(), back.base());
            route.flights.clear();
            route.length = magnitude(to.at - map.at(route.nodes.front()));
        }
    }
    return route;
}

}  // namespace racetrack::checking
