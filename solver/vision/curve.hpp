// Pen strokes as they are measured: in squares, before rounding.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/vision/frame.hpp"

namespace racetrack::picture {

/// Closed if its last point repeats its first.
using Curve = std::vector<Spot>;

struct Span {
    Spot from;
    Spot to;

    double length() const { return (to - from).length(); }
    Spot middle() const { return (from + to) * 0.5; }
    /// Of length 1, or zero.
    Spot direction() const { return (to - from).unit(); }
    /// Square to the span: ahead for someone with `from` on the left.
    Spot ahead() const { return {direction().y, -direction().x}; }
    double distance_to(Spot spot) const;
};

/// A place on a curve, seen from somewhere else.
struct Foot {
    Spot at;
    double distance = std::numeric_limits<double>::infinity();
    std::size_t piece = 0;  ///< Between this point of the curve and the next.
};

double length_of(const Curve& curve);
/// Positive if the closed curve runs clockwise.
double area_of(const Curve& curve);
bool encloses(const Curve& ring, Spot spot);
Foot nearest_on(const Curve& curve, Spot spot);
/// Where the ray from `origin` first meets the curve. `direction` has length 1.
Foot first_hit(const Curve& curve, Spot origin, Spot direction);
/// Two of the points that lie about as far apart as any.
Span extent_of(const std::vector<Spot>& points);

/// Averaged over `reach` points to either side. The ends of an open curve stay.
Curve smoothed(const Curve& curve, int reach);
/// With few points, and nowhere further than `tolerance` from the original.
Curve simplified(const Curve& curve, double tolerance);

inline Point rounded(Spot spot) {
    return round_to_point(spot.x, spot.y);
}

Polyline to_polyline(const Curve& curve);

}  // namespace racetrack::picture
