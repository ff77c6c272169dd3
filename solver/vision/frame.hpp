// Where the squares of a track lie in the picture that it was read from.
#pragma once

#include <vector>

#include "solver/track/spot.hpp"

namespace racetrack {

/// The pixel of every node from (0,0) on. Between nodes and beyond them it interpolates. Pixel
/// (0,0) has its centre at 0,0.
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
