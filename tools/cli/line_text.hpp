// A car's line for the terminal.
#pragma once

#include "tools/cli/console.hpp"

namespace racetrack::cli {

/// "+1, 0"
std::string with_signs(Vec change);

/// The whole track with marks on it, and a `key` to them; or nothing, if the terminal is too small.
std::string marked_track(const Referee& referee, const Console& console, std::string_view key,
                         const std::function<void(draw::TextPicture&)>& mark);

/// What the letters in a track's picture mean.
std::string picture_key(const Referee& referee);

}  // namespace racetrack::cli
