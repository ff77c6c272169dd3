// A real circuit as CSV: a point of the centre line a row, with the road's width on either side.
#pragma once

#include <optional>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

bool looks_like_centerline(const Text& text);

/// `cell_size` is metres a square.
void read_centerline(const Text& text, std::optional<double> cell_size, Draft& draft);

}  // namespace racetrack
