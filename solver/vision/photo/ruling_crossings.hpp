// Finds one crossing of a ruling, near where it is expected.
#pragma once

#include "solver/vision/photo/ruling_seeds.hpp"

namespace racetrack::picture {

/// What marks the squares on the paper.
enum class Print { lines, dots };

/// Interpolated, and 0 outside the picture.
float sample(const cv::Mat1f& picture, Spot at);

/// Moves the square's corner onto the nearest crossing or dot within `reach` squares, and gives
/// its contrast: 0 if there is none.
double settle(Square& square, const cv::Mat1f& darkness, Print print, double reach);

}  // namespace racetrack::picture
