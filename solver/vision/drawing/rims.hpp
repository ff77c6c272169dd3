#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "solver/vision/frame.hpp"

namespace racetrack::drawing {

/// The closed rims of `mask`, exactly along its pixels' edges, or else `smoothed` by under a pixel.
std::vector<std::vector<Spot>> trace_rims(const cv::Mat1b& mask, bool smoothed);

}  // namespace racetrack::drawing
