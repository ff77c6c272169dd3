#include "solver/io/formats/rows.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

std::string name_of(char32_t character) {
    std::string text;
    append_character(text, character);
    std::string code = fmt::format("U+{:04X}", static_cast<std::uint32_t>(character));
    if (printable(text) != text) return code;
    return character < 0x80 ? fmt::format("'{}'", text) : fmt::format("'{}' ({})", text, code);
}

/// Puts the marks on the draft's layout, in reading order.
class CellReader {
public:
    CellReader(const Legend& legend, Grid& grid, Draft& draft)
        : legend_(legend), grid_(grid), draft_(draft) {
        for (char32_t c = 0; c < ascii_.size(); ++c) {
            const Mark& mark = ascii_[c] = legend.mark_of(c);
            is_plain_[c] = mark.is_known && !mark.is_start && mark.heading == Vec{};
        }
    }

    void read_row(std::string_view row, int y, int road_width) {
        Vec node{static_cast<int>(take_any(row, legend_.padding).size()), y};
        for (; !row.empty(); ++node.x) {
            if (const auto byte = static_cast<unsigned char>(row.front()); is_plain_[byte]) {
                grid_.set(node, ascii_[byte].cell);
                row.remove_prefix(1);
                continue;
            }
            const char32_t character = take_character(row);
            const Mark& mark = character < ascii_.size() ? ascii_[character] : legend_.other;
            grid_.set(node, mark.cell);
            if (mark.is_start) draft_.layout.starts.push_back(node);
            if (mark.heading != Vec{}) extend_line(node, mark.heading);
            if (!mark.is_known && !is_flooded_) report_unknown(node, character);
        }
        for (; node.x < road_width; ++node.x) grid_.set(node, Cell::road);
    }

private:
    void report(std::string code, std::string message, Vec node) {
        draft_.report({std::move(code), Severity::error, std::move(message), to_point(node),
                       draft_.place_of(node)});
    }

    void report_unknown(Vec node, char32_t character) {
        const std::string kind = draft_.format == "grid" ? "grid" : draft_.format + " track";
        report("unknown-character",
               fmt::format("{} is no cell of a {}; {}", name_of(character), kind, legend_.summary),
               node);
        is_flooded_ = draft_.is_flooded_with("unknown-character");
    }

    void extend_line(Vec node, Vec heading) {
        const Vec along{std::abs(heading.y), std::abs(heading.x)};
        if (run_.empty() || (heading == heading_ && node == run_.max + along)) {
            heading_ = heading;
            run_.include(node);
            draft_.layout.finish_line = line_through_cells(run_, heading_);
        } else if (!std::exchange(has_stray_arrow_, true)) {
            report("crooked-line", stray_arrow_message(node, heading), node);
        }
    }

    std::string stray_arrow_message(Vec node, Vec heading) const {
        if (!run_.grown(1).contains(node)) {
            return fmt::format("a second finish line, apart from that at {}; keep one unbroken run",
                               to_string(run_.min));
        }
        if (heading != heading_) return "the finish line's arrows disagree; point them all one way";
        return fmt::format(
            "the finish line must run straight across its arrows; put them in one {}",
            heading.x != 0 ? "column" : "row");
    }

    const Legend& legend_;
    Grid& grid_;
    Draft& draft_;
    std::array<Mark, 0x80> ascii_;
    std::array<bool, 0x100> is_plain_{};  ///< Nothing but a cell, as nearly all are.
    Box run_;
    Vec heading_;
    bool has_stray_arrow_ = false;
    bool is_flooded_ = false;
};

void report_tabs(const Text& text, const Rows& rows, Draft& draft) {
    for (const std::string_view row : rows) {
        const std::size_t tab = row.find('\t');
        if (tab == std::string_view::npos) continue;
        // The columns are in doubt, so nothing more can be checked.
        draft.give_up("tab-in-grid",
                      "a tab could stand for any number of cells; replace it with spaces or dots",
                      text.place_of(row.substr(tab)));
        if (draft.is_flooded_with("tab-in-grid")) return;
    }
}

