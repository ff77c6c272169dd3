#include "solver/track/geometry.hpp"

#include <fmt/core.h>

#include <cmath>

namespace racetrack {
namespace {

bool strictly_on_one_side(std::int64_t a, std::int64_t b) {
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

/// Both segments lie on one straight.
std::optional<Instant> first_overlap(const Segment& path, const Segment& obstacle) {
    if (dot(obstacle.from - path.from, obstacle.to - path.from) <= 0) return Instant{};
    const Point direction = path.to - path.from;
    const std::int64_t nearest = std::min(dot(direction, obstacle.from - path.from),
                                          dot(direction, obstacle.to - path.from));
    const std::int64_t length = dot(direction, direction);
    if (nearest <= 0 || nearest > length) return std::nullopt;
    return Instant{nearest, length};
}

}  // namespace

std::string to_string(Vec v) {
    return fmt::format("{},{}", v.x, v.y);
}

Point round_to_point(double x, double y) {
    return {std::llround(x * units_per_square), std::llround(y * units_per_square)};
}

std::string to_string(Point p) {
    return fmt::format("{},{}", to_squares(p.x), to_squares(p.y));
}

std::optional<Instant> first_contact(const Segment& path, const Segment& obstacle) {
    const std::int64_t before = obstacle.side(path.from);
    const std::int64_t after = obstacle.side(path.to);
    if (strictly_on_one_side(before, after)) return std::nullopt;
    if (strictly_on_one_side(path.side(obstacle.from), path.side(obstacle.to))) return std::nullopt;
    if (before == after) return first_overlap(path, obstacle);
    return Instant{std::abs(before), std::abs(before - after)};
}

Point point_along(const Segment& segment, double when) {
    const Point along = segment.to - segment.from;
    return segment.from + round_to_point(to_squares(along.x) * when, to_squares(along.y) * when);
}

double length_of(const Segment& segment) {
    const Point along = segment.to - segment.from;
    return std::hypot(to_squares(along.x), to_squares(along.y));
}

Vec Line::nearest_heading() const {
    const auto [x, y] = heading();
    return std::abs(x) >= std::abs(y) ? Vec{x > 0 ? 1 : -1, 0} : Vec{0, y > 0 ? 1 : -1};
}

char Line::arrow() const {
    const auto [x, y] = nearest_heading();
    return x > 0 ? '>' : x < 0 ? '<' : y > 0 ? 'v' : '^';
}

std::optional<Line> Line::facing(Point a, Point b, Point heading) {
    const std::int64_t turn = cross(b - a, heading);
    if (turn == 0) return std::nullopt;
    return turn > 0 ? Line{{a, b}} : Line{{b, a}};
}

}  // namespace racetrack
