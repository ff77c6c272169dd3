// From ink to the middle lines of its strokes, sorted by pen.
#pragma once

#include <vector>

#include "solver/vision/curve.hpp"
#include "solver/vision/photo/ink.hpp"

namespace racetrack::picture {

/// From a loose end or a junction to the next, or a whole ring. Its points are a pixel apart.
struct Stroke {
    Curve points;
    bool is_loose_at_front = false;
    bool is_loose_at_back = false;
    int pen = 0;
};

std::vector<Stroke> trace_strokes(const Ink& ink);

/// The strokes as if one pen had drawn only them: whole again where others had crossed them.
std::vector<Stroke> retraced(const std::vector<Stroke>& strokes, const Ink& ink, int pen);

/// Moves each point of a closed curve by up to a pixel, to the middle of the ink under it.
Curve centred(const Curve& ring, const Ink& ink);

struct Pen {
    /// Blueness and redness for each unit of darkness, so the same however hard the pen pressed.
    Spot hue;
    /// Of its longer strokes, which leaves out handwriting.
    double length = 0;
};

/// Gives each stroke its pen. The pen that drew most comes first.
std::vector<Pen> sort_by_pen(std::vector<Stroke>& strokes, const Ink& ink);

/// The pen most like `colour`, unless none is anything like it.
std::optional<int> find_pen(const std::vector<Pen>& pens, Rgb colour);

}  // namespace racetrack::picture
