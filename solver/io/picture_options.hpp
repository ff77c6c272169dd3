#pragma once

#include <optional>

#include "solver/io/colours.hpp"
#include "solver/track/spot.hpp"

namespace racetrack {

/// As seen in the picture.
enum class Direction { clockwise, anticlockwise };

/// A line across the road. Its ends need only be near the walls.
struct PixelLine {
    Spot from;
    Spot to;
};

/// What the user says beside the picture. Each replaces a guess. Places are in pixels.
struct PictureOptions {
    /// On squared paper, roughly the ruling's pitch. In a drawing, exactly the side of a square.
    std::optional<double> square_size;
    std::optional<PixelLine> finish_line;
    /// Makes the track an open one.
    std::optional<PixelLine> start_line;
    std::optional<Direction> direction;
    std::optional<Rgb> wall_colour;
    std::optional<Rgb> finish_colour;
    /// Makes the picture a filled drawing.
    std::optional<Rgb> road_colour;
};

}  // namespace racetrack
