// The native grid format: `key: value` lines, then a character a cell.
#include <array>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

/// Whether there is a space between every two characters, also between walls.
bool is_spaced_out(const Rows& rows) {
    const auto is_spaced = [](std::string_view row) {
        for (std::size_t x = 0; x < row.size(); ++x) {
            if ((row[x] == ' ') != (x % 2 == 1)) return false;
        }
        return true;
    };
    const auto has_wall = [](std::string_view row) {
        return row.find("# # #") != std::string_view::npos;
    };
    return rows.size() > 2 && std::ranges::all_of(rows, is_spaced) &&
           std::ranges::any_of(rows, has_wall);
}

/// Whether digits stand where the outer wall would.
bool is_walled_by_digits(const Rows& rows, const Grid& grid) {
    const auto has_wall = [](std::string_view row) {
        return row.find('#') != std::string_view::npos;
    };
    if (grid.width() < 5 || grid.height() < 5 || std::ranges::any_of(rows, has_wall)) return false;
    int digits = 0;
    const auto count = [&](Vec node) { digits += checkpoint_number(grid.at(node)) > 0 ? 1 : 0; };
    for (int x = 0; x < grid.width(); ++x) {
        for (const int y : {0, grid.height() - 1}) count({x, y});
    }
    for (int y = 1; y + 1 < grid.height(); ++y) {
        for (const int x : {0, grid.width() - 1}) count({x, y});
    }
    return digits > grid.width() + grid.height();
}

/// Other programs give our characters other meanings.
void doubt_cells(const Text& text, const Rows& rows, Draft& draft) {
    const Grid& grid = *draft.layout.grid();
    const auto is_even = [&](std::string_view row) {
        return std::ssize(row) == grid.width() && row.find(' ') == std::string_view::npos;
    };
    if (is_spaced_out(rows) || is_walled_by_digits(rows, grid))
        return draft.give_up("needs-legend", "the characters seem to have meanings of their own");
    if (std::ranges::all_of(rows, is_even)) return;
    for (const int y : {0, grid.height() - 1}) {
        for (Vec node{0, y}; node.x < grid.width(); ++node.x) {
            if (checkpoint_number(grid.at(node)) == 0) continue;
            bool is_walled_in = draft.layout.rules.touch != Touch::landing;
            for_each_node(Box{node, node}.grown(1), [&](Vec near) {
                const bool is_corner = near.x != node.x && near.y != node.y;
                if (is_corner && draft.layout.rules.touch == Touch::closed) return;
                is_walled_in &= grid.at(near) == Cell::wall || checkpoint_number(grid.at(near)) > 0;
            });
            const bool is_lone = count_any(text.all(), rows[y].substr(node.x, 1)) <= 2;
            if (!is_walled_in || !is_lone || rows[y].find("##") == std::string_view::npos) break;
            return draft.report_error(
                "stray-digit",
                "this digit would be a checkpoint inside the wall; replace it "
                "with #, or give it a role",
                draft.place_of(node));
        }
    }
}

}  // namespace

bool looks_like_grid(const Text& text) {
    std::string_view rows = text.all();
    for (std::string_view rest = rows; !rest.empty() && is_preamble(trim(take_line(rest)));) {
        rows = rest;
    }
    std::array<bool, 256> is_used{};
    for (const unsigned char c : rows) is_used[c] = true;
    for (char32_t c = 0; c < is_used.size(); ++c) {
        if (is_used[c] && c != '\n' && c != '\t' && !native_legend().has(c)) return false;
    }
    return std::ranges::any_of(std::string_view("Ff><^vV"),
                               [&](unsigned char c) { return is_used[c]; });
}

void read_grid(const Text& text, Draft& draft) {
    Rows rows;
    for (std::string_view rest = read_native_header(text, draft);
         !rest.empty() && std::ssize(rows) <= limits::coordinate;) {
        const std::string_view line = trim_end(take_line(rest));
        if (line.empty()) continue;
        const bool is_text = line.find_first_of("#.") > line.find(':') || is_prose(line);
        if (rows.empty() || !is_text) {
            rows.push_back(line);
        } else if (draft.is_flooded_with("misplaced-text")) {
            draft.readable = false;
            return;
        } else {
            draft.report_error(
                "misplaced-text",
                "this looks like text, not a row; names and options go above the grid",
                text.place_of(trim(line)));
        }
    }
    drop_shared_indentation(rows);
    if (may_begin_with_size(rows)) {
        draft.report({"doubtful-format", Severity::warning,
                      "these numbers are read as checkpoints, though they match the size of the "
                      "rows below; if they are a header, delete it",
                      std::nullopt, text.line_of(rows.front())});
    }
    read_rows(text, rows, native_legend(), draft);
    if (!draft.has_errors()) doubt_cells(text, rows, draft);
}

}  // namespace racetrack
