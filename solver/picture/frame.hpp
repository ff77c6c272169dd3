// Where the squares of a track lie in the picture that it was read from.
#pragma once

#include <cmath>
#include <vector>

namespace racetrack {

/// A place in a picture, in pixels, or on its page, in squares. Pixel (0,0) has its centre at 0,0.
struct Spot {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Spot, Spot) = default;
    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Spot operator*(Spot a, double factor) { return {a.x * factor, a.y * factor}; }
};

constexpr double cross(Spot a, Spot b) {
    return a.x * b.y - a.y * b.x;
}
constexpr double dot(Spot a, Spot b) {
    return a.x * b.x + a.y * b.y;
}
inline double norm(Spot a) {
    return std::sqrt(dot(a, a));
}

/// The pixel of every node from (0,0) on. Between nodes and beyond them it interpolates.
class Frame {
public:
    /// Upright and flat: node (0,0) lies at `origin`.
    explicit Frame(double pixels_per_square = 1, Spot origin = {});
    /// `nodes` go row by row, and there are at least two each way.
    Frame(int columns, std::vector<Spot> nodes);

    Spot to_pixel(Spot squares) const;
    Spot to_squares(Spot pixel) const;
    /// The side of a square at this place on the page, in pixels.
    double square_size(Spot squares) const;

    int columns() const { return columns_; }
    int rows() const { return static_cast<int>(nodes_.size()) / columns_; }

private:
    int columns_;
    std::vector<Spot> nodes_;
};

}  // namespace racetrack
