// The maps of the online game Karopapier: rows of letters, and no header.
#include "solver/io/formats/rows.hpp"
#include "solver/io/legend/grids.hpp"

namespace racetrack {
namespace {

constexpr std::string_view karopapier_roles =
    "wall=X+Y+Z+T+V+W+L+G+N+P,road=O,start=S,finish=F,checkpoint=1+2+3+4+5+6+7+8+9";

std::int64_t count_cells(std::string_view text) {
    return count_any(text, "XYZTVWLGNPOSFxyztvwlgnposf123456789.");
}

/// The game's maps lie in a field of wall. Other programs use O for that.
void doubt_open_border(const Text& text, const Rows& rows, Draft& draft) {
    std::string border = lower_case(rows.front()) + lower_case(rows.back());
    for (const std::string_view row : rows)
        border += lower_case(std::string{row.front(), row.back()});
    const auto is_rarer = [&](char wall) {
        return std::ranges::count(border, wall) < std::ranges::count(border, 'o');
    };
    if (!std::ranges::all_of(std::string_view("xyztvwlgnp"), is_rarer)) return;
    const Cure legend = offer_legend(text_grid(text, std::nullopt).census(), {}, draft);
    const auto count_in_rows = [&](std::string_view letters) {
        return count_any({rows.front().begin(), rows.back().end()}, letters);
    };
    // Its usual wall is X. Without that, a closed ring of O around other letters is likelier a
    // wall.
    if (count_any(border, "osf") == std::ssize(border) && count_in_rows("Xx") == 0 &&
        count_in_rows("TtGg") > 0) {
        return draft.give_up("ambiguous-format",
                             "O could be road, as on a Karopapier map, or the wall around the "
                             "other letters; give a legend, or choose the format",
                             std::nullopt, {legend, {"format", "karopapier"}});
    }
    draft.report({"doubtful-format",
                  Severity::warning,
                  "this is read as a Karopapier map, in which O is road, though O is the commonest "
                  "letter on its border; if O is wall, give a legend",
                  std::nullopt,
                  std::nullopt,
                  {legend}});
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

void read_karopapier(const Text& text, const LoadOptions& options, Draft& draft) {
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
    const Rows rows = filled_rows(body.lines);
    read_rows(text, rows, Legend(karopapier_roles).in_either_case(), draft);
    if (!draft.has_errors() && !options.format) doubt_open_border(text, rows, draft);
}

}  // namespace racetrack
