// Finds the printed squares of a page.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/vision/frame.hpp"
#include "solver/vision/image/image.hpp"
#include "solver/vision/photo/ink.hpp"

namespace racetrack::picture {

struct Ruling {
    /// Turned so that its rows are as level in the picture as they can be.
    Frame frame;
    /// A byte for each node of the frame, not 0 where the ruling was seen or can be inferred.
    std::vector<std::uint8_t> is_known;
    /// The median side of a square, in pixels.
    double pitch = 0;
};

/// Nothing if the picture shows no squared paper, or none with about `pitch` pixels a square.
std::optional<Ruling> find_ruling(const Image& image, std::optional<double> pitch);

/// Every `step`th line of the ruling each way: the darkest such lines, as bold ones are.
Ruling coarsened(const Ruling& ruling, int step, const Image& image);

/// Flattens the page, evens out its light and takes away what was printed on it.
Ink lift_ink(const Image& image, const Ruling& ruling);

}  // namespace racetrack::picture
