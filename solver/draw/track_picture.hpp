// The track itself: road, walls, gates and starts.
#pragma once

#include "solver/draw/sheet.hpp"
#include "solver/rules/state.hpp"
#include "solver/track/track.hpp"

namespace racetrack::draw {

/// The nodes that a picture of `layout` and of `line` on it must show.
Box extent(const Layout& layout, const Path& line = {});

/// The layout may be faulty. `road` is null for an outline that encloses none.
void draw_track(Sheet& sheet, const Layout& layout, const Road* road);

}  // namespace racetrack::draw
