#pragma once

#include "racetrack/picture/frame.hpp"
#include "racetrack/picture/image.hpp"

namespace racetrack {

/// The page from `first` to `last` corner, in squares, flat and upright in an image of this size.
/// What the picture does not show is light grey.
Image unwarp(const Image& image, const Frame& frame, Spot first, Spot last, int width, int height);

}  // namespace racetrack
