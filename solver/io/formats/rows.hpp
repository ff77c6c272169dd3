// From rows of characters to a layout: what the grid formats share.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/io/formats/formats.hpp"
#include "solver/io/legend/symbol_grid.hpp"

namespace racetrack {

using Rows = std::vector<std::string_view>;

const Legend& native_legend();

/// How often any of `characters`, which are ASCII, occurs.
std::int64_t count_any(std::string_view text, std::string_view characters);

/// The whole numbers on a line, between blanks or commas. Empty if it holds anything else.
std::vector<std::int64_t> whole_numbers(std::string_view line);

/// Removes the lines up to the first that is not blank, and returns that one as it is.
std::string_view take_filled_line(std::string_view& rest);

std::string_view indentation_of(std::string_view line);
void drop_shared_indentation(Rows& rows);

/// The lines that are not blank, without trailing blanks or shared indentation.
Rows filled_rows(std::string_view lines);

/// Those with more skipped lines above them than others have. `rows` are views into one text.
std::vector<int> rows_after_gaps(const Rows& rows);

/// Digits are checkpoints, so a size that some program wrote above its grid passes for rows.
bool may_begin_with_size(std::span<const std::string_view> rows);

/// Tells words from a row with typos in it, which must never be dropped for a title.
bool is_prose(std::string_view line);
/// A title, an underline, a "key: value" or nothing. `line` is trimmed.
bool is_preamble(std::string_view line);
/// "name: ..." or an option. `line` is trimmed.
bool is_native_setting(std::string_view line);
/// Takes a name and options from the `lines` above another tool's track.
void read_preamble(const Text& text, std::string_view lines, Draft& draft);
/// The same above our own grid, where an unknown key is a fault. Returns the lines that follow.
std::string_view read_native_header(const Text& text, Draft& draft);

/// A text, cut where the other tool's own lines begin.
struct Body {
    std::string_view preamble;  ///< A title, or native options.
    std::string_view lines;
};

/// Cuts at the first line that is no preamble, or for whose trimmed text `begins_body` holds.
Body find_body(const Text& text, const std::function<bool(std::string_view)>& begins_body = {});

/// Where the text holds each cell. `rows` are views into it.
decltype(Draft::place_of) places_of_characters(const Text& text, Rows rows);

/// A tab makes the draft unreadable.
void report_tabs(const Text& text, const Rows& rows, Draft& draft);

/// Lays out rows of characters. Short ones are filled up with spaces to `road_width`. In a native
/// grid, the spaces that begin a row are wall. The lack of rows makes the draft unreadable.
void read_rows(const Text& text, const Rows& rows, const Legend& legend, Draft& draft,
               std::int64_t road_width = 0);

/// For a format without a size in which a space is road, so that a short row has lost its end to
/// an editor. `rows` still have their trailing spaces.
void read_spaced_rows(const Text& text, Rows rows, const Legend& legend, Draft& draft);

/// For a `looks_like` function whose text may as well be a native grid with a typo at `place`.
[[noreturn]] void fail_as_ambiguous(const Text& text, const std::string& format,
                                    std::string_view reason, std::string_view place);

/// Says that `cause`, at `place`, is left out.
void note_slipping(const Text& text, std::string_view place, std::string_view cause, Draft& draft);

}  // namespace racetrack
