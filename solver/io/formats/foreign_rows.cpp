#include "solver/io/formats/foreign_rows.hpp"

#include <fmt/core.h>

#include <array>

#include "solver/io/formats/grid.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

/// Blank lines are rows of road if the header's height needs them, and else just spacing.
std::vector<std::string_view> rows_with_spaces(const SizedRows& sized) {
    std::vector<std::string_view> rows;
    std::int64_t filled = 0;
    for (std::string_view rest = sized.lines;
         !rest.empty() && std::ssize(rows) <= std::int64_t{3} * limits::coordinate;) {
        rows.push_back(trim_end(take_line(rest)));
        filled += rows.back().empty() ? 0 : 1;
    }
    while (std::ssize(rows) > sized.height && rows.back().empty()) rows.pop_back();
    if (filled >= sized.height || std::ssize(rows) > sized.height) {
        std::erase(rows, std::string_view());
    }

    // Only the header can tell indentation from road.
    const std::string_view indentation = indentation_of(sized.header);
    const auto is_indented = [&](auto row) { return row.empty() || row.starts_with(indentation); };
    if (std::ranges::all_of(rows, is_indented)) {
        for (auto& row : rows) row.remove_prefix(std::min(indentation.size(), row.size()));
    }
    return rows;
}

}  // namespace

bool is_one_of(char32_t character, std::string_view characters) {
    return character < 0x80 &&
           characters.find(static_cast<char>(character)) != std::string_view::npos;
}

Mark mark_among(char32_t character, const Alphabet& alphabet) {
    if (is_one_of(character, alphabet.wall)) return {.cell = Cell::wall};
    if (is_one_of(character, alphabet.start)) return {.is_start = true};
    if (is_one_of(character, alphabet.finish)) return {.cell = Cell::finish};
    return {.is_known = is_one_of(character, alphabet.road)};
}

Body find_body(const Text& text, const std::function<bool(std::string_view)>& begins_body) {
    std::string_view lines = text.all();
    for (int count = 0; count < limits::header_lines && !lines.empty(); ++count) {
        std::string_view rest = lines;
        const std::string_view line = trim(take_filled_line(rest));
        if (line.empty() || (begins_body && begins_body(line)) || !is_preamble(line)) break;
        lines = rest;
    }
    return {text.all().substr(0, text.all().size() - lines.size()), lines};
}

std::string_view take_filled_line(std::string_view& rest) {
    std::string_view line = take_line(rest);
    while (trim(line).empty() && !rest.empty()) line = take_line(rest);
    return line;
}

std::string_view indentation_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::int64_t count_any(std::string_view text, std::string_view characters) {
    std::array<bool, 0x100> is_wanted{};
    for (const unsigned char c : characters) is_wanted[c] = true;
    return std::ranges::count_if(text, [&](unsigned char c) { return is_wanted[c]; });
}

std::vector<std::string_view> filled_rows(std::string_view lines) {
    std::vector<std::string_view> rows;
    while (!lines.empty() && std::ssize(rows) <= limits::coordinate) {
        const std::string_view row = trim_end(take_line(lines));
        if (!row.empty()) rows.push_back(row);
    }
    if (!rows.empty()) drop_shared_indentation(rows);
    return rows;
}

void read_foreign_rows(const Text& text, std::vector<std::string_view> rows, const Legend& legend,
                       Draft& draft, int road_width) {
    draft.legend = legend.summary;
    if (rows.empty()) {
        draft.give_up("no-grid", fmt::format("the file has no rows of cells; {}", legend.summary));
    }
    report_tabs(text, rows, draft);
    if (draft.readable) read_rows(text, std::move(rows), legend, draft, road_width);
}

void read_spaced_rows(const Text& text, std::vector<std::string_view> rows, const Legend& legend,
                      Draft& draft) {
    // Trailing spaces are a column of road only if they make every row equally long, and some
    // row is open at that side.
    bool are_even = true;
    bool is_open = false;
    std::int64_t width = 0;
    const std::int64_t full_width = rows.empty() ? 0 : count_characters(rows.front());
    for (std::string_view& row : rows) {
        are_even = are_even && count_characters(row) == full_width;
        row = trim_end(row);
        is_open = is_open || row.empty() ||
                  legend.mark_of(static_cast<unsigned char>(row.back())).cell != Cell::wall ||
                  (width > 0 && count_characters(row) != width);
        width = std::max(width, count_characters(row));
    }
    if (are_even && is_open) width = full_width;
    read_foreign_rows(text, std::move(rows), legend, draft, static_cast<int>(width));
}

void read_sized_rows(const Text& text, const SizedRows& sized, const Legend& legend, Draft& draft) {
    if (std::max(sized.width, sized.height) > limits::coordinate ||
        sized.width * sized.height > limits::cells) {
        draft.give_up("too-large",
                      fmt::format("the header states {} by {} cells; the limits are {} a side and "
                                  "{} in all",
                                  sized.width, sized.height, limits::coordinate, limits::cells),
                      text.line_of(sized.header));
        return;
    }
    const bool has_spaces = legend.mark_of(' ').is_known;
    auto rows = has_spaces ? rows_with_spaces(sized) : filled_rows(sized.lines);
    report_tabs(text, rows, draft);
    if (!draft.readable) return;

    if (std::ssize(rows) != sized.height) {
        const bool is_short = std::ssize(rows) < sized.height;
        draft.give_up("wrong-size",
                      fmt::format("the header states a height of {}, but the rows number {}; {}",
                                  sized.height, rows.size(),
                                  is_short ? "was the file cut off?" : "mend one or the other"),
                      text.line_of(is_short ? sized.header : rows[sized.height]));
    }
    for (const std::string_view row : rows) {
        const std::int64_t width = count_characters(row);
        if (width == sized.width || (has_spaces && width < sized.width)) continue;
        draft.give_up("wrong-size",
                      fmt::format("the header states a width of {}, but this row's is {}; mend "
                                  "one or the other",
                                  sized.width, width),
                      text.line_of(row));
        if (draft.is_flooded_with("wrong-size")) break;
    }
    if (!draft.readable) return;
    read_foreign_rows(text, std::move(rows), legend, draft, static_cast<int>(sized.width));
}

void report_header(const Text& text, std::string_view line, std::string_view form, Draft& draft) {
    draft.give_up("bad-header", fmt::format("a {} track begins with {}", draft.format, form),
                  text.line_of(line));
}

void note_slipping(const Text& text, std::string_view place, std::string_view cause, Draft& draft) {
    draft.report({"slip-ignored", Severity::note,
                  fmt::format("the track is solved without slipping, which {} describes", cause),
                  std::nullopt, text.place_of(place)});
}

}  // namespace racetrack
