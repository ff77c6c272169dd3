// What else was drawn on a road and beside it: lines across it, arrows, spurs and scribbles.
#pragma once

#include <vector>

#include "solver/vision/regions.hpp"

namespace racetrack::picture {

/// Strokes of one pen that lie close together, clear of the rims and on one side of them.
struct Mark {
    std::vector<Curve> pieces;
    int pen = 0;
    bool is_on_road = false;

    std::vector<Spot> points() const;
    double length() const;
};

/// One mark for each piece of a stroke on the road or near it.
std::vector<Mark> find_pieces(const std::vector<Stroke>& strokes, const Region& road);

/// Joins the pieces into marks, leaving out what belongs to `lines`.
std::vector<Mark> gather_marks(const std::vector<Mark>& pieces, const std::vector<Span>& lines);

}  // namespace racetrack::picture
