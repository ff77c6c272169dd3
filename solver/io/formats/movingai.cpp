// The maps of the Moving AI pathfinding benchmark.
#include <fmt/core.h>

#include "solver/io/formats/rows.hpp"

namespace racetrack {
namespace {

/// G is ground and S is swamp.
constexpr Legend movingai_legend{"@OTWotw", ".GSgs", "", "",
                                 "use . G or S for road, @ O T or W for wall"};

bool is_type_line(std::string_view line) {
    const auto type = value_after("type", line);
    return type && value_after("octile", *type) == "";
}

std::optional<SizedRows> movingai_rows(std::string_view lines) {
    if (!is_type_line(take_filled_line(lines))) return std::nullopt;
    std::vector<std::int64_t> height;
    std::vector<std::int64_t> width;
    std::string_view header;
    for (const std::string_view line : {take_filled_line(lines), take_filled_line(lines)}) {
        if (const auto value = value_after("width", line)) width = whole_numbers(*value);
        if (const auto value = value_after("height", line)) {
            height = whole_numbers(*value);
            header = line;
        }
    }
    const bool has_map_line = value_after("map", take_filled_line(lines)) == "";
    if (height.size() != 1 || width.size() != 1 || !has_map_line) return std::nullopt;
    return SizedRows{width[0], height[0], header, lines, &movingai_legend};
}

}  // namespace

bool looks_like_movingai(const Text& text) {
    std::string_view lines = find_body(text, is_type_line).lines;
    return is_type_line(take_filled_line(lines));
}

void read_movingai(const Text& text, const LoadOptions& options, Draft& draft) {
    const Body body = find_body(text, is_type_line);
    read_sized_rows(text, body, movingai_rows(body.lines),
                    R"(the four lines "type octile", "height H", "width W" and "map")", draft);
    if (!draft.readable) return;
    const std::optional<Vec> goal = options.goal;
    if (!options.start)
        draft.give_up("no-start", "a Moving AI map marks no start; name one", {}, {{"start"}});
    Grid& grid = std::get<Grid>(draft.layout.shape);
    if (!goal) {
        draft.give_up("no-finish", "a Moving AI map marks no finish; name a goal", {}, {{"goal"}});
    } else if (grid.at(*goal) == Cell::wall) {
        draft.give_up(
            "goal-off-road",
            fmt::format(
                "the goal {} is not on the road; give an open cell from 0,0 at the top left to {}",
                to_string(*goal), to_string(grid.bounds().max)),
            draft.place_of(*goal));
    } else {
        grid.set(*goal, Cell::finish);
    }
}

}  // namespace racetrack
