// A PNG of ours carries its track's file in a private chunk, so that it reopens exactly.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/track/track.hpp"

namespace racetrack {

/// `png` as it is, if no file of a modest size can hold the layout.
std::string with_track(std::string png, const Layout& layout);

/// The text of the track's file. Nothing if there is none, or if any byte of the PNG has changed.
std::optional<std::string> track_in_png(std::string_view png);

}  // namespace racetrack
