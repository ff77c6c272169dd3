// From pen strokes and sets of cells to contours with no more detail than the page can show.
#pragma once

#include <span>
#include <vector>

#include "solver/draw/viewport.hpp"

namespace racetrack::draw {

Contours to_contours(std::span<const Polyline> strokes, const Viewport& view);

/// The area that some cells cover. Cells smaller than a pixel are merged into blocks.
class Patch {
public:
    explicit Patch(const Viewport& view);

    /// A node outside the viewport's nodes is left out.
    void add(Vec node);
    /// Closed, and clockwise except around holes.
    Contours contours() const;

private:
    bool has(Vec block) const { return blocks_.contains(block) && filled_[index_of(block)]; }
    std::size_t index_of(Vec block) const {
        return static_cast<std::size_t>(block.y) * blocks_.width() + block.x;
    }
    Contour trace(Vec first, std::vector<bool>& top_traced) const;
    Spot corner_spot(Vec corner) const;

    Viewport view_;
    Vec block_size_;
    Box blocks_;
    std::vector<bool> filled_;
};

/// The smallest rectangle around a contour that has spots.
Rect bounds(const Contour& contour);
bool is_clockwise(const Contour& contour);

}  // namespace racetrack::draw
