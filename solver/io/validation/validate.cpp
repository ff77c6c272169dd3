#include <fmt/core.h>

#include <utility>

#include "solver/io/load.hpp"
#include "solver/io/validation/wall_network.hpp"
#include "solver/rules/crossing.hpp"
#include "solver/track/file_advice.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/road.hpp"

namespace racetrack {
namespace {

void report_option(Draft& draft, std::string code, std::string_view option, std::string message,
                   Severity severity = Severity::error) {
    draft.report({std::move(code), severity, std::move(message), std::nullopt,
                  draft.place_of_part(Part{.option = option})});
}

bool is_in_range(Point point) {
    constexpr std::int64_t most = limits::coordinate * units_per_square;
    return point.x >= -most && point.x <= most && point.y >= -most && point.y <= most;
}

/// What goes past a limit that the geometry rests on.
std::optional<std::string> find_excess(const Layout& layout) {
    const auto fits = [](const Line& line) {
        return is_in_range(line.from) && is_in_range(line.to);
    };
    bool in_range = std::ranges::all_of(layout.checkpoint_lines, fits) &&
                    (!layout.finish_line || fits(*layout.finish_line));
    std::size_t points = 0;
    if (const Outline* outline = layout.outline()) {
        for (const Polyline& wall : outline->walls) {
            points += wall.size();
            in_range = in_range && std::ranges::all_of(wall, is_in_range);
        }
    } else {
        in_range = in_range && king_length(layout.bounds().max) < limits::coordinate;
    }
    if (!in_range) return fmt::format("a coordinate is past the limit of {}", limits::coordinate);
    if (points > limits::wall_points) {
        return fmt::format("the walls have {} points; the limit is {}", points,
                           limits::wall_points);
    }
    if (const Box box = layout.bounds(); box.area() > limits::cells) {
        return fmt::format(
            "the track spans {} by {} nodes; the limit is {} in all, so scale it down", box.width(),
            box.height(), limits::cells);
    }
    if (layout.checkpoint_lines.size() > limits::checkpoints) {
        return fmt::format("there are {} checkpoints, and the limit is {}; remove some",
                           layout.checkpoint_lines.size(), limits::checkpoints);
    }
    return std::nullopt;
}

/// `native` tells how our own grid file marks what is missing.
SourcePlace marking_advice(const Draft& draft, std::string_view native) {
    return file_advice("in the file, " + printable(draft.legend.empty() ? native : draft.legend));
}

/// A grid's line ends on the edge of a cell, which must be wall.
void check_grid_line_end(Draft& draft, Point end, Point other_end) {
    const Point outwards{std::clamp<std::int64_t>(end.x - other_end.x, -1, 1),
                         std::clamp<std::int64_t>(end.y - other_end.y, -1, 1)};
    const Vec beyond = floor_node(end + outwards + half_cell);
    if (draft.layout.grid()->at(beyond) == Cell::wall) return;
    draft.report({"line-short", Severity::error,
                  fmt::format("a car can drive round the finish line at {}; continue it "
                              "up to the wall",
                              to_string(beyond)),
                  end, draft.place_of(beyond)});
}

/// Finds the road and checks the finish. True if the grid has a checkpoint.
bool check_grid(Draft& draft) {
    const Grid& grid = *draft.layout.grid();
    draft.road = find_road(grid);
    std::optional<Vec> finish;
    bool has_checkpoint = false;
    draft.road->nodes.for_each([&](Vec node) {
        const Cell cell = grid.at(node);
        if (cell == Cell::finish && !finish) finish = node;
        has_checkpoint |= checkpoint_number(cell) > 0;
    });

    const auto& line = draft.layout.finish_line;
    if (!line && !finish) {
        draft.report_error(
            "no-finish", "the track has no finish; add a line across the road, or a finish zone",
            marking_advice(draft, "mark a zone with F, or a line with one of > < ^ v"));
    } else if (line && finish) {
        draft.report({"two-finishes", Severity::error,
                      "the track has both a finish zone and a finish line; keep one",
                      to_point(*finish), draft.place_of(*finish)});
    }
    const bool is_crooked = std::ranges::count(draft.findings, "crooked-line", &Finding::code) > 0;
    if (line && !is_crooked) {
        check_grid_line_end(draft, line->from, line->to);
        check_grid_line_end(draft, line->to, line->from);
    }
    return has_checkpoint;
}

void report_start(Draft& draft, std::size_t index, const char* code, Severity severity,
                  std::string_view fault) {
    if (draft.is_flooded_with(code)) return;
    const Vec start = draft.layout.starts[index];
    auto source = draft.place_of_part(Part{Part::Kind::start, index});
    draft.report({code, severity, fmt::format("the start {} {}", to_string(start), fault),
                  to_point(start), source ? source : draft.place_of(start)});
}

void check_starts(Draft& draft) {
    Layout& layout = draft.layout;
    if (layout.starts.empty() && layout.finish_line) {
        layout.starts = nodes_at_line(*layout.finish_line, *draft.road);
    }
    if (layout.starts.empty() && layout.grid() != nullptr) {
        draft.report_error("no-start", "the track has no start; put one on the road",
                           marking_advice(draft, "mark a cell with S"), {{"start"}});
    } else if (layout.starts.empty()) {
        draft.report_error("no-start",
                           "no node of the road lies on the finish line or just ahead of it; move "
                           "the line, or put a start on the road",
                           file_advice(R"(in an outline file, list "starts")"), {{"start"}});
    }

    const NodeSet& road = draft.road->nodes;
    NodeSet seen(road.room());
    std::vector<Vec> distinct;
    for (std::size_t i = 0; i < layout.starts.size(); ++i) {
        const Vec start = layout.starts[i];
        if (!road.contains(start)) {
            report_start(draft, i, "start-off-road", Severity::error,
                         "is not on the road; move it to a node between the walls");
        } else if (!seen.insert(start)) {
            report_start(draft, i, "duplicate-start", Severity::warning,
                         "is given twice; it counts once");
            continue;
        }
        distinct.push_back(start);
    }
    layout.starts = std::move(distinct);
}

bool is_circuit(Draft& draft) {
    const auto& line = draft.layout.finish_line;
    if (!line) return false;
    const Outline* outline = draft.layout.outline();
    if (outline != nullptr && road_leads_round(*outline, *line)) return true;
    // The referee works on tracks, so the draft lends its parts to one.
    Track track{std::move(draft.layout), std::move(*draft.road)};
    const bool leads_round = steps_lead_round(track, Walls(track));
    draft.road = std::move(track.road);
    draft.layout = std::move(static_cast<Layout&>(track));
    return leads_round;
}

void check_rules(Draft& draft) {
    Layout& layout = draft.layout;
    Rules& rules = layout.rules;
    // A program may have put in any number.
    for (const auto& [name, value] : settings_of(rules)) {
        Rules trial;
        if (auto fault = set_rule(trial, *rule_options().find(name), value)) {
            draft.report_error("bad-value", std::move(*fault));
        }
    }
    if (rules.touch == Touch::landing && layout.finish_line) {
        report_option(draft, "landing-with-line", "touch",
                      "when the touch rule is landing, a car could jump round the finish line; "
                      "choose another touch rule, or a grid with a finish zone");
    } else if (rules.touch != Touch::closed && layout.outline() != nullptr) {
        report_option(draft, "option-ignored", "touch",
                      "the touch rule has no effect: these walls are lines, not cells",
                      Severity::warning);
        rules.touch = Touch::closed;
    }
    if (rules.slip > 0 && rules.wind > 0)
        report_option(draft, "slip-and-wind", "wind",
                      "slip and wind are both set; keep one of them");
    if (rules.penalty > 0 && rules.crash == Crash::out) {
        draft.findings.push_back({.code = "option-ignored",
                                  .severity = Severity::warning,
                                  .message = "penalty has no effect: a car that crashes is out",
                                  .cures = {{"crash", "stop"}}});
    }
    if (rules.checkpoints == CheckpointOrder::any &&
        layout.checkpoint_lines.size() > limits::checkpoints_in_any_order) {
        report_option(
            draft, "too-large", "checkpoints",
            fmt::format("{} checkpoints in any order are past the limit of {}; drop some, "
                        "or have them passed in order",
                        layout.checkpoint_lines.size(), limits::checkpoints_in_any_order));
    }
}

void check_landing_place(Draft& draft) {
    const auto& line = draft.layout.finish_line;
    if (!line || draft.layout.rules.finish != Finish::land) return;
    if (std::ranges::none_of(nodes_at_line(*line, *draft.road),
                             [&](Vec node) { return line->side(to_point(node)) == 0; })) {
        report_option(draft, "no-node-on-line", "finish",
                      "cars must land on the finish line, but no node of the road lies on it; move "
                      "the line, or choose another finish rule");
    }
}

}  // namespace

void validate(Draft& draft) try {
    const Layout& layout = draft.layout;
    if (auto excess = find_excess(layout)) return draft.give_up("too-large", std::move(*excess));
    const auto is_point = [](const Line& line) { return line.from == line.to; };
    if (std::ranges::any_of(layout.checkpoint_lines, is_point) ||
        (layout.finish_line && is_point(*layout.finish_line))) {
        return draft.give_up("bad-line", "a line's ends are the same point; move them apart");
    }

    bool has_checkpoint = !layout.checkpoint_lines.empty();
    if (layout.grid() != nullptr) {
        has_checkpoint |= check_grid(draft);
    } else {
        check_outline(draft);
    }
    check_rules(draft);
    if (!draft.road) return;
    check_starts(draft);
    check_landing_place(draft);
    if (layout.rules.laps > 1 && !has_checkpoint && !is_circuit(draft)) {
        report_option(draft, "laps-without-circuit", "laps",
                      fmt::format("{} laps need a finish line that the road leads back to, or a "
                                  "checkpoint; add one, or drive one lap",
                                  layout.rules.laps));
    }
} catch (const TangledWalls& error) {
    draft.give_up("too-large", error.what());
}

}  // namespace racetrack
