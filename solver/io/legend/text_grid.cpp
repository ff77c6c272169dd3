// Finding the rows of a grid in a text whose format nobody has described.
#include <fmt/core.h>

#include <map>
#include <memory>
#include <set>
#include <span>

#include "solver/io/formats/rows.hpp"
#include "solver/io/legend/grids.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

/// The separator of rows that have a character a cell.
constexpr char no_separator = 0;
constexpr std::string_view cell_separators = "\t;, ";
/// A choice of layout looks no further into a line.
constexpr std::size_t sampled_bytes = 2000;

/// Views into `line`. Between commas or the like, an empty cell stands for a space.
Rows cells_of(std::string_view line, char separator) {
    Rows cells;
    if (separator == no_separator) {
        while (!line.empty()) cells.push_back(take_characters(line, 1));
        return cells;
    }
    // A row of a program's array: [0, 1, 1],
    if (const std::string_view bare = trim(line); bare.find_first_of("[{(") == 0) {
        line = bare.substr(0, bare.find_last_not_of("]}),; ") + 1);
        take_any(line, "[{( ");
    }
    cells = take_csv_row(line, separator).fields;
    if (separator == ' ') std::erase(cells, std::string_view());
    return cells;
}

std::string_view as_symbol(std::string_view cell) {
    return cell.empty() ? " " : cell;
}

/// The names of the first cells of a line. Blanks around it, or a last separator, are no cells.
std::vector<std::string> names_in(std::string_view line, char separator) {
    Rows cells = cells_of(trim(take_characters(line, sampled_bytes)), separator);
    if (!cells.empty() && (cells.back().empty() || !line.empty())) cells.pop_back();
    std::vector<std::string> names;
    for (const std::string_view cell : cells) names.push_back(symbol_name(as_symbol(cell)));
    return names;
}

/// Up to 200 lines, spread over all.
Rows sample_of(const Rows& lines) {
    Rows sample;
    for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / 200) {
        if (!trim(lines[i]).empty()) sample.push_back(lines[i]);
    }
    return sample;
}

/// A road of spaces splits rows too, but into runs of wall, and by gaps of any width.
bool is_spaced_by_road(std::string_view line, const Rows& cells) {
    const auto is_run = [](std::string_view cell) {
        return cell.size() > 1 && cell.find_first_not_of(cell[0]) == std::string_view::npos;
    };
    const auto is_character = [](std::string_view cell) { return cell.size() == 1; };
    return count_any(line, "0123456789") == 0 &&
           (std::ranges::any_of(cells, is_run) ||
            (std::ranges::all_of(cells, is_character) &&
             trim(line).find("  ") != std::string_view::npos));
}

/// The separator that cuts most of the text into rows of equally many cells.
char separator_by_shape(const Rows& sample) {
    for (const char separator : cell_separators) {
        std::map<std::size_t, std::size_t> bytes_by_cells;
        std::size_t bytes = 0;
        for (const std::string_view line : sample) {
            bytes += line.size();
            if (line.size() > std::size_t{32} * limits::coordinate) continue;
            const Rows cells = cells_of(line, separator);
            if (cells.size() > 2 && !(separator == ' ' && is_spaced_by_road(line, cells)))
                bytes_by_cells[cells.size()] += line.size();
        }
        for (const auto& [cells, held] : bytes_by_cells) {
            if (sample.size() > 1 && held * 3 > bytes * 2) return separator;
        }
    }
    return no_separator;
}

/// The separator under which the legend explains most lines.
char separator_by_legend(const Rows& sample, const Legend& legend) {
    const auto is_known = [&](const std::string& name) { return legend.mark_of(name).has_value(); };
    const auto explained = [&](char separator) {
        return std::ranges::count_if(sample, [&](std::string_view line) {
            const auto names = names_in(line, separator);
            return names.size() > 1 && std::ranges::all_of(names, is_known);
        });
    };
    std::pair best{explained(no_separator), no_separator};
    for (const char separator : cell_separators) {
        if (const auto lines = explained(separator); lines > best.first) best = {lines, separator};
    }
    return best.first > 0 ? best.second : separator_by_shape(sample);
}

