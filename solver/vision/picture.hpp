// From a photo, a scan or a computer drawing to a track.
#pragma once

#include <string>

#include "solver/io/picture_options.hpp"
#include "solver/track/draft.hpp"
#include "solver/vision/frame.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack {

struct PictureReading {
    /// An outline, not yet validated. Every guess is a note, and every doubt an error.
    Draft draft;
    Frame frame;
};

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options = {});

}  // namespace racetrack
