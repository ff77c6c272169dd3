#include "solver/check/reach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/check/blockage.hpp"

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
    stops.for_each([&](Vec node) {
        flood.add(map.id(node));
        flood.spread(at_line);
    });
}

/// Reports the road that is joined to no node of `live`, largest area first.
void report_dead_areas(const RoadMap& map, std::span<const NodeId> live, Notebook& notebook) {
    // The point of a sharp corner may hold a node or two, and no author would mind.
    const std::size_t least = map.track().grid() != nullptr ? 1 : 4;
    Flood flood(map);
    for (const NodeId node : live) flood.add(node);
    flood.spread(AtLine::cross);
    std::vector<std::pair<std::size_t, Vec>> areas;
    for (NodeId node = 0; node < map.size(); ++node) {
        const std::size_t before = flood.reached().size();
        if (flood.has(node)) continue;
        flood.add(node);
        flood.spread(AtLine::cross);
        const auto area = flood.reached().subspan(before);
        if (area.size() >= least) areas.emplace_back(area.size(), map.at(map.middle_of(area)));
    }
    std::ranges::stable_sort(areas, std::greater(), [](const auto& area) { return area.first; });
    for (const auto& [size, at] : areas) {
        if (notebook.is_full("dead-area")) return;
        const std::string area = size == 1 ? "cell" : fmt::format("{} nodes of road", size);
        notebook.warn("dead-area", to_point(at),
                      fmt::format("no car can get to the {} at {}; open a way in, or make it wall",
                                  area, to_string(at)));
    }
}

/// Finds out which gates stop the race, and why.
class Inquest {
public:
    Inquest(const RoadMap& map, const FinishTable& table, Notebook& notebook)
        : map_(map),
          table_(table),
          referee_(table.graph().referee()),
          course_(referee_.course()),
          notebook_(notebook),
          near_(map),
          far_(map) {}

    void hold() {
        for (const State& start : referee_.starts()) near_.add(map_.id(start.at));
        near_.spread(AtLine::stop);
        add_landings(map_, table_, near_, AtLine::stop);
        Nodes accounted(near_.reached().begin(), near_.reached().end());
        for (const int gate : gates_to_blame()) {
            const Nodes approach = map_.approach_to(course_.gates()[gate]);
            report(gate, approach);
            accounted.insert(accounted.end(), approach.begin(), approach.end());
        }
        report_dead_areas(map_, accounted, notebook_);
    }

private:
    /// Whether a move from `state` would pass `gate`, were that due.
    bool can_pass(const State& state, int gate) const {
        const Box span = Box::spanning(state.at, state.at + state.velocity).grown(1);
        if (!course_.gates()[gate].bounds.overlaps(span)) return false;
        bool passes = false;
        const State due{state.at, state.velocity, course_.stage_after_gates(gate)};
        for_each_move(referee_, due, [&](const Verdict& verdict) {
            const Stage stage = verdict.next.stage;
            passes |= course_.laps_done(stage) > 0 || !course_.is_ahead(stage, gate);
        });
        return passes;
    }

    /// Those that no car passes even out of turn, or else the one at which the race gets stuck.
    std::vector<int> gates_to_blame() const {
        std::vector<int> unmet(course_.gates().size());
        for (std::size_t i = 0; i < unmet.size(); ++i) unmet[i] = static_cast<int>(i);
        Stage farthest = Course::behind_the_line;
        for_each_state(table_, map_.context(), [&](const State& state) {
            farthest = std::max(farthest, state.stage);
            std::erase_if(unmet, [&](int gate) { return can_pass(state, gate); });
        });
        for (int gate = 0; unmet.empty(); ++gate) {
            if (course_.is_due(farthest, gate)) unmet.push_back(gate);
        }
        return unmet;
    }

    std::string name_of(int gate) const {
        if (gate == course_.finish_index()) return "the finish";
        return fmt::format("checkpoint {}", course_.number_of_checkpoint(gate));
    }

    Point middle_of(const Gate& gate, const Nodes& approach) const {
        if (!gate.line) return to_point(map_.at(map_.middle_of(approach)));
        const Point sum = gate.line->from + gate.line->to;
        return {sum.x / 2, sum.y / 2};
    }

    void report(int index, const Nodes& approach) {
        const Gate& gate = course_.gates()[index];
        const bool is_finish = index == course_.finish_index();
        const std::string code = is_finish ? "finish-unreachable" : "checkpoint-unreachable";
        if (notebook_.is_full(code)) return;
        const auto meets = [&](const Flood& flood) {
            return std::ranges::any_of(approach, [&](NodeId node) { return flood.has(node); });
        };
        const Point middle = middle_of(gate, approach);
        const auto at_gate = [&](std::string_view cause) {
            notebook_.error(code, middle,
                            fmt::format("no car can pass {} at {}{}", name_of(index),
                                        to_string(middle), cause));
        };
        if (meets(near_)) {
            at_gate(
                " in its turn under these rules, although the road leads there; give it more "
                "room, or ease the rules");
            return;
        }
        // One blockage may hide many checkpoints. The first stands for them all.
        if (meets(far_) && !is_finish) return;
        if (!meets(far_)) {
            far_.clear();
            for (const NodeId node : approach) far_.add(node);
            far_.spread(AtLine::stop);
            blockage_ = approach.empty() ? std::nullopt
                                         : find_blockage(map_, referee_.walls(), near_, far_);
        }
        if (!blockage_) {
            at_gate(", as no road leads to it; move it, or turn it round");
            return;
        }
        notebook_.error(
            code, *blockage_,
            fmt::format("no car can reach {}: the way is blocked at {}; open it there{}",
                        name_of(index), to_string(*blockage_),
                        gate.line ? ", or turn the line round if it faces the wrong way" : ""));
    }

    const RoadMap& map_;
    const FinishTable& table_;
    const Referee& referee_;
    const Course& course_;
    Notebook& notebook_;
    /// The road on the cars' side, and that round the gate which was last looked into.
    Flood near_;
    Flood far_;
    std::optional<Point> blockage_;
};

}  // namespace

void check_unsolvable(const RoadMap& map, const FinishTable& table, Notebook& notebook) {
    Inquest(map, table, notebook).hold();
}

void check_dead_areas(const RoadMap& map, const FinishTable& table, const Route& route,
                      Notebook& notebook) {
    Flood live(map);
    for (const NodeId node : route.nodes) live.add(node);
    // The run-off is in use, although the race ends before a car stops there.
    for (const NodeId node : map.line_front()) live.add(node);
    live.spread(AtLine::cross);
    add_landings(map, table, live, AtLine::cross);
    report_dead_areas(map, live.reached(), notebook);
}

void check_dead_cells(const RoadMap& map, Notebook& notebook) {
    const Track& track = map.track();
    Nodes live = map.approach_to({.zone = Cell::finish, .bounds = track.bounds()});
    live.insert(live.end(), map.line_front().begin(), map.line_front().end());
    for (const Vec start : track.starts) {
        if (map.has(start)) live.push_back(map.id(start));
    }
    if (!live.empty()) report_dead_areas(map, live, notebook);
}

}  // namespace racetrack::checking
