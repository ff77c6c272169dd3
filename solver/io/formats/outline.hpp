// The native outline format: walls as polylines, in JSON.
#pragma once

#include <string>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

bool looks_like_outline(const Text& text);

void read_outline(const Text& text, Draft& draft);

/// Text that loads as the same layout. Throws `InputError`, naming `file`, for a layout that is
/// no outline or has no finish line.
std::string write_outline(const Layout& layout, const std::string& file = "track");

}  // namespace racetrack
