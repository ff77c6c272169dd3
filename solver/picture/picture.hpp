// From a photo, a scan or a computer drawing to a track.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "racetrack/picture/frame.hpp"
#include "racetrack/picture/image.hpp"
#include "racetrack/track/draft.hpp"

namespace racetrack {

/// Red, green and blue.
using Rgb = std::array<std::uint8_t, 3>;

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

struct PictureReading {
    /// An outline, not yet validated. Every guess is a note, and every doubt an error.
    Draft draft;
    Frame frame;
};

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options = {});

}  // namespace racetrack
