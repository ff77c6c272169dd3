#include "solver/draw/viewport.hpp"

namespace racetrack::draw {
namespace {

constexpr double largest_square = 60;
constexpr double legible_square = 24;
constexpr double usual_side = 900;
constexpr double longest_side = 1500;
constexpr double least_margin = 28;

// A side that would be thinner than this is stretched.
constexpr double thinnest_side = 16;
constexpr double stretched_side = 96;

double stretched(double square, int side) {
    if (square * side >= thinnest_side) return square;
    return std::min(legible_square, stretched_side / side);
}

}  // namespace

int round_step(double least) {
    for (int power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (digit * power >= least) return digit * power;
        }
    }
}

Viewport::Viewport(Box nodes, Spot corner, std::optional<double> fixed_square)
    : nodes_(nodes.empty() ? Box::spanning({}, {}) : nodes) {
    const double side = std::max(nodes_.width(), nodes_.height());
    double square = std::max(usual_side / side, std::min(legible_square, longest_side / side));
    // Whole pixels keep the rulings crisp.
    if (square >= 5) square = std::floor(std::min(square, largest_square));
    scale_ = {stretched(square, nodes_.width()), stretched(square, nodes_.height())};
    if (fixed_square) scale_ = {*fixed_square, *fixed_square};

    const Spot margin{std::ceil(std::max(least_margin, scale_.x / 2 + 14)) + 0.5,
                      std::ceil(std::max(least_margin, scale_.y / 2 + 14)) + 0.5};
    origin_ = corner + margin - Spot{nodes_.min.x * scale_.x, nodes_.min.y * scale_.y};
    frame_ = {corner, at(nodes_.max) + margin};
}

Vec Viewport::nearest_node(Spot spot) const {
    return {static_cast<int>(std::lround((spot.x - origin_.x) / scale_.x)),
            static_cast<int>(std::lround((spot.y - origin_.y) / scale_.y))};
}

}  // namespace racetrack::draw
