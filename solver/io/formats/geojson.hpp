// A real circuit as GeoJSON: one closed line of longitudes and latitudes.
#pragma once

#include <optional>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

inline constexpr double default_road_width = 12;

bool looks_like_geojson(const Text& text);

/// `width` is the road's and `cell_size` a square's, both in metres.
void read_geojson(const Text& text, std::optional<double> width, std::optional<double> cell_size,
                  Draft& draft);

}  // namespace racetrack
