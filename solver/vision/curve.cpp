#include "solver/vision/curve.hpp"

#include <algorithm>
#include <numeric>

#include "solver/vision/raster.hpp"

namespace racetrack::picture {
namespace {

bool is_closed(const Curve& curve) {
    return curve.size() > 3 && curve.front() == curve.back();
}

}  // namespace

Curve points_on(const Span& span, int steps) {
    Curve points;
    for (int i = 0; i <= steps; ++i) points.push_back(span.at(1.0 * i / steps));
    return points;
}

bool is_near(const std::vector<Span>& lines, Spot spot, double reach) {
    return std::ranges::any_of(lines,
                               [&](const Span& line) { return line.distance_to(spot) < reach; });
}

double total_length(const std::vector<Curve>& curves) {
    return std::transform_reduce(curves.begin(), curves.end(), 0.0, std::plus{}, length_of);
}

double length_of(const Curve& curve) {
    double length = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) length += (curve[i] - curve[i - 1]).length();
    return length;
}

double area_of(const Curve& curve) {
    double twice = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) twice += cross(curve[i - 1], curve[i]);
    return twice / 2;
}

bool encloses(const Curve& ring, Spot spot) {
    bool inside = false;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const Spot a = ring[i - 1] - spot;
        const Spot b = ring[i] - spot;
        inside ^= (a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0);
    }
    return inside;
}

Foot nearest_on(const Curve& curve, Spot spot) {
    Foot best;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        const Span piece{curve[i - 1], curve[i]};
        const Spot at = piece.at(piece.share(spot));
        const double squared = dot(at - spot, at - spot);
        if (squared < best.distance) best = {at, squared, i - 1};
    }
    best.distance = std::sqrt(best.distance);
    return best;
}

Foot first_hit(const Curve& curve, Spot origin, Spot direction) {
    Foot best;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        const double before = cross(direction, curve[i - 1] - origin);
        const double after = cross(direction, curve[i] - origin);
        if ((before > 0) == (after > 0)) continue;
        const Spot at = curve[i - 1] + (curve[i] - curve[i - 1]) * (before / (before - after));
        const double distance = dot(at - origin, direction);
        if (distance >= 0 && distance < best.distance) best = {at, distance, i - 1};
    }
    return best;
}

Span extent_of(const std::vector<Spot>& points) {
    const auto farthest_from = [&](Spot from) {
        return std::ranges::max(points, {}, [&](Spot point) { return (point - from).length(); });
    };
    const Spot end = farthest_from(farthest_from(points.front()));
    return {end, farthest_from(end)};
}

Curve smoothed(const Curve& curve, int reach) {
    const bool closed = is_closed(curve);
    const int last = static_cast<int>(curve.size()) - 1;
    Curve result;
    for (int i = 0; i <= last; ++i) {
        const int radius = closed ? std::min(reach, last / 4) : std::min({reach, i, last - i});
        Spot sum;
        for (int step = -radius; step <= radius; ++step) {
            const int index = closed ? (i + step + last) % last : i + step;
            sum = sum + curve[index] * (radius + 1 - std::abs(step));
        }
        result.push_back(sum * (1.0 / ((radius + 1) * (radius + 1))));
    }
    return result;
}

Curve simplified(const Curve& curve, double tolerance) {
    const bool closed = is_closed(curve);
    std::vector<cv::Point2f> points;
    for (const Spot spot : curve) points.emplace_back(spot.x, spot.y);
    if (closed) points.pop_back();
    std::vector<cv::Point2f> few;
    cv::approxPolyDP(points, few, tolerance, closed);
    Curve result;
    for (const cv::Point2f point : few) result.push_back({point.x, point.y});
    if (closed) result.push_back(result.front());
    return result;
}

Polyline to_polyline(const Curve& curve) {
    Polyline points(curve.size());
    std::ranges::transform(curve, points.begin(), rounded);
    points.erase(std::ranges::unique(points).begin(), points.end());
    return points;
}

}  // namespace racetrack::picture
