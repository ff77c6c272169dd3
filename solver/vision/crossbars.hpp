// Start and finish lines: straight strokes from wall to wall.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/marks.hpp"

namespace racetrack::picture {

struct Crossbar {
    /// Both ends lie on rims, and `from` on the outer one if either does.
    Span span;
    /// Whether it runs from the outer rim to the largest hole.
    bool cuts_ring = false;
    /// Whether it is part of the outer rim: the very end of an open road.
    bool is_cap = false;
    int pen = 0;
    /// Where the ink stops, if that is more than a pen lift from the wall.
    std::optional<Spot> short_end;
};

/// The line along `rough` from rim to rim, if its middle is on the road.
std::optional<Crossbar> span_road(const Span& rough, const Region& road);

/// The only stretch of `line` that lies on the road. If there are several or none, all of `line`.
Span part_on_road(const Span& line, const Region& road);

/// The lines that were drawn across the road. A pen that raced on it draws none, but `wall_pen`.
std::vector<Crossbar> find_crossbars(const std::vector<Mark>& pieces, const Region& road,
                                     int wall_pen);

/// The short straight sides of the outer rim between two square corners, shortest first.
std::vector<Crossbar> find_caps(const Region& road, const std::vector<Stroke>& strokes);

/// Moves a line that was drawn along the ruling onto it.
Crossbar snapped(const Crossbar& bar, const Region& road);

/// Moves the wall at a cap a little outwards, so that the cap's line lies on the road.
void make_room_behind(const Crossbar& cap, Region& road);

}  // namespace racetrack::picture
