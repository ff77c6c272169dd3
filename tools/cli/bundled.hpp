#pragma once

#include <string>

namespace racetrack::cli {

/// `file` itself, unless nothing has that name and it names a bundled track, as "oval",
/// "oval.track" and "tracks/oval.track" all do. A note then says which file is read.
std::string or_bundled_track(const std::string& file);

}  // namespace racetrack::cli
