#pragma once

#include <string>

namespace racetrack::cli {

/// `file` itself, unless nothing has that name and it names a bundled track, as "oval",
/// "oval.track" and "tracks/oval.track" all do.
std::string bundled_path_or(const std::string& file);
/// The same for a file that is about to be read, with a note if it is a bundled one.
std::string or_bundled_track(const std::string& file);

}  // namespace racetrack::cli
