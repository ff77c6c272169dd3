#include "solver/vision/frame.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace racetrack {

Frame::Frame(double pixels_per_square, Spot origin)
    : Frame(2, {origin, origin + Spot{pixels_per_square, 0}, origin + Spot{0, pixels_per_square},
                origin + Spot{pixels_per_square, pixels_per_square}}) {}

Frame::Frame(int columns, std::vector<Spot> nodes) : columns_(columns), nodes_(std::move(nodes)) {
    assert(columns_ >= 2 && rows() >= 2);
}

Spot Frame::to_pixel(Spot squares) const {
    const double column = std::clamp(std::floor(squares.x), 0.0, columns_ - 2.0);
    const double row = std::clamp(std::floor(squares.y), 0.0, rows() - 2.0);
    const auto above = static_cast<std::size_t>(row * columns_ + column);
    const std::size_t below = above + columns_;
    const Spot top = nodes_[above] + (nodes_[above + 1] - nodes_[above]) * (squares.x - column);
    const Spot bottom = nodes_[below] + (nodes_[below + 1] - nodes_[below]) * (squares.x - column);
    return top + (bottom - top) * (squares.y - row);
}

Spot Frame::to_squares(Spot pixel) const {
    // Newton's method. A page is nearly flat, so a few steps do.
    Spot guess{(columns_ - 1) / 2.0, (rows() - 1) / 2.0};
    for (int step = 0; step < 20; ++step) {
        const Spot here = to_pixel(guess);
        const Spot right = to_pixel(guess + Spot{1, 0}) - here;
        const Spot down = to_pixel(guess + Spot{0, 1}) - here;
        const Spot miss = pixel - here;
        const double area = cross(right, down);
        if (miss.length() < 1e-6 || std::abs(area) < 1e-12) break;
        guess = guess + Spot{cross(miss, down), cross(right, miss)} * (1 / area);
    }
    return guess;
}

double Frame::square_size(Spot squares) const {
    const Spot here = to_pixel(squares);
    return std::sqrt(std::abs(
        cross(to_pixel(squares + Spot{1, 0}) - here, to_pixel(squares + Spot{0, 1}) - here)));
}

}  // namespace racetrack
