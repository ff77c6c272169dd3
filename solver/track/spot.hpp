// Places that need not be exact: in pictures, on pages, and in the design of a circuit.
#pragma once

#include <algorithm>
#include <cmath>

namespace racetrack {

/// A place or a direction, with y down the page. Its user says whether in squares or in pixels.
struct Spot {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Spot, Spot) = default;
    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Spot operator*(Spot a, double factor) { return {a.x * factor, a.y * factor}; }

    double length() const { return std::sqrt(x * x + y * y); }
    /// Of length 1, or zero.
    Spot unit() const { return length() > 0 ? *this * (1 / length()) : Spot{}; }
    /// A quarter turn clockwise, which is to the right.
    constexpr Spot turned() const { return {-y, x}; }
};

constexpr double cross(Spot a, Spot b) {
    return a.x * b.y - a.y * b.x;
}
constexpr double dot(Spot a, Spot b) {
    return a.x * b.x + a.y * b.y;
}

/// The straight way between two spots.
struct Span {
    Spot from;
    Spot to;

    double length() const { return (to - from).length(); }
    Spot middle() const { return (from + to) * 0.5; }
    Spot at(double share) const { return from + (to - from) * share; }
    /// Of length 1, or zero.
    Spot direction() const { return (to - from).unit(); }
    /// Square to the span: ahead for someone with `from` on the left.
    Spot ahead() const { return {direction().y, -direction().x}; }
    Span reversed() const { return {to, from}; }
    /// At both ends.
    Span lengthened(double more) const {
        return {from - direction() * more, to + direction() * more};
    }
    /// How much of it lies before the point nearest to `spot`.
    double share(Spot spot) const {
        const Spot along = to - from;
        return std::clamp(dot(spot - from, along) / (dot(along, along) + 1e-18), 0.0, 1.0);
    }
    double distance_to(Spot spot) const { return (at(share(spot)) - spot).length(); }
};

}  // namespace racetrack
