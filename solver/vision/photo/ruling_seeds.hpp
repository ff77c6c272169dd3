// First guesses at a ruling, from the spectra of small patches.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/raster.hpp"

namespace racetrack::picture {

/// A square of a ruling, in pixels.
struct Square {
    Spot corner;
    Spot right;
    Spot down;

    double pitch() const { return std::sqrt(std::abs(cross(right, down))); }
};

/// Squares that patches of `darkness` suggest, clearest first. A corner is its patch's middle,
/// not yet a crossing. With `pitch`, only squares of about that size.
std::vector<Square> find_seeds(const cv::Mat1f& darkness, std::optional<double> pitch);

}  // namespace racetrack::picture
