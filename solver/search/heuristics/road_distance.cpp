#include "solver/search/heuristics/road_distance.hpp"

#include <cmath>
#include <deque>

#include "solver/rules/crossing.hpp"
#include "solver/search/heuristics/axis_time.hpp"

namespace racetrack {
namespace {

/// Each costs a field. Leaving checkpoints out only weakens the bound.
constexpr int most_waypoints = 12;
/// A shadow is this near a gate, in squares, just before its move meets it.
constexpr int gate_reach = 2;

/// Visits, some of them twice, the nodes within `reach` of `segment` and a few more.
template <class Visit>
void for_each_node_along(const Segment& segment, double reach, Visit&& visit) {
    const Point along = segment.to - segment.from;
    const int samples = 1 + static_cast<int>(2 * length_of(segment));
    const double radius = reach + 0.26;
    for (int i = 0; i <= samples; ++i) {
        const double x = to_squares(segment.from.x) + to_squares(along.x) * i / samples;
        const double y = to_squares(segment.from.y) + to_squares(along.y) * i / samples;
        const auto up = [](double value) { return static_cast<int>(std::ceil(value)); };
        for_each_node({{up(x - radius), up(y - radius)}, {-up(-x - radius), -up(-y - radius)}},
                      visit);
    }
}

NodeSet find_shadowed(const Track& track) {
    NodeSet nodes(track.road.nodes.room().grown(1));
    const auto add = [&](Vec node) { nodes.insert(node); };
    track.road.nodes.for_each(add);
    if (const Outline* outline = track.outline()) {
        // Rounding can cross a wall, but only by half a square.
        for (const Segment& piece : outline->pieces()) for_each_node_along(piece, 0.5, add);
    } else if (track.rules.touch == Touch::landing) {
        for_each_node(track.bounds(), add);
    }
    return nodes;
}

/// Whether there is no road for some way beyond `end`, in line with `other`.
bool is_dead_beyond(const Referee& referee, Point other, Point end) {
    const double scale = 6 / length_of({other, end});
    const Point beyond = end + round_to_point(to_squares(end.x - other.x) * scale,
                                              to_squares(end.y - other.y) * scale);
    const SegmentIndex& walls = referee.walls().pieces();
    if (walls.first_contact({beyond, end}).value_or(Instant{1, 1}) < Instant{1, 1}) return false;
    Box corners;
    corners.include_point(beyond);
    return !walls.first_contact({beyond, to_point(corners.min)}) &&
           !referee.track().road.nodes.contains(corners.min);
}

}  // namespace

RoadDistance::RoadDistance(const StateGraph& graph, SearchContext& context)
    : referee_(graph.referee()),
      context_(context),
      shadowed_(find_shadowed(referee_.track())),
      tiling_(shadowed_, &context.memory()),
      to_finish_(flood_from_finish()) {
    add_waypoints();
    lap_ = shortest_lap();
}

template <class Visit>
void RoadDistance::for_each_near(const Gate& gate, int reach, Visit&& visit) const {
    const auto if_shadowed = [&](Vec node) {
        if (shadowed_.contains(node)) visit(node);
    };
    if (gate.line) {
        for_each_node_along(*gate.line, reach, if_shadowed);
        return;
    }
    for_each_node(gate.bounds, [&](Vec cell) {
        if (referee_.track().grid()->at(cell) == gate.zone)
            for_each_node(Box{cell, cell}.grown(reach), if_shadowed);
    });
}

/// Steps to the nearest seed plus that seed's own, over the steps that are `allowed(from, to)`.
template <class Allowed>
RoadDistance::Field RoadDistance::flood(Seeds seeds, Allowed&& allowed) const {
    Field steps(tiling_.size() * 64, doomed, &context_.memory());
    std::ranges::sort(seeds, std::greater());
    std::deque<Vec> queue;
    for (std::size_t done = 1; !seeds.empty() || !queue.empty(); ++done) {
        if (done % 65536 == 0) context_.poll();
        if (!seeds.empty() &&
            (queue.empty() || seeds.back().first <= steps[index(queue.front())])) {
            const auto [cost, node] = seeds.back();
            seeds.pop_back();
            if (cost >= steps[index(node)]) continue;
            steps[index(node)] = cost;
            queue.push_front(node);
        }
        const Vec to = queue.front();
        queue.pop_front();
        const int cost = steps[index(to)] + 1;
        for (const Vec step : all_accelerations) {
            const Vec from = to - step;
            if (!shadowed_.contains(from) || steps[index(from)] <= cost || !allowed(from, to))
                continue;
            steps[index(from)] = cost;
            queue.push_back(from);
        }
    }
    return steps;
}

RoadDistance::Field RoadDistance::flood_from_finish() const {
    const Gate& finish = referee_.course().finish();
    if (referee_.track().outline() != nullptr) return flood_from_outline_finish(*finish.line);
    // A grid's line runs through nodes, so a shadow crosses it when its move does.
    Seeds seeds;
    for_each_near(finish, 1, [&](Vec node) {
        if (!finish.line || !finish.line->is_ahead(to_point(node)))
            seeds.emplace_back(finish.line ? 1 : 0, node);
    });
    return flood(std::move(seeds), [&](Vec from, Vec to) {
        return !finish.line || !crossing(*finish.line, from, to - from);
    });
}

/// Near an outline's line, a shadow may be on the wrong side of it. So the count ends on the rim
/// of a strip around the line, unless that is clearly in front; and the strip itself counts as in
/// front. That is sound if no road leads round the line's ends within the strip.
RoadDistance::Field RoadDistance::flood_from_outline_finish(const Line& line) const {
    NodeSet strip(shadowed_.room());
    const Gate& finish = referee_.course().finish();
    for_each_near(finish, gate_reach, [&](Vec node) { strip.insert(node); });
    const bool is_sealed = is_dead_beyond(referee_, line.from, line.to) &&
                           is_dead_beyond(referee_, line.to, line.from);
    const auto ahead_by = [&](Vec node) {
        return static_cast<double>(line.side(to_point(node))) /
               (units_per_square * units_per_square) / length_of(line);
    };
    Seeds seeds;
    for_each_near(finish, gate_reach + 1, [&](Vec node) {
        if (!is_sealed || (!strip.contains(node) && ahead_by(node) < 1))
            seeds.emplace_back(0, node);
    });
    return flood(std::move(seeds), [&](Vec from, Vec to) {
        return !strip.contains(from) || strip.contains(to) || ahead_by(to) > -1;
    });
}

int RoadDistance::steps_to_finish(Vec node) const {
    const Gate& finish = referee_.course().finish();
    const bool in_strip_but_behind = finish.line &&
                                     finish.bounds.grown(gate_reach + 1).contains(node) &&
                                     !finish.line->is_ahead(to_point(node));
    return in_strip_but_behind ? 0 : to_finish_[index(node)];
}

void RoadDistance::add_waypoints() {
    const Course& course = referee_.course();
    const Box near_finish = course.finish().bounds.grown(gate_reach + 2);
    const int stride = course.finish_index() / (most_waypoints + 1) + 1;
    for (int gate = course.finish_index() - 1; gate >= 0; gate -= stride) {
        const Field& onwards =
            course.any_order() || waypoints_.empty() ? to_finish_ : waypoints_.back().steps;
        Seeds seeds;
        for_each_near(course.gates()[gate], gate_reach, [&](Vec node) {
            seeds.emplace_back(near_finish.contains(node) ? 0 : onwards[index(node)], node);
        });
        Field steps = flood(std::move(seeds), [](Vec /*from*/, Vec /*to*/) { return true; });
        waypoints_.push_back({gate, std::move(steps)});
    }
}

int RoadDistance::shortest_lap() const {
    const Gate& finish = referee_.course().finish();
    const bool has_exact_front = finish.line && referee_.track().grid() != nullptr;
    int shortest = doomed;
    for_each_near(finish, gate_reach, [&](Vec node) {
        if (has_exact_front && !finish.line->is_ahead(to_point(node))) return;
        int steps = to_finish_[index(node)];
        for (const Waypoint& waypoint : waypoints_)
            steps = std::max(steps, waypoint.steps[index(node)]);
        shortest = std::min(shortest, steps);
    });
    return shortest;
}

int RoadDistance::operator()(const State& state) const {
    const Course& course = referee_.course();
    const bool is_behind = state.stage == Course::behind_the_line;
    int steps = steps_to_finish(state.at);
    for (const Waypoint& waypoint : waypoints_) {
        if (!is_behind && course.is_ahead(state.stage, waypoint.gate))
            steps = std::max(steps, waypoint.steps[index(state.at)]);
    }
    const int whole_laps = course.laps() - course.laps_done(state.stage) - (is_behind ? 0 : 1);
    if (steps == doomed || (whole_laps > 0 && lap_ == doomed)) return doomed;
    return moves_to_cover(steps + std::int64_t{lap_} * whole_laps, king_length(state.velocity),
                          referee_.rules().max_speed);
}

}  // namespace racetrack
