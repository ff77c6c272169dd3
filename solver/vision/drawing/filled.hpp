// From a road that is filled with one colour to a track.
#pragma once

#include "solver/vision/drawing/marks.hpp"

namespace racetrack::drawing {

/// Sets `reading.frame` from the options or the road's width in `colours`, and says what it chose.
void choose_squares(const Colours& colours, double road_width, bool may_be_cells,
                    const PictureOptions& options, PictureReading& reading);

/// Fills in the layout of `reading.draft`, or reports why not.
void read_filled(const Colours& colours, FilledRoad road, const PictureOptions& options,
                 PictureReading& reading);

}  // namespace racetrack::drawing
