// The vocabulary of places. All of it is whole numbers: no rounding decides a move.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "solver/track/heed.hpp"

namespace racetrack {

/// A node, a velocity or an acceleration, in squares. x runs right and y down.
struct Vec {
    int x = 0;
    int y = 0;

    friend constexpr auto operator<=>(Vec, Vec) = default;
    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
    friend constexpr Vec operator*(Vec a, int factor) { return {a.x * factor, a.y * factor}; }
};

/// The number of king's steps in `v`: its larger component.
constexpr int king_length(Vec v) {
    return std::max({v.x, -v.x, v.y, -v.y});
}

constexpr int squared_length(Vec v) {
    return v.x * v.x + v.y * v.y;
}

/// "x,y"
std::string to_string(Vec v);

/// Points are measured in thousandths of a square.
inline constexpr std::int64_t units_per_square = 1000;

/// A place between the nodes. Within `limits::coordinate`, `cross` and `dot` cannot overflow.
struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;

    friend constexpr auto operator<=>(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Point to_point(Vec node) {
    return {node.x * units_per_square, node.y * units_per_square};
}
constexpr std::int64_t cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
constexpr std::int64_t dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double to_squares(std::int64_t units) {
    return static_cast<double>(units) / units_per_square;
}

/// The point nearest to (x, y) squares.
Point round_to_point(double x, double y);

/// "x,y" in squares, without trailing zeros.
std::string to_string(Point p);

/// Division that rounds down; `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
    return -floor_div(-value, divisor);
}

/// The nearest node that is neither right of `p` nor below it, and the opposite.
constexpr Vec floor_node(Point p) {
    return {static_cast<int>(floor_div(p.x, units_per_square)),
            static_cast<int>(floor_div(p.y, units_per_square))};
}
constexpr Vec ceil_node(Point p) {
    return -floor_node({-p.x, -p.y});
}

/// From a cell's centre to its bottom right corner.
inline constexpr Point half_cell{units_per_square / 2, units_per_square / 2};

/// A rectangle of nodes, both corners included. The default is empty.
struct Box {
    Vec min{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    Vec max{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};

    static constexpr Box spanning(Vec a, Vec b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    constexpr int width() const { return empty() ? 0 : max.x - min.x + 1; }
    constexpr int height() const { return empty() ? 0 : max.y - min.y + 1; }
    constexpr std::int64_t area() const { return std::int64_t{width()} * height(); }
    constexpr bool contains(Vec v) const {
        return v.x >= min.x && v.x <= max.x && v.y >= min.y && v.y <= max.y;
    }
    constexpr bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y;
    }
    constexpr Box grown(int margin) const {
        return empty() ? Box{} : Box{min - Vec{margin, margin}, max + Vec{margin, margin}};
    }
    constexpr void include(Vec v) {
        min = {std::min(min.x, v.x), std::min(min.y, v.y)};
        max = {std::max(max.x, v.x), std::max(max.y, v.y)};
    }
    /// Grows to the nodes on either side of `p`.
    constexpr void include_point(Point p) {
        include(floor_node(p));
        include(ceil_node(p));
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Calls `visit(node)` for each node of `box`, in reading order.
template <class Visit>
void for_each_node(const Box& box, Visit&& visit) {
    for (int y = box.min.y; y <= box.max.y; ++y) {
        if (y % 64 == 63) heed_limits();
        for (int x = box.min.x; x <= box.max.x; ++x) visit(Vec{x, y});
    }
}

__extension__ using Wide = __int128;

/// How far along a move or a segment something lies: 0 at its origin, 1 at its end.
struct Instant {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;  ///< Positive.

    friend constexpr std::strong_ordering operator<=>(Instant a, Instant b) {
        return Wide{a.numerator} * b.denominator <=> Wide{b.numerator} * a.denominator;
    }
    friend constexpr bool operator==(Instant a, Instant b) { return std::is_eq(a <=> b); }
    constexpr double value() const {
        return static_cast<double>(numerator) / static_cast<double>(denominator);
    }
};

struct Segment {
    Point from;
    Point to;

    /// Zero on the segment's own straight. The sign tells the two sides apart.
    constexpr std::int64_t side(Point p) const { return cross(to - from, p - from); }
    /// The corners of the rectangle that it spans.
    constexpr Point least() const { return {std::min(from.x, to.x), std::min(from.y, to.y)}; }
    constexpr Point most() const { return {std::max(from.x, to.x), std::max(from.y, to.y)}; }
    /// The smallest box of nodes around the segment.
    constexpr Box bounds() const { return {floor_node(least()), ceil_node(most())}; }
    /// Rounded towards zero.
    constexpr Point middle() const { return {(from.x + to.x) / 2, (from.y + to.y) / 2}; }

    friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

/// The first instant at which `path` has a point in common with `obstacle`, ends included. Either
/// may be a single point.
std::optional<Instant> first_contact(const Segment& path, const Segment& obstacle);

/// The point nearest to `when` along `segment`.
Point point_along(const Segment& segment, double when);

/// In squares.
double length_of(const Segment& segment);

/// A gate's line. Its ends are ordered so that `side` is positive ahead of it.
struct Line : Segment {
    /// The line between two points with `heading` pointing ahead, or nothing if the heading runs
    /// along it or the points coincide.
    static std::optional<Line> facing(Point a, Point b, Point heading);

    /// A point on the line's own straight counts as ahead.
    constexpr bool is_ahead(Point p) const { return side(p) >= 0; }
    /// Square to the line, pointing ahead, and as long as the line.
    constexpr Point heading() const { return {from.y - to.y, to.x - from.x}; }
    /// The step along a row or a column that is nearest to `heading`, and its character in a grid.
    Vec nearest_heading() const;
    char arrow() const;
};

/// A pen stroke. It is closed if its last point repeats its first.
using Polyline = std::vector<Point>;

}  // namespace racetrack
