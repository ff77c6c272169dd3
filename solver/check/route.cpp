#include "solver/check/route.hpp"

#include <algorithm>

namespace racetrack::checking {
namespace {

/// How far a walk may stray from the move that it follows, in squares.
constexpr double leeway = 2.5;

struct Stride {
    Vec from;
    Vec by;

    /// How much of it lies before the point nearest to `node`.
    double share(Vec node) const {
        const Point along = to_point(by);
        if (by == Vec{}) return 0;
        const auto ahead = static_cast<double>(dot(to_point(node - from), along));
        return std::clamp(ahead / static_cast<double>(dot(along, along)), 0.0, 1.0);
    }
    double distance(Vec node) const {
        const double x = from.x + by.x * share(node) - node.x;
        const double y = from.y + by.y * share(node) - node.y;
        return std::sqrt(x * x + y * y);
    }
};

class Tracer {
public:
    Tracer(const RoadMap& map, Route& route) : map_(map), route_(route), flood_(map) {}

    /// Extends the route along `stride`, to the nearest of `goals`.
    void follow(const Stride& stride, std::span<const NodeId> goals) {
        flood_along(stride, goals);
        if (flood_.reached().empty()) return;
        if (!flood_.has(route_.nodes.back())) fly(stride);
        while (flood_.steps(route_.nodes.back()) > 0) {
            const NodeId here = route_.nodes.back();
            std::optional<NodeId> next;
            map_.for_each_step(here, AtLine::cross, [&](NodeId to, int /*step*/) {
                if (flood_.steps(to) != flood_.steps(here) - 1) return;
                if (!next || stride.distance(map_.at(to)) < stride.distance(map_.at(*next))) {
                    next = to;
                }
            });
            route_.nodes.push_back(*next);
        }
    }

private:
    void flood_along(const Stride& stride, std::span<const NodeId> seeds) {
        const auto is_near = [&](NodeId node, int /*steps*/) {
            return stride.distance(map_.at(node)) <= leeway;
        };
        flood_.clear();
        for (const NodeId seed : seeds) {
            if (is_near(seed, 0)) flood_.add(seed);
        }
        flood_.spread(AtLine::cross, is_near);
    }

    /// Jumps to the first node from which the rest of the stride can be walked.
    void fly(const Stride& stride) {
        const auto share = [&](NodeId node) { return stride.share(map_.at(node)); };
        const NodeId landing = std::ranges::min(flood_.reached(), {}, share);
        const NodeId goal = flood_.reached().front();
        flood_along(stride, {&route_.nodes.back(), 1});
        const double middle =
            (share(landing) + share(std::ranges::max(flood_.reached(), {}, share))) / 2;
        route_.flights.push_back(
            {route_.nodes.size(), round_to_point(stride.from.x + stride.by.x * middle,
                                                 stride.from.y + stride.by.y * middle)});
        route_.nodes.push_back(landing);
        flood_along(stride, {&goal, 1});
        flood_.add(landing);
    }

    const RoadMap& map_;
    Route& route_;
    Flood flood_;
};

}  // namespace

Route trace_route(const RoadMap& map, const Referee& referee, const Path& line) {
    const Course& course = referee.course();
    Route route{.lap = {line.front()}, .nodes = {map.id(line.front().at)}};
    Tracer tracer(map, route);
    for (std::size_t move = 1; move < line.size(); ++move) {
        const State& from = line[move - 1];
        const State& to = route.lap.emplace_back(line[move]);
        const Stride stride{from.at, to.velocity};
        if (course.laps_done(to.stage) > 0) {
            tracer.follow(stride, map.approach_to(course.finish()));
            // The last node of the walk is up to a step short of a line.
            const double rest = length_of(map.at(route.nodes.back()) - from.at);
            route.length += std::min(length_of(stride.by), rest + (course.finish().line ? 1 : 0));
            break;
        }
        tracer.follow(stride, Nodes{map.id(to.at)});
        if (from.stage != Course::behind_the_line) {
            route.length += length_of(stride.by);
            if (to.stage != from.stage) route.checkpoints.push_back(route.nodes.size() - 1);
        } else if (to.stage != from.stage) {
            const auto back = std::find_if(
                route.nodes.rbegin(), route.nodes.rend(),
                [&](auto node) { return !course.finish().line->is_ahead(to_point(map.at(node))); });
            route.nodes.erase(route.nodes.begin(), back.base());
            route.flights.clear();
            route.length = length_of(to.at - map.at(route.nodes.front()));
        }
    }
    return route;
}

}  // namespace racetrack::checking
