// From rows of characters to a layout: the part that all grid formats share.
#pragma once

#include <string_view>
#include <vector>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

/// What a character stands for.
struct Mark {
    Cell cell = Cell::road;
    bool is_start = false;
    Vec heading;  ///< Of the finish line through this cell; zero if there is none.
    /// Wall before the first other character of its row.
    bool is_padding = false;
    bool is_known = true;
};

/// The characters of one format.
struct Legend {
    Mark (*mark_of)(char32_t character);
    std::string_view summary;  ///< Ends the message about an unknown character: "use # for...".
};

std::int64_t count_characters(std::string_view row);

/// The whole numbers on a line, between blanks or commas. Empty if it holds anything else.
std::vector<std::int64_t> whole_numbers(std::string_view line);

/// `rows` is not empty.
void drop_shared_indentation(std::vector<std::string_view>& rows);

/// A tab makes the draft unreadable.
void report_tabs(const Text& text, const std::vector<std::string_view>& rows, Draft& draft);

/// Gives the draft its grid, starts, finish line and `place_of`. `rows` are views into `text`;
/// short ones are filled up with road to `road_width`, then with wall. An unknown character is
/// reported and read as road.
void read_rows(const Text& text, std::vector<std::string_view> rows, const Legend& legend,
               Draft& draft, int road_width = 0);

/// The line through the centres of a straight run of cells, from outer edge to outer edge.
Line line_through_cells(const Box& run, Vec heading);

}  // namespace racetrack
