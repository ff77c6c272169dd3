// The flags that override what is guessed about a picture of a track.
#pragma once

#include "cli/command.hpp"
#include "racetrack/picture/picture.hpp"

namespace racetrack::cli {

void declare_picture_options(Options& options, PictureOptions& picture);

}  // namespace racetrack::cli
