// The gates and the road that no car gets to.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/check/checks.hpp"
#include "solver/check/walk.hpp"

namespace racetrack::checking {
namespace {

template <class Visit>
void for_each_state(const FinishTable& table, SearchContext& context, Visit&& visit) {
    std::uint64_t count = 0;
    table.for_each([&](const State& state, int /*moves*/) {
        if (++count % 65536 == 0) context.poll();
        visit(state);
    });
}

/// Adds the nodes on which a car can stop and to which no walk has led, in a fixed order.
void add_landings(const RoadMap& map, const FinishTable& table, Flood& flood, AtLine at_line) {
    if (flood.reached().size() == map.size()) return;
    NodeSet stops(map.track().road.nodes.room());
    for_each_state(table, map.context(), [&](const State& state) { stops.insert(state.at); });
    stops.for_each([&](Vec node) { flood.fill(at_line, std::array{map.id(node)}); });
}

/// Reports the road that is joined to no node of `live`, largest area first.
void report_dead_areas(const RoadMap& map, std::span<const NodeId> live, FindingList& found) {
    // The point of a sharp corner may hold a node or two, and no author would mind.
    const std::size_t least = map.track().grid() != nullptr ? 1 : 4;
    Flood flood(map);
    flood.fill(AtLine::cross, live);
    std::vector<std::pair<std::size_t, Vec>> areas;
    for (NodeId node = 0; node < map.size(); ++node) {
        const std::size_t before = flood.reached().size();
        if (flood.has(node)) continue;
        flood.fill(AtLine::cross, std::array{node});
        const auto area = flood.reached().subspan(before);
        if (area.size() >= least) areas.emplace_back(area.size(), map.at(map.middle_of(area)));
    }
    std::ranges::stable_sort(areas, std::greater(), [](const auto& area) { return area.first; });
    for (const auto& [size, at] : areas) {
        if (found.is_full("dead-area")) return;
        const std::string area = size == 1 ? "cell" : fmt::format("{} nodes of road", size);
        found.add("dead-area", to_point(at),
                  fmt::format("no car can get to the {} at {}; open a way in, or make it wall",
                              area, to_string(at)));
    }
}

/// Whether a move from `state` would pass `gate`, were that due.
bool can_pass(const StateGraph& graph, const State& state, int gate) {
    const Course& course = graph.referee().course();
    const Box span = Box::spanning(state.at, state.at + state.velocity).grown(1);
    if (!course.gates()[gate].bounds.overlaps(span)) return false;
    bool passes = false;
    const State due{state.at, state.velocity, course.stage_after_gates(gate)};
    graph.for_each_move(due, [&](const Verdict& verdict) {
        const Stage stage = verdict.next.stage;
        passes |= course.laps_done(stage) > 0 || !course.is_ahead(stage, gate);
    });
    return passes;
}

/// Those that no car passes even out of turn, or else the one at which the race gets stuck.
std::vector<int> gates_to_blame(const FinishTable& table, SearchContext& context) {
    const Referee& referee = table.graph().referee();
    std::vector<int> unmet(referee.course().gates().size());
    std::iota(unmet.begin(), unmet.end(), 0);
    Stage farthest = Course::behind_the_line;
    for_each_state(table, context, [&](const State& state) {
        farthest = std::max(farthest, state.stage);
        std::erase_if(unmet, [&](int gate) { return can_pass(table.graph(), state, gate); });
    });
    for (int gate = 0; unmet.empty(); ++gate) {
        if (referee.course().is_due(farthest, gate)) unmet.push_back(gate);
    }
    return unmet;
}

}  // namespace

void check_unsolvable(const RoadMap& map, const FinishTable& table, FindingList& found) {
    const Referee& referee = table.graph().referee();
    const Course& course = referee.course();
    // The road on the cars' side, and that round the gate which was last looked into.
    Flood near(map);
    Flood far(map);
    std::optional<Blockage> blockage;
    for (const State& start : referee.starts()) near.add(map.id(start.at));
    near.fill(AtLine::stop);
    add_landings(map, table, near, AtLine::stop);
    Nodes accounted(near.reached().begin(), near.reached().end());
    const auto is_near = [&](NodeId node) { return near.has(node); };
    const bool leads_to_finish = std::ranges::any_of(map.approach_to(course.finish()), is_near);

    for (const int index : gates_to_blame(table, map.context())) {
        const Gate& gate = course.gates()[index];
        const Nodes approach = map.approach_to(gate);
        accounted.insert(accounted.end(), approach.begin(), approach.end());
        const auto meets = [&](const Flood& flood) {
            return std::ranges::any_of(approach, [&](NodeId node) { return flood.has(node); });
        };
        const bool is_finish = index == course.finish_index();
        const std::string code = is_finish ? "finish-unreachable" : "checkpoint-unreachable";
        // One blockage may hide many checkpoints. The first stands for them all.
        if (found.is_full(code) || (!meets(near) && meets(far) && !is_finish)) continue;
        if (!meets(near) && !meets(far)) {
            far.clear();
            far.fill(AtLine::stop, approach);
            blockage =
                approach.empty() ? std::nullopt : find_blockage(map, referee.walls(), near, far);
        }

        const std::string name =
            is_finish ? "the finish"
                      : fmt::format("checkpoint {}", course.number_of_checkpoint(index));
        const Point middle = map.middle_of(gate);
        // Validation has told of a line, as it knows an outline's road.
        if (leads_to_finish && !meets(near) && !gate.line) {
            found.add("checkpoint-off-road", middle,
                      fmt::format("{} at {} lies apart from the road between start and finish, as "
                                  "in an infield; move it onto that road",
                                  name, to_string(middle)));
        }
        if (blockage && !meets(near)) {
            found.add(
                code, blockage->at,
                fmt::format("no car can reach {}: the way is blocked at {}; open it there{}", name,
                            to_string(blockage->at),
                            gate.line ? ", or turn the line round if it faces the wrong way" : ""),
                Severity::error);
            continue;
        }
        if (meets(near) && !referee.crashes_stop() && needs_a_crash(referee)) {
            found.add(code, middle,
                      fmt::format("no line finishes without a crash: the road leads to {} at {}, "
                                  "but cars may not stop, and lack the room to turn; widen the "
                                  "road, allow a standstill, or let a crash only stop the car",
                                  name, to_string(middle)),
                      Severity::error);
            continue;
        }
        const char* cause = meets(near) ? " in its turn under these rules, although the road leads "
                                          "there; give it more room, or ease the rules"
                                        : ", as no road leads to it; move it, or turn it round";
        found.add(code, middle,
                  fmt::format("no car can pass {} at {}{}", name, to_string(middle), cause),
                  Severity::error);
    }
    report_dead_areas(map, accounted, found);
}

void check_dead_areas(const RoadMap& map, const FinishTable& table, const Route& route,
                      FindingList& found) {
    Flood live(map);
    for (const NodeId node : route.nodes) live.add(node);
    // The run-off is in use, although the race ends before a car stops there.
    live.fill(AtLine::cross, map.line_front());
    add_landings(map, table, live, AtLine::cross);
    report_dead_areas(map, live.reached(), found);
}

void check_dead_cells(const RoadMap& map, FindingList& found) {
    const Track& track = map.track();
    Nodes live = map.approach_to({.zone = Cell::finish, .bounds = track.bounds()});
    live.insert(live.end(), map.line_front().begin(), map.line_front().end());
    for (const Vec start : track.starts) {
        if (map.has(start)) live.push_back(map.id(start));
    }
    if (!live.empty()) report_dead_areas(map, live, found);
}

}  // namespace racetrack::checking
