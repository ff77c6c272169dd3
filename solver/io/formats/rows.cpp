#include "solver/io/formats/rows.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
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
class Painter {
public:
    Painter(const Legend& legend, Grid& grid, Draft& draft)
        : legend_(legend), grid_(grid), draft_(draft) {
        for (char32_t c = 0; c < ascii_.size(); ++c) {
            const Mark& mark = ascii_[c] = legend.mark_of(c);
            is_plain_[c] =
                mark.is_known && !mark.is_padding && !mark.is_start && mark.heading == Vec{};
        }
    }

    void paint_row(std::string_view row, int y, int road_width) {
        bool has_begun = false;
        Vec node{0, y};
        for (; !row.empty(); ++node.x) {
            char32_t character = static_cast<unsigned char>(row.front());
            if (character < ascii_.size() && is_plain_[character]) {
                grid_.set(node, ascii_[character].cell);
                row.remove_prefix(1);
                has_begun = true;
                continue;
            }
            if (character < ascii_.size()) {
                row.remove_prefix(1);
            } else {
                character = take_character(row);
            }
            const Mark mark =
                character < ascii_.size() ? ascii_[character] : legend_.mark_of(character);
            if (mark.is_padding && !has_begun) continue;
            has_begun = true;
            grid_.set(node, mark.cell);
            if (mark.is_start) draft_.layout.starts.push_back(node);
            if (mark.heading != Vec{}) extend_line(node, mark.heading);
            if (!mark.is_known && !is_flooded_) report_unknown(node, character);
        }
        for (; node.x < road_width; ++node.x) grid_.set(node, Cell::road);
    }

    void finish() {
        if (!run_.empty()) draft_.layout.finish_line = line_through_cells(run_, heading_);
    }

private:
    void report(std::string code, std::string message, Vec node) {
        draft_.report({std::move(code), Severity::error, std::move(message), to_point(node),
                       draft_.locate(node)});
    }

    void report_unknown(Vec node, char32_t character) {
        report("unknown-character",
               fmt::format("{} is no cell of a {}; {}", name_of(character),
                           draft_.format == "grid" ? "grid" : draft_.format + " track",
                           legend_.summary),
               node);
        is_flooded_ = draft_.is_flooded_with("unknown-character");
    }

    void extend_line(Vec node, Vec heading) {
        const Vec along{std::abs(heading.y), std::abs(heading.x)};
        if (run_.empty() || (heading == heading_ && node == run_.max + along)) {
            heading_ = heading;
            run_.include(node);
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
    std::array<bool, 0x80> is_plain_;  ///< Nothing but a cell, as nearly all are.
    Box run_;
    Vec heading_;
    bool has_stray_arrow_ = false;
    bool is_flooded_ = false;
};

}  // namespace

std::int64_t count_characters(std::string_view row) {
    return std::ranges::count_if(row, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::vector<std::int64_t> whole_numbers(std::string_view line) {
    constexpr std::size_t longest_line = 200;
    std::vector<std::int64_t> numbers;
    line = trim(line);
    while (!line.empty() && line.size() <= longest_line) {
        std::int64_t number = 0;
        const auto [end, fault] = std::from_chars(line.data(), line.data() + line.size(), number);
        if (fault != std::errc{} || number < 0) return {};
        numbers.push_back(number);
        line.remove_prefix(end - line.data());
        line.remove_prefix(std::min(line.find_first_not_of(" \t,"), line.size()));
    }
    return numbers;
}

void drop_shared_indentation(std::vector<std::string_view>& rows) {
    std::string_view shared = rows.front().substr(0, rows.front().find_first_not_of(" \t"));
    for (const std::string_view row : rows) {
        shared = shared.substr(0, std::ranges::mismatch(shared, row).in1 - shared.begin());
    }
    for (std::string_view& row : rows) row.remove_prefix(shared.size());
}

void report_tabs(const Text& text, const std::vector<std::string_view>& rows, Draft& draft) {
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

void read_rows(const Text& text, std::vector<std::string_view> rows, const Legend& legend,
               Draft& draft, int road_width) {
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

    const auto shared = std::make_shared<const std::vector<std::string_view>>(std::move(rows));
    draft.place_of = [text, shared](Vec node) -> std::optional<SourcePlace> {
        if (node.x < 0 || node.y < 0 || node.y >= std::ssize(*shared)) return std::nullopt;
        std::string_view rest = (*shared)[node.y];
        for (int x = 0; x < node.x && !rest.empty(); ++x) take_character(rest);
        return rest.empty() ? text.line_of((*shared)[node.y]) : text.place_of(rest);
    };

    Grid& grid = draft.layout.shape.emplace<Grid>(width, height);
    Painter painter(legend, grid, draft);
    for (int y = 0; y < height; ++y) painter.paint_row((*shared)[y], y, road_width);
    painter.finish();
}

Line line_through_cells(const Box& run, Vec heading) {
    const Point half{std::abs(heading.y) * units_per_square / 2,
                     std::abs(heading.x) * units_per_square / 2};
    return *Line::facing(to_point(run.min) - half, to_point(run.max) + half, to_point(heading));
}

}  // namespace racetrack
