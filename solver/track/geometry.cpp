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

void Box::include_point(Point p) {
    for (const auto round : {floor_div, ceil_div}) {
        include({static_cast<int>(round(p.x, units_per_square)),
                 static_cast<int>(round(p.y, units_per_square))});
    }
}

Box Segment::bounds() const {
    Box box;
    box.include_point(from);
    box.include_point(to);
    return box;
}

std::optional<Instant> first_contact(const Segment& path, const Segment& obstacle) {
    const std::int64_t before = obstacle.side(path.from);
    const std::int64_t after = obstacle.side(path.to);
    if (strictly_on_one_side(before, after)) return std::nullopt;
    if (strictly_on_one_side(path.side(obstacle.from), path.side(obstacle.to))) return std::nullopt;
    if (before == after) return first_overlap(path, obstacle);
    return Instant{std::abs(before), std::abs(before - after)};
}

std::optional<Line> Line::facing(Point a, Point b, Point heading) {
    const std::int64_t turn = cross(b - a, heading);
    if (turn == 0) return std::nullopt;
    return turn > 0 ? Line{{a, b}} : Line{{b, a}};
}

}  // namespace racetrack