/// Blank lines are rows of road if the header's height needs them, and else just spacing.
Rows rows_with_spaces(const SizedRows& sized) {
    Rows rows;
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

Mark Legend::mark_of(char32_t character) const {
    if (is_one_of(character, wall)) return {.cell = Cell::wall};
    if (is_one_of(character, road)) return {};
    if (is_one_of(character, start)) return {.is_start = true};
    if (is_one_of(character, finish)) return {.cell = Cell::finish};
    if (has_checkpoints && character >= '1' && character <= '9') {
        return {.cell = checkpoint_cell(static_cast<int>(character - '0'))};
    }
    const auto is = [&](char32_t arrow) { return has_arrows && character == arrow ? 1 : 0; };
    const Vec heading{is('>') - is('<'), is('v') - is('^')};
    return heading != Vec{} ? Mark{.heading = heading} : other;
}

void read_rows(const Text& text, Rows rows, const Legend& legend, Draft& draft, int road_width) {
    if (&legend != &native_legend) draft.legend = legend.summary;
    if (rows.empty()) {
        draft.give_up("no-grid", fmt::format("the file has no rows of cells; {}", legend.summary));
    }
    report_tabs(text, rows, draft);
    if (!draft.readable) return;

    std::int64_t width = road_width;
    std::int64_t height = 0;
    for (const std::string_view row : rows) {
        width = std::max(width, count_characters(row));
        ++height;
        if (std::max(width, height) > limits::coordinate || width * height > limits::cells) {
            draft.give_up("too-large",
                          fmt::format("here the grid reaches {} by {} cells; the limits are {} a "
                                      "side and {} in all; crop the track, or draw it smaller",
                                      width, height, limits::coordinate, limits::cells),
                          text.line_of(row));
            return;
        }
    }

    const auto shared = std::make_shared<const Rows>(std::move(rows));
    draft.place_of = [text, shared](Vec node) -> std::optional<SourcePlace> {
        if (node.x < 0 || node.y < 0 || node.y >= std::ssize(*shared)) return std::nullopt;
        std::string_view rest = (*shared)[node.y];
        take_characters(rest, node.x);
        return rest.empty() ? text.line_of((*shared)[node.y]) : text.place_of(rest);
    };

    Grid& grid = draft.layout.shape.emplace<Grid>(width, height);
    CellReader cells(legend, grid, draft);
    for (int y = 0; y < height; ++y) cells.read_row((*shared)[y], y, road_width);
}

void read_spaced_rows(const Text& text, Rows rows, const Legend& legend, Draft& draft) {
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
    read_rows(text, std::move(rows), legend, draft, static_cast<int>(width));
}

void read_sized_rows(const Text& text, const Body& body, const std::optional<SizedRows>& sized,
                     std::string_view form, Draft& draft) {
    if (!sized) {
        text.fail("bad-header", fmt::format("a {} track begins with {}", draft.format, form),
                  text.line_of(trim(body.lines)));
    }
    read_preamble(text, body.preamble, draft);
    const auto& [width, height, header, lines, legend] = *sized;
    if (std::max(width, height) > limits::coordinate || width * height > limits::cells) {
        text.fail("too-large",
                  fmt::format("the header states {} by {} cells; the limits are {} a side and "
                              "{} in all",
                              width, height, limits::coordinate, limits::cells),
                  text.line_of(header));
    }
    const bool has_spaces = legend->mark_of(' ').is_known;
    auto rows = has_spaces ? rows_with_spaces(*sized) : filled_rows(lines);
    report_tabs(text, rows, draft);
    if (!draft.readable) return;

    if (std::ssize(rows) != height) {
        const bool is_short = std::ssize(rows) < height;
        draft.give_up(
            "wrong-size",
            fmt::format("the header states a height of {}, but the rows number {}; {}", height,
                        rows.size(), is_short ? "was the file cut off?" : "mend one or the other"),
            text.line_of(is_short ? header : rows[height]));
    }
    for (const std::string_view row : rows) {
        const std::int64_t length = count_characters(row);
        if (length == width || (has_spaces && length < width)) continue;
        draft.give_up("wrong-size",
                      fmt::format("the header states a width of {}, but this row's is {}; mend "
                                  "one or the other",
                                  width, length),
                      text.line_of(row));
        if (draft.is_flooded_with("wrong-size")) break;
    }
    if (!draft.readable) return;
    read_rows(text, std::move(rows), *legend, draft, static_cast<int>(width));
}

void note_slipping(const Text& text, std::string_view place, std::string_view cause, Draft& draft) {
    draft.report({"slip-ignored", Severity::note,
                  fmt::format("the track is solved without slipping, which {} describes", cause),
                  std::nullopt, text.place_of(place)});
}

Line line_through_cells(const Box& run, Vec heading) {
    const Point half{std::abs(heading.y) * units_per_square / 2,
                     std::abs(heading.x) * units_per_square / 2};
    return *Line::facing(to_point(run.min) - half, to_point(run.max) + half, to_point(heading));
}

}  // namespace racetrack
