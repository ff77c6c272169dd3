// The maps of the Moving AI pathfinding benchmark.
#include <fmt/core.h>

#include "solver/io/formats/foreign.hpp"
#include "solver/io/formats/foreign_rows.hpp"
#include "solver/io/formats/grid.hpp"

namespace racetrack {
namespace {

/// G is ground and S is swamp.
constexpr Legend movingai_legend{
    [](char32_t c) { return mark_among(c, {.wall = "@OTWotw", .road = ".GSgs"}); },
    "use . G or S for road, @ O T or W for wall"};

/// What follows `key` on a line, without the blanks around it.
std::optional<std::string_view> value_of(std::string_view key, std::string_view line) {
    line = trim(line);
    if (lower_case(line.substr(0, key.size())) != key) return std::nullopt;
    return trim(line.substr(key.size()));
}

bool is_type_line(std::string_view line) {
    const auto type = value_of("type", line);
    return type && value_of("octile", *type) == "";
}

std::optional<SizedRows> find_rows(std::string_view lines) {
    if (!is_type_line(take_filled_line(lines))) return std::nullopt;
    std::vector<std::int64_t> height;
    std::vector<std::int64_t> width;
    std::string_view header;
    for (const std::string_view line : {take_filled_line(lines), take_filled_line(lines)}) {
        if (const auto value = value_of("width", line)) width = whole_numbers(*value);
        if (const auto value = value_of("height", line)) {
            height = whole_numbers(*value);
            header = line;
        }
    }
    const bool has_map_line = value_of("map", take_filled_line(lines)) == "";
    if (height.size() != 1 || width.size() != 1 || !has_map_line) return std::nullopt;
    return SizedRows{width[0], height[0], header, lines};
}

void put_goal(Vec goal, Draft& draft) {
    Grid& grid = std::get<Grid>(draft.layout.shape);
    if (grid.at(goal) != Cell::wall) {
        grid.set(goal, Cell::finish);
        return;
    }
    draft.give_up("goal-off-road",
                  fmt::format("the goal {} is not on the road; give an open cell from 0,0 at the "
                              "top left to {}",
                              to_string(goal), to_string(grid.bounds().max)),
                  draft.locate(goal));
}

}  // namespace

bool looks_like_movingai(const Text& text) {
    std::string_view lines = find_body(text, is_type_line).lines;
    return is_type_line(take_filled_line(lines));
}

void read_movingai(const Text& text, std::optional<Vec> start, std::optional<Vec> goal,
                   Draft& draft) {
    const Body body = find_body(text, is_type_line);
    const auto rows = find_rows(body.lines);
    if (!rows) {
        report_header(text, trim(body.lines),
                      R"(the four lines "type octile", "height H", "width W" and "map")", draft);
        return;
    }
    read_preamble(text, body.preamble, draft);
    read_sized_rows(text, *rows, movingai_legend, draft);
    if (!draft.readable) return;
    if (!start) draft.give_up("no-start", "a Moving AI map marks no start; give --start x,y");
    if (goal) {
        put_goal(*goal, draft);
    } else {
        draft.give_up("no-finish", "a Moving AI map marks no finish; give --goal x,y");
    }
}

}  // namespace racetrack
