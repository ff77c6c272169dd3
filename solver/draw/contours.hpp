// From pen strokes and sets of cells to contours with no more detail than the page can show.
#pragma once

#include <span>

#include "solver/draw/viewport.hpp"
#include "solver/track/node_set.hpp"

namespace racetrack::draw {

Contours to_contours(std::span<const Polyline> strokes, const Viewport& view);

/// The area that some cells cover: closed, and clockwise except around holes. Cells smaller than a
/// pixel are merged into blocks, and those outside the viewport's nodes are left out.
class Patch {
public:
    explicit Patch(const Viewport& view, std::span<const Vec> cells = {});

    void add(Vec node);
    Contours contours() const;

private:
    Contour trace(Vec first, NodeSet& top_traced) const;

    Viewport view_;
    Vec block_size_;
    NodeSet blocks_;
};

/// A dot of this width on each node, or their patch where the squares are too small for dots.
Shape dots_on(std::span<const Vec> nodes, const Viewport& view, Colour colour, double width);

/// The smallest rectangle around contours that have spots.
Rect bounds(const Contours& contours);
bool is_clockwise(const Contour& contour);

}  // namespace racetrack::draw
