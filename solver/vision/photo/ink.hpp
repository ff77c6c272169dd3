// The stage that photos and outlined drawings share: from ink on a flat page to a track.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/vision/picture.hpp"

namespace racetrack {

/// A flat, upright page. The centre of its pixel (x,y) lies at (x,y) / `pixels_per_square` squares.
struct Ink {
    /// As on white paper. Colour tells one pen from another.
    Image colours;
    /// A byte a pixel, not 0 where there is ink.
    std::vector<std::uint8_t> mask;
    /// A byte a pixel, not 0 where the picture shows the page. Empty if it does everywhere.
    std::vector<std::uint8_t> visible;
    /// Best from 8 to 24.
    double pixels_per_square = 16;
    /// On squared paper, a line that was drawn along the ruling snaps to it.
    bool is_ruled = false;
    /// Places well inside dark patches that are too broad to be in `mask`, in squares.
    std::vector<Spot> blots;
};

/// Traces the walls and finds the finish, the start line and the direction. Fills in the layout of
/// `reading.draft`, or reports why not. `reading.frame` must be set: it places the options' lines.
void read_ink(const Ink& ink, const PictureOptions& options, PictureReading& reading);

}  // namespace racetrack
