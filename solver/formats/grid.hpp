// The native grid format: `key: value` lines, then a character a cell.
#pragma once

#include <string>

#include "racetrack/formats/text.hpp"
#include "racetrack/track/draft.hpp"

namespace racetrack {

void read_grid(const Text& text, Draft& draft);

/// Text that loads as the same layout, with its starts in reading order. Throws `InputError`,
/// naming `file`, for what the characters cannot express.
std::string write_grid(const Layout& layout, const std::string& file = "track");

}  // namespace racetrack
