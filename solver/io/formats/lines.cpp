// The lines of a grid file, before they are known to be rows of cells.
#include <array>
#include <memory>
#include <set>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {

std::vector<std::int64_t> whole_numbers(std::string_view line) {
    constexpr std::size_t most_bytes = 200;
    std::vector<std::int64_t> numbers;
    for (line = trim(line); !line.empty() && line.size() <= most_bytes; take_any(line, " \t,")) {
        const auto number = to_number<std::int64_t>(take_any(line, "-0123456789"));
        if (!number || *number < 0) return {};
        numbers.push_back(*number);
    }
    return numbers;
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
    return take_any(line, " \t");
}

std::int64_t count_any(std::string_view text, std::string_view characters) {
    std::array<bool, 0x100> is_wanted{};
    for (const unsigned char c : characters) is_wanted[c] = true;
    return std::ranges::count_if(text, [&](unsigned char c) { return is_wanted[c]; });
}

Rows filled_rows(std::string_view lines) {
    Rows rows;
    while (!lines.empty() && std::ssize(rows) <= limits::coordinate) {
        const std::string_view row = trim_end(take_line(lines));
        if (!row.empty()) rows.push_back(row);
    }
    drop_shared_indentation(rows);
    return rows;
}

void drop_shared_indentation(Rows& rows) {
    std::string_view shared = rows.empty() ? "" : indentation_of(rows.front());
    for (const std::string_view row : rows) {
        shared = shared.substr(0, std::ranges::mismatch(shared, row).in1 - shared.begin());
    }
    for (std::string_view& row : rows) row.remove_prefix(shared.size());
}

std::vector<int> rows_after_gaps(const Rows& rows) {
    const auto spacing = [&](int y) {
        return std::count(std::to_address(rows[y - 1].end()), std::to_address(rows[y].begin()),
                          '\n');
    };
    // A double-spaced file has no gaps.
    std::ptrdiff_t least = PTRDIFF_MAX;
    for (int y = 1; y < std::ssize(rows); ++y) least = std::min(least, spacing(y));
    std::vector<int> found;
    for (int y = 1; y < std::ssize(rows); ++y) {
        if (spacing(y) > least) found.push_back(y);
    }
    return found;
}

bool may_begin_with_size(std::span<const std::string_view> rows) {
    std::multiset<std::int64_t> numbers;
    for (int count = 0; count < 2 && rows.size() > 1; ++count, rows = rows.subspan(1)) {
        const auto on_line = whole_numbers(rows.front());
        if (on_line.empty()) break;
        numbers.insert(on_line.begin(), on_line.end());
    }
    return !numbers.empty() &&
           std::ranges::includes(numbers, std::multiset<std::int64_t>{
                                              count_characters(rows.front()), std::ssize(rows)});
}

}  // namespace racetrack
