// The native grid format: `key: value` lines, then a character a cell.
#pragma once

#include <string>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

/// True if the rows hold a finish and nothing but native cells, so that no other format may claim
/// the text. `read_grid` also explains what is wrong with texts that fail this.
bool looks_like_grid(const Text& text);

bool is_native_cell(char32_t character);

/// A title, an underline, a "key: value" or nothing. `line` is trimmed.
bool is_preamble(std::string_view line);
/// "name: ..." or an option. `line` is trimmed.
bool is_native_setting(std::string_view line);
/// Takes a name and options from the `lines` above another tool's track.
void read_preamble(const Text& text, std::string_view lines, Draft& draft);

void read_grid(const Text& text, Draft& draft);

/// Text that loads as the same layout, with its starts in reading order. Throws `InputError`,
/// naming `file`, for what the characters cannot express.
std::string write_grid(const Layout& layout, const std::string& file = "track");

}  // namespace racetrack
