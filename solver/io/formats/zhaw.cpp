// The tracks of a programming course at ZHAW: walls, a finish line, and a character for each car.
#include <fmt/core.h>

#include <map>
#include <set>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr std::string_view scenery = "# <>^v\t\n";

bool is_one_of(char32_t character, std::string_view characters) {
    return character < 0x80 &&
           characters.find(static_cast<char>(character)) != std::string_view::npos;
}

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

/// A capital V is a native arrow, but here the line has its own.
bool is_foreign(char32_t character) {
    return character == 'V' || !native_legend().has(character);
}

/// The course's programs stop at the first blank line, so some files go on with a note.
std::string_view without_note(std::string_view lines) {
    bool follows_blank = false;
    for (std::string_view rest = lines; !rest.empty();) {
        const std::size_t before = lines.size() - rest.size();
        const std::string_view line = trim(take_line(rest));
        const bool may_be_row =
            line.ends_with('#') || (!follows_blank && count_any(line, "#<>^") > 0);
        if (!line.empty() && !may_be_row && is_preamble(line)) return lines.substr(0, before);
        follows_blank = line.empty();
    }
    return lines;
}

/// Whether the cars are digits, each one cell and close to the line. No checkpoint is like that.
bool has_numbered_cars(std::string_view lines) {
    if (count_any(lines, "SsFf") > 0) return false;
    Box line;
    std::map<char, Vec> cars;
    const Rows rows = filled_rows(lines);
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]) && x <= limits::coordinate; ++x) {
            const char cell = rows[y][x];
            if (is_one_of(cell, "<>^v")) line.include({x, y});
            if (cell >= '1' && cell <= '9' && !cars.emplace(cell, Vec{x, y}).second) return false;
        }
    }
    const auto is_near = [&](const auto& car) { return line.grown(5).contains(car.second); };
    return cars.size() > 1 && std::ranges::all_of(cars, is_near);
}

}  // namespace

bool looks_like_zhaw(const Text& text) {
    const Body body = find_body(text);
    for (std::string_view rest = body.preamble; !rest.empty();) {
        if (is_native_setting(trim(take_line(rest)))) return false;
    }
    const std::string_view rows = without_note(body.lines);
    if (count_any(rows, "<>^v") == 0 || count_any(rows, ".") > 0) return false;
    // Text between rows is no note.
    if (body.lines.find("##", rows.size()) != std::string_view::npos) return false;
    const std::string_view foreign = find_car(rows, is_foreign);
    if (foreign.empty()) return count_any(rows, " ") > 0 && has_numbered_cars(rows);
    std::set<char32_t> cars;
    const auto twin = find_car(rows, [&](char32_t c) { return !cars.insert(c).second; });
    if (twin.empty()) return true;
    fail_as_ambiguous(
        text, "zhaw",
        fmt::format("{} is no cell of a grid, and a ZHAW track would have two cars called {}",
                    in_quotes(foreign), in_quotes(twin)),
        foreign);
}

void read_zhaw(const Text& text, const LoadOptions& options, Draft& draft) {
    draft.layout.rules.touch = Touch::bresenham;
    const Body body = find_body(text);
    read_preamble(text, body.preamble, draft);
    const std::string_view rows = without_note(body.lines);
    if (rows.size() < body.lines.size()) {
        draft.report({"skipped-line", Severity::note, "the text from here on is skipped as a note",
                      std::nullopt, text.line_of(body.lines.substr(rows.size()))});
    }
    const Legend legend = Legend("wall=#,road=space").with_arrows().with_others({.is_start = true});
    read_spaced_rows(text, filled_rows(rows), legend, draft);

    const auto mark = find_car(rows, [](char32_t c) { return is_one_of(c, "SF123456789"); });
    if (mark.empty() || options.format) return;
    const std::string_view foreign = find_car(rows, is_foreign);
    draft.report({"doubtful-format", Severity::warning,
                  foreign.empty()
                      ? "this is read as a ZHAW track, in which the digits are cars; if they are "
                        "checkpoints, choose the format"
                      : fmt::format("this is read as a ZHAW track, in which {} and {} are both "
                                    "cars; if it is a grid, mend this character",
                                    in_quotes(mark), in_quotes(foreign)),
                  std::nullopt, text.place_of(foreign.empty() ? mark : foreign),
                  foreign.empty() ? Cures{{"format", "grid"}} : Cures{}});
}

}  // namespace racetrack
