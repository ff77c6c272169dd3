// From rows of characters to a layout: what the grid formats share.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/io/formats/formats.hpp"

namespace racetrack {

using Rows = std::vector<std::string_view>;

/// What a character stands for.
struct Mark {
    Cell cell = Cell::road;
    bool is_start = false;
    Vec heading;  ///< Of the finish line through this cell; zero if there is none.
    bool is_known = true;
};

/// The characters of one format, all ASCII.
struct Legend {
    std::string_view wall;
    std::string_view road;
    std::string_view start;
    std::string_view finish;
    std::string_view summary;  ///< Ends the message about an unknown character: "use # for...".
    bool has_checkpoints = false;
    bool has_arrows = false;
    /// Road that is wall before the first other character of its row.
    std::string_view padding;
    Mark other{.is_known = false};

    Mark mark_of(char32_t character) const;
};

inline constexpr Legend native_legend{.wall = "#",
                                      .road = ". \t",  // A tab is reported apart, once a line.
                                      .start = "Ss",
                                      .finish = "Ff",
                                      .summary =
                                          "use # for wall, . for road, S for a start, F or > < ^ v "
                                          "for the finish, 1 to 9 for checkpoints",
                                      .has_checkpoints = true,
                                      .has_arrows = true,
                                      .padding = " "};

bool is_one_of(char32_t character, std::string_view characters);

/// How often any of `characters`, which are ASCII, occurs.
std::int64_t count_any(std::string_view text, std::string_view characters);

/// The whole numbers on a line, between blanks or commas. Empty if it holds anything else.
std::vector<std::int64_t> whole_numbers(std::string_view line);

/// What follows `key`, in either letter case, on a line, without the blanks around it.
std::optional<std::string_view> value_after(std::string_view key, std::string_view line);

/// Removes the lines up to the first that is not blank, and returns that one as it is.
std::string_view take_filled_line(std::string_view& rest);

std::string_view indentation_of(std::string_view line);
void drop_shared_indentation(Rows& rows);

/// The lines that are not blank, without trailing blanks or shared indentation.
Rows filled_rows(std::string_view lines);

/// Digits are checkpoints, so a size that some program wrote above its grid passes for rows.
bool may_begin_with_size(std::span<const std::string_view> rows);

/// A title, an underline, a "key: value" or nothing. `line` is trimmed.
bool is_preamble(std::string_view line);
/// "name: ..." or an option. `line` is trimmed.
bool is_native_setting(std::string_view line);
/// Takes a name and options from the `lines` above another tool's track.
void read_preamble(const Text& text, std::string_view lines, Draft& draft);

/// A text, cut where the other tool's own lines begin.
struct Body {
    std::string_view preamble;  ///< A title, or native options.
    std::string_view lines;
};

/// Cuts at the first line that is no preamble, or for whose trimmed text `begins_body` holds.
Body find_body(const Text& text, const std::function<bool(std::string_view)>& begins_body = {});

/// Gives the draft its grid, starts, finish line and `place_of`. `rows` are views into `text`;
/// short ones are filled up with road to `road_width`, then with wall. An unknown character is
/// reported and read as road. A tab, or the lack of rows, makes the draft unreadable.
void read_rows(const Text& text, Rows rows, const Legend& legend, Draft& draft, int road_width = 0);

/// For a format without a size in which a space is road, so that a short row has lost its end to
/// an editor. `rows` still have their trailing spaces.
void read_spaced_rows(const Text& text, Rows rows, const Legend& legend, Draft& draft);

/// The size that a header states, and the lines below it.
struct SizedRows {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::string_view header;  ///< Its line with the height, indentation and all.
    std::string_view lines;
    const Legend* legend = nullptr;
};

/// Reads the whole `body`. Without `sized`, it says that the header should have this `form`. Rows
/// that contradict the header make the draft unreadable.
void read_sized_rows(const Text& text, const Body& body, const std::optional<SizedRows>& sized,
                     std::string_view form, Draft& draft);

/// Says that `cause`, at `place`, is left out.
void note_slipping(const Text& text, std::string_view place, std::string_view cause, Draft& draft);

}  // namespace racetrack
