// The maps of the online game Karopapier: rows of letters, and no header.
#include "solver/io/formats/rows.hpp"

namespace racetrack {
namespace {

constexpr Legend karopapier_legend{"XYZTVWLGNPxyztvwlgnp",
                                   "Oo",
                                   "Ss",
                                   "Ff",
                                   "use O for road, X Y Z T V W L G N or P for wall, S for a "
                                   "start, F for the finish, 1 to 9 for checkpoints",
                                   true};

std::int64_t count_cells(std::string_view text) {
    return count_any(text, karopapier_legend.wall) + count_any(text, "OSFosf123456789.");
}

/// Rows are letters too, and one with a typo must not be dropped for a title. A title has a space,
/// several characters that are no cells, or the shape of a name, as "Loop" has and "Xoox" has not.
bool is_row(std::string_view line) {
    const bool is_name = line.size() > 2 && line.front() >= 'A' && line.front() <= 'Z' &&
                         std::ranges::all_of(line.substr(1), [](char c) { return c >= 'a'; }) &&
                         count_any(line, "XOSFxosf") < std::ssize(line);
    const std::int64_t strangers = std::ssize(line) - count_cells(line);
    const bool has_many = strangers > 1 && strangers * 4 > std::ssize(line);
    return !is_name && !has_many && line.find_first_of(" :") == std::string_view::npos;
}

/// The first of `lines`, if it alone has another length. The game's maps are rectangles.
std::optional<std::string_view> odd_first_line(std::string_view lines) {
    const std::string_view first = trim(take_filled_line(lines));
    std::size_t width = 0;
    int rows = 0;
    while (!lines.empty()) {
        const std::string_view row = trim(take_line(lines));
        if (row.find_first_not_of("=-") == std::string_view::npos) continue;
        if (row.size() == first.size() || (rows > 0 && row.size() != width)) return std::nullopt;
        width = row.size();
        ++rows;
    }
    return rows >= 2 ? std::optional(first) : std::nullopt;
}

/// A title such as "LOOP" is made of cells, and only its length gives it away.
Body find_rows(const Text& text, Draft& draft) {
    const Body body = find_body(text, is_row);
    const auto odd = odd_first_line(body.lines);
    if (!odd) return body;
    const bool is_title = count_any(*odd, "XOSFxosf") < std::ssize(*odd) && is_preamble(*odd);
    draft.report({"doubtful-title", Severity::warning,
                  is_title ? "this line is read as a title, since the rows below have another "
                             "length; if it is a row, make it as long as they are"
                           : "this line is read as a row, though the others have another length; "
                             "for a title, begin it with \"name:\"",
                  std::nullopt, text.line_of(*odd)});
    if (!is_title) return body;
    return find_body(
        text, [&](std::string_view line) { return line.data() != odd->data() && is_row(line); });
}

}  // namespace

bool looks_like_karopapier(const Text& text) {
    const std::string_view rows = find_body(text, is_row).lines;
    const auto has = [&](char letter) { return rows.find(letter) != std::string_view::npos; };
    // With dots, small letters are likelier to be typos in a native grid.
    if (has('#') || count_any(rows, has('.') ? "OXP" : "OXPoxp") == 0 ||
        count_cells(rows) * 4 <= (std::ssize(rows) - count_any(rows, " \t\n")) * 3) {
        return false;
    }
    if (!has('.') || has('P') || (has('O') && has('X'))) return true;
    fail_as_ambiguous(
        text, "karopapier",
        "this letter is no cell of a grid, and the dots would make a Karopapier night "
        "map, whose hidden cells cannot be solved",
        rows.substr(rows.find_first_of("OX")));
}

void read_karopapier(const Text& text, Draft& draft) {
    draft.layout.rules = {.touch = Touch::interior,
                          .finish = Finish::clean,
                          .checkpoints = CheckpointOrder::any,
                          .standstill = false};
    const Body body = find_rows(text, draft);
    read_preamble(text, body.preamble, draft);
    if (const std::size_t dot = body.lines.find('.'); dot != std::string_view::npos) {
        text.fail("night-map",
                  "this is a Karopapier night map: each dot hides a cell that may be road or "
                  "wall, so it cannot be solved; give the map with its cells uncovered",
                  text.place_of(body.lines.substr(dot)));
    }
    read_rows(text, filled_rows(body.lines), karopapier_legend, draft);
}

}  // namespace racetrack
