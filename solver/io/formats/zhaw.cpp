// The tracks of a programming course at ZHAW: walls, a finish line, and a character for each car.
#include <fmt/core.h>

#include <set>

#include "solver/io/formats/rows.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr std::string_view scenery = "# <>^v\t\n";

constexpr Legend zhaw_legend{.wall = "#",
                             .road = " ",
                             .summary =
                                 "use # for wall, a space for road, > < ^ or v for the finish "
                                 "line, any other character for a car",
                             .has_arrows = true,
                             .other = {.is_start = true}};

/// The first car for which `is_wanted` holds, as a view into `rows`. Empty if there is none.
template <class Predicate>
std::string_view find_car(std::string_view rows, Predicate is_wanted) {
    while (!rows.empty()) {
        std::string_view before = rows;
        const char32_t character = take_character(rows);
        if (!is_one_of(character, scenery) && is_wanted(character))
            return take_characters(before, 1);
    }
    return {};
}

bool is_foreign(char32_t character) {
    return !native_legend.mark_of(character).is_known;
}

}  // namespace

bool looks_like_zhaw(const Text& text) {
    const Body body = find_body(text);
    for (std::string_view rest = body.preamble; !rest.empty();) {
        if (is_native_setting(trim(take_line(rest)))) return false;
    }
    // Text below the grid would pass for a row of cars.
    for (std::string_view rest = body.lines; !rest.empty();) {
        const std::string_view line = trim(take_line(rest));
        if (!line.empty() && count_any(line, "#<>^") == 0 && is_preamble(line)) return false;
    }
    if (count_any(body.lines, "<>^v") == 0 || count_any(body.lines, ".") > 0) return false;
    const std::string_view foreign = find_car(body.lines, is_foreign);
    if (foreign.empty()) return false;
    std::set<char32_t> cars;
    const auto twin = find_car(body.lines, [&](char32_t c) { return !cars.insert(c).second; });
    if (twin.empty()) return true;
    fail_as_ambiguous(
        text, "zhaw",
        fmt::format("{} is no cell of a grid, and a ZHAW track would have two cars called {}",
                    in_quotes(foreign), in_quotes(twin)),
        foreign);
}

void read_zhaw(const Text& text, Draft& draft) {
    draft.layout.rules.touch = Touch::bresenham;
    const Body body = find_body(text);
    read_preamble(text, body.preamble, draft);
    read_spaced_rows(text, filled_rows(body.lines), zhaw_legend, draft);

    const auto mark = find_car(body.lines, [](char32_t c) { return is_one_of(c, "SF123456789"); });
    if (mark.empty()) return;
    const std::string_view foreign = find_car(body.lines, is_foreign);
    if (foreign.empty()) return;
    draft.report({"doubtful-format", Severity::warning,
                  fmt::format("this is read as a ZHAW track, in which {} and {} are both cars; if "
                              "it is a grid, mend this character",
                              in_quotes(mark), in_quotes(foreign)),
                  std::nullopt, text.place_of(foreign)});
}

}  // namespace racetrack
