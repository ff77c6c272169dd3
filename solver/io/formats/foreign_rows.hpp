// What the readers of other tools' grids share: titles, size headers and rows as people save them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "solver/io/formats/rows.hpp"

namespace racetrack {

/// The characters for each kind of cell, all ASCII.
struct Alphabet {
    std::string_view wall;
    std::string_view road;
    std::string_view start;
    std::string_view finish;
};

bool is_one_of(char32_t character, std::string_view characters);
Mark mark_among(char32_t character, const Alphabet& alphabet);

/// A text, cut where the other tool's own lines begin.
struct Body {
    std::string_view preamble;  ///< A title, or native options.
    std::string_view lines;
};

/// Cuts at the first line that is no preamble, or for whose trimmed text `begins_body` holds.
Body find_body(const Text& text, const std::function<bool(std::string_view)>& begins_body = {});

/// Removes the lines up to the first that is not blank, and returns that one as it is.
std::string_view take_filled_line(std::string_view& rest);

std::string_view indentation_of(std::string_view line);

/// How often any of `characters`, which are ASCII, occurs.
std::int64_t count_any(std::string_view text, std::string_view characters);

/// The lines that are not blank, without trailing blanks or shared indentation.
std::vector<std::string_view> filled_rows(std::string_view lines);

/// `read_rows`, after refusing tabs and the lack of rows.
void read_foreign_rows(const Text& text, std::vector<std::string_view> rows, const Legend& legend,
                       Draft& draft, int road_width = 0);

/// For a format without a size in which a space is road, so that a short row has lost its end to
/// an editor. `rows` still have their trailing spaces.
void read_spaced_rows(const Text& text, std::vector<std::string_view> rows, const Legend& legend,
                      Draft& draft);

/// The size that a header states, and the lines below it.
struct SizedRows {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::string_view header;  ///< Its line with the height, indentation and all.
    std::string_view lines;
};

/// Rows that contradict the header make the draft unreadable.
void read_sized_rows(const Text& text, const SizedRows& sized, const Legend& legend, Draft& draft);

/// For a header that is missing or broken. `form` is what it should be.
void report_header(const Text& text, std::string_view line, std::string_view form, Draft& draft);

/// Says that `cause`, at `place`, is left out.
void note_slipping(const Text& text, std::string_view place, std::string_view cause, Draft& draft);

}  // namespace racetrack
