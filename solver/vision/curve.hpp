// Pen strokes as they are measured: in squares, before rounding.
#pragma once

#include <limits>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/track/spot.hpp"

namespace racetrack::picture {

/// Closed if its last point repeats its first.
using Curve = std::vector<Spot>;

/// A place on a curve, seen from somewhere else.
struct Foot {
    Spot at;
    double distance = std::numeric_limits<double>::infinity();
    std::size_t piece = 0;  ///< Between this point of the curve and the next.
    std::size_t rim = 0;    ///< Which curve, if it is a rim of a region.
};

/// Evenly spaced, with both ends.
Curve points_on(const Span& span, int steps);
bool is_near(const std::vector<Span>& lines, Spot spot, double reach);
double length_of(const Curve& curve);
double total_length(const std::vector<Curve>& curves);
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

/// The runs of points that `keeps` lets pass.
template <class Keeps>
std::vector<Curve> runs_of(const Curve& curve, const Keeps& keeps) {
    std::vector<Curve> runs(1);
    for (const Spot spot : curve) {
        if (keeps(spot)) {
            runs.back().push_back(spot);
        } else if (!runs.back().empty()) {
            runs.emplace_back();
        }
    }
    std::erase_if(runs, [](const Curve& run) { return run.size() < 2; });
    return runs;
}

inline Point rounded(Spot spot) {
    return round_to_point(spot.x, spot.y);
}

inline Spot spot_of(Point point) {
    return {to_squares(point.x), to_squares(point.y)};
}

inline Spot spot_of(Vec node) {
    return {1.0 * node.x, 1.0 * node.y};
}

Polyline to_polyline(const Curve& curve);

}  // namespace racetrack::picture