/// Tells the lines above and below a grid from its first and last rows, faulty ones included.
class Margins {
public:
    Margins(const Rows& sample, char separator, const std::optional<Legend>& legend)
        : separator_(separator) {
        std::map<std::size_t, std::size_t> cells_by_length;
        for (const std::string_view line : sample) {
            const std::size_t length = names_in(line, separator).size();
            const std::size_t cells = cells_by_length[length] += length;
            if (cells > cells_by_length[usual_length_]) usual_length_ = length;
        }
        for (const std::string_view line : sample) {
            const auto names = names_in(line, separator);
            if (!legend && names.size() == usual_length_) known_.insert(names.begin(), names.end());
        }
        if (!legend) return;
        for (const auto& [name, mark] : legend->entries()) known_.insert(name);
    }

    bool is_row(std::string_view line, std::int64_t lines) const {
        const auto names = names_in(line, separator_);
        std::multiset<std::string> unknown(names.begin(), names.end());
        std::erase_if(unknown, [&](const std::string& name) { return known_.contains(name); });
        const std::size_t kinds = std::set(unknown.begin(), unknown.end()).size();
        if (names.size() == usual_length_) {
            const bool is_rule = trim(line).find_first_not_of("=-") == std::string_view::npos;
            return kinds == 0 || (!is_rule && (kinds <= 3 || !is_preamble(trim(line))));
        }
        const auto numbers = whole_numbers(line);
        const auto is_size = [&](std::int64_t number) {
            return std::cmp_equal(number, usual_length_) || (number < lines && number >= lines - 3);
        };
        if (numbers.size() <= 3 && std::ranges::any_of(numbers, is_size)) return false;
        return kinds == 0 || (numbers.empty() && kinds <= 2 && unknown.size() * 2 < names.size());
    }

    /// A row with a remark behind it is no row, and yet no header.
    bool begins_as_row(std::string_view line) const {
        const auto names = names_in(line, separator_);
        const auto is_known = [&](const std::string& name) { return known_.contains(name); };
        return names.size() > usual_length_ &&
               std::ranges::all_of(std::span(names).first(usual_length_), is_known);
    }

private:
    char separator_;
    std::size_t usual_length_ = 0;
    std::set<std::string> known_;
};

/// Leaves the rows, and says what else there was.
void drop_margins(const Text& text, const Margins& margins, Rows& lines, SymbolGrid& grid) {
    const auto is_row = [&](auto line) { return margins.is_row(line, std::ssize(lines)); };
    const auto most = std::min<std::ptrdiff_t>(std::ssize(lines), limits::header_lines);
    const auto first = std::find_if(lines.begin(), lines.begin() + most, is_row);
    const auto last = std::find_if(lines.rbegin(), lines.rbegin() + most, is_row).base();
    if (first >= last) return;
    if (first != lines.begin() && margins.begins_as_row(first[-1])) {
        grid.findings.push_back({"skipped-line", Severity::warning,
                                 "the text up to here is skipped, though this line begins like a "
                                 "row; if it is one, delete what follows its cells",
                                 std::nullopt, text.line_of(first[-1])});
    } else if (first != lines.begin()) {
        grid.findings.push_back({"skipped-line", Severity::note,
                                 fmt::format("the header of {} above the grid is skipped",
                                             counted(first - lines.begin(), "line")),
                                 std::nullopt, text.line_of(lines.front())});
    }
    if (last != lines.end()) {
        grid.findings.push_back({"skipped-line", Severity::warning,
                                 "the text from here on is skipped: it is no row of the grid",
                                 std::nullopt, text.line_of(*last)});
    }
    lines = Rows(first, last);
}

