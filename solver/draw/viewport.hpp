// Where a track lies on the page.
#pragma once

#include "solver/draw/scene.hpp"
#include "solver/track/geometry.hpp"

namespace racetrack::draw {

/// The smallest of 1, 2, 5, 10, 20, 50… that is at least `least`.
int round_step(double least);

class Viewport {
public:
    /// Chooses a scale for `nodes`, unless given the pixels a square, and puts the frame's top left
    /// at `corner`.
    Viewport(Box nodes, Spot corner, std::optional<double> fixed_square = std::nullopt);

    const Box& nodes() const { return nodes_; }
    /// The nodes' place on the page, with a margin.
    const Rect& frame() const { return frame_; }
    /// Pixels a square, along each axis. They differ only for a strip too thin to see otherwise.
    Spot scale() const { return scale_; }
    /// The smaller of the two.
    double square() const { return std::min(scale_.x, scale_.y); }

    Spot at(double x, double y) const { return origin_ + Spot{x * scale_.x, y * scale_.y}; }
    Spot at(Vec node) const { return at(node.x, node.y); }
    Spot at(Point point) const { return at(to_squares(point.x), to_squares(point.y)); }
    Vec nearest_node(Spot spot) const;

private:
    Box nodes_;
    Spot scale_;
    Spot origin_;
    Rect frame_;
};

}  // namespace racetrack::draw
