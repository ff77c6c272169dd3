// The flags that override what is guessed about a picture of a track.
#pragma once

#include "solver/vision/picture.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {

void declare_picture_options(Options& options, PictureOptions& picture);

}  // namespace racetrack::cli
