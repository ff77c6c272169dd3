// Straight links over the breaks in strokes.
#pragma once

#include <vector>

#include "solver/vision/strokes.hpp"

namespace racetrack::picture {

/// A wider break is a gap that the author must close. In squares.
inline constexpr double widest_pen_lift = 0.9;

struct Bridges {
    /// Over pen lifts, and where other ink covers the stroke.
    std::vector<Span> short_ones;
    /// Between long strokes that point at each other.
    std::vector<Span> long_ones;
    /// Where long strokes run out of the picture or off the page.
    std::vector<Spot> exits;
    /// The ends of long strokes that no short bridge or exit explains.
    std::vector<Spot> loose_ends;
};

Bridges find_bridges(const std::vector<Stroke>& strokes, const Ink& ink);

/// The stretches of `all` strokes under which `walls` run on, hidden by another pen.
std::vector<Stroke> find_covered(const std::vector<Stroke>& walls, const std::vector<Stroke>& all,
                                 const Ink& ink);

/// Whether the picture or the page ends within `reach` squares.
bool is_near_edge(Spot spot, double reach, const Ink& ink);

/// Whether there is ink, of any pen, all along the span.
bool is_inked(const Span& span, const Ink& ink);

}  // namespace racetrack::picture
