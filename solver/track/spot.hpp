// Places that need not be exact: in pictures, on pages, and in the design of a circuit.
#pragma once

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

}  // namespace racetrack