/// A table's rows are equally long, so an odd one has lost a cell, or is something else.
void doubt_odd_row(const Text& text, const Rows& rows, SymbolGrid& grid) {
    std::map<std::size_t, int> rows_by_length;
    for (int y = 0; y < grid.height(); ++y) ++rows_by_length[grid.row(y).size()];
    for (const auto& [usual, count] : rows_by_length) {
        for (int y = 0; 2 * count > grid.height() && y < grid.height(); ++y) {
            if (grid.row(y).size() == usual) continue;
            return grid.findings.push_back(
                {"wrong-size", Severity::warning,
                 fmt::format("this row has {}, and most have {}; mend it, or delete it if it is "
                             "no part of the track",
                             counted(grid.row(y).size(), "cell"), usual),
                 std::nullopt, text.line_of(rows[y])});
        }
    }
}

Rows filled_lines(const Text& text, bool has_space) {
    Rows rows;
    // Tabs alone are a row of empty cells, if the first line that is filled has as many.
    std::string_view all = text.all();
    std::string_view filled;
    while (!all.empty() && trim(filled).empty()) filled = take_line(all);
    const bool is_table = count_any(trim(filled), "\t") > 0;
    const std::string empty_row(is_table ? count_any(filled, "\t") : 0, '\t');
    for (std::string_view rest = text.all();
         !rest.empty() && std::ssize(rows) <= limits::coordinate + limits::header_lines;) {
        const std::string_view line = take_line(rest);
        // Blanks are a row only where they could be one: as long as the row before or after.
        const bool is_blank_row =
            has_space && (line.size() == rest.find('\n') ||
                          (!rows.empty() && line.size() == rows.back().size()));
        if (!trim(line).empty() || (!line.empty() && (is_blank_row || line == empty_row)))
            rows.push_back(line);
    }
    return rows;
}

}  // namespace

SymbolGrid text_grid(const Text& text, const std::optional<Legend>& legend) {
    const bool has_space = legend && legend->has(' ');
    Rows rows = filled_lines(text, has_space);
    const Rows sample = sample_of(rows);
    const char separator =
        legend ? separator_by_legend(sample, *legend) : separator_by_shape(sample);
    SymbolGrid grid(text.file());
    grid.has_separators = separator != no_separator;
    drop_margins(text, Margins(sample, separator, legend), rows, grid);
    grid.gaps = rows_after_gaps(rows);

    // Without a legend, a space is a symbol only if one stands within a row.
    const auto holds_space = [&](std::string_view row) {
        return std::ranges::count(names_in(row, separator), "space") > 0;
    };
    const bool keeps_spaces =
        legend ? has_space : std::ranges::any_of(sample_of(rows), holds_space);
    if (!keeps_spaces && separator == no_separator) {
        for (std::string_view& row : rows) row = trim_end(row);
        drop_shared_indentation(rows);
    }
    if (separator == no_separator) {
        grid.place_of = places_of_characters(text, rows);
    } else {
        grid.place_of = [text, separator, shared = std::make_shared<const Rows>(rows)](Vec node) {
            if (node.y < 0 || node.y >= std::ssize(*shared)) return std::optional<SourcePlace>();
            const Rows cells = cells_of((*shared)[node.y], separator);
            return std::optional(node.x >= 0 && node.x < std::ssize(cells)
                                     ? text.place_of(cells[node.x])
                                     : text.line_of((*shared)[node.y]));
        };
    }
    for (const std::string_view row : rows) {
        grid.begin_row();
        if (separator == no_separator || count_any(row, {&separator, 1}) > 8 * limits::coordinate) {
            grid.add_characters(row);
            continue;
        }
        Rows cells = cells_of(row, separator);
        while (!keeps_spaces && !cells.empty() && cells.back().empty()) cells.pop_back();
        for (const std::string_view cell : cells) grid.add(grid.index_of(as_symbol(cell)));
    }
    // Where cells may be empty, the last ones are often left out.
    const bool has_empty_cells = std::ranges::count(grid.names(), "space") > 0;
    if (grid.has_separators && !has_empty_cells) doubt_odd_row(text, rows, grid);
    return grid;
}

}  // namespace racetrack
