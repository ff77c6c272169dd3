// Pictures in which each colour has a meaning.
#pragma once

#include "solver/io/load_options.hpp"
#include "solver/vision/picture.hpp"

namespace racetrack {

/// A grid by the options' legend, not yet validated. Throws `InputError`, naming `file`.
PictureReading read_painted(const Image& image, const std::string& file,
                            const LoadOptions& options);

/// Adds the picture's main colours, and a legend for them, to the draft's first error.
void offer_colours(const Image& image, Draft& draft);

}  // namespace racetrack
