// Pictures that were made on a computer: flat colours, and no ruling to measure by.
#pragma once

#include <string>

#include "solver/vision/picture.hpp"

namespace racetrack {

/// Reads a road that is filled with a colour or drawn in outline, and chooses the square size.
PictureReading read_drawing(const Image& image, const std::string& file,
                            const PictureOptions& options = {});

}  // namespace racetrack
