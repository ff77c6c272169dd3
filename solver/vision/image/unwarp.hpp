#pragma once

#include "solver/vision/frame.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack {

/// The page from `first` to `last` corner, in squares, flat and upright in an image of this size.
/// What the picture does not show is light grey.
Image unwarp(const Image& image, const Frame& frame, Spot first, Spot last, int width, int height);

}  // namespace racetrack
