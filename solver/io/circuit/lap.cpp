#include "solver/io/circuit/lap.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace racetrack::circuit {

// By the curvature of the WGS 84 ellipsoid at the origin. Over a circuit's few kilometres the error
// is well below a thousandth.
Place project(Spot position, Spot origin) {
    constexpr double radians_per_degree = std::numbers::pi / 180;
    constexpr double equator_radius = 6'378'137;
    constexpr double eccentricity_squared = 6.694'379'990'14e-3;
    const double sine = std::sin(origin.y * radians_per_degree);
    const double flattening = 1 - eccentricity_squared * sine * sine;
    const double across = equator_radius / std::sqrt(flattening);
    const double along_meridian = across * (1 - eccentricity_squared) / flattening;
    const double east = std::remainder(position.x - origin.x, 360);
    return {east * radians_per_degree * across * std::cos(origin.y * radians_per_degree),
            (position.y - origin.y) * radians_per_degree * along_meridian};
}

double length_of(const Trace& trace) {
    double length = 0;
    for (std::size_t i = 1; i < trace.size(); ++i) length += std::abs(trace[i] - trace[i - 1]);
    return length;
}

std::optional<std::size_t> first_lap(const Trace& trace, double width) {
    const Place start = trace.front();
    // The first point from `index` on that is well away from the start.
    const auto leaving = [&](std::size_t index) {
        while (index < trace.size() && std::abs(trace[index] - start) <= 2 * width) ++index;
        return index;
    };
    const std::size_t first_away = leaving(0);
    for (std::size_t i = first_away + 1; i < trace.size(); ++i) {
        const Place step = trace[i] - trace[i - 1];
        const double share = dot(start - trace[i - 1], step) / (std::norm(step) + 1e-12);
        if (std::abs(trace[i - 1] + step * std::clamp(share, 0.0, 1.0) - start) > width) continue;

        const std::size_t away = leaving(i);
        const bool ends = away == trace.size();
        // Unlike a second lap, a road that crosses the start or passes it leaves another way.
        if (ends || std::abs(std::arg((trace[away] - start) / (trace[first_away] - start))) < 0.5) {
            // The last point stands for the first, unless the line has gone past that.
            const auto is_past = [&](Place point) {
                return std::abs(point - start) > width / 8 && dot(point - start, step) > 0 &&
                       dot(point - start, trace[first_away] - start) > 0;
            };
            const auto is_nearer = [&](Place a, Place b) {
                return std::abs(a - start) < std::abs(b - start);
            };
            if (ends && std::abs(trace.back() - start) <= width &&
                std::none_of(trace.begin() + i, trace.end() - 1, is_past)) {
                return trace.size() - 1;
            }
            while (i < away && i + 1 < trace.size() && !is_past(trace[i]) &&
                   is_nearer(trace[i + 1], trace[i]))
                ++i;
            return i;
        }
        i = away;
    }
    // On a circuit hardly larger than its road is wide, no point is well away.
    const double gap = std::abs(trace.back() - start);
    if (gap <= width && 4 * gap <= length_of(trace)) return trace.size() - 1;
    return std::nullopt;
}

bool thin_scatter(Trace& trace, double width) {
    const auto spaced = [&](double spacing) {
        Trace kept;
        for (const Place point : trace) {
            if (kept.empty() || std::abs(point - kept.back()) >= spacing) kept.push_back(point);
        }
        return kept;
    };
    // A bend turns one way for a while, and scatter turns sharply back and forth.
    const Trace points = spaced(width / 8);
    double last_turn = 0;
    for (std::size_t i = 2; i < points.size(); ++i) {
        const Place before = points[i - 1] - points[i - 2];
        const Place after = points[i] - points[i - 1];
        const bool is_short = std::max(std::abs(before), std::abs(after)) < width;
        const double turn = is_short ? std::arg(after / before) : 0;
        if (std::abs(turn) > 2 || turn * std::exchange(last_turn, turn) < -0.4) {
            trace = spaced(width);
            return true;
        }
    }
    return false;
}

}  // namespace racetrack::circuit
