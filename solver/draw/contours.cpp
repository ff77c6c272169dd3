#include "solver/draw/contours.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace racetrack::draw {
namespace {

double distance_to_piece(Spot spot, Spot from, Spot to) {
    const Spot along = (to - from).unit();
    const Spot offset = spot - from;
    const double reach = std::clamp(dot(offset, along), 0.0, (to - from).length());
    return (offset - along * reach).length();
}

// Douglas and Peucker's method. Appends all that it keeps but the first spot.
void keep_corners(std::span<const Spot> spots, double tolerance, std::vector<Spot>& kept) {
    std::size_t farthest = 0;
    double distance = tolerance;
    for (std::size_t i = 1; i + 1 < spots.size(); ++i) {
        const double here = distance_to_piece(spots[i], spots.front(), spots.back());
        if (here <= distance) continue;
        farthest = i;
        distance = here;
    }
    if (farthest == 0) {
        kept.push_back(spots.back());
        return;
    }
    keep_corners(spots.first(farthest + 1), tolerance, kept);
    keep_corners(spots.subspan(farthest), tolerance, kept);
}

Contour simplified(std::span<const Spot> spots, double tolerance) {
    constexpr std::size_t run = 128;  // Bounds the method's quadratic worst case.
    Contour contour{{spots.front()}, spots.size() > 3 && spots.front() == spots.back()};
    for (std::size_t i = 0; i + 1 < spots.size(); i += run) {
        keep_corners(spots.subspan(i, std::min(run + 1, spots.size() - i)), tolerance,
                     contour.spots);
    }
    if (contour.closed) contour.spots.pop_back();
    return contour;
}

}  // namespace

Contours to_contours(std::span<const Polyline> strokes, const Viewport& view) {
    Contours contours;
    for (const Polyline& stroke : strokes) {
        std::vector<Spot> spots;
        for (const Point point : stroke) spots.push_back(view.at(point));
        if (!spots.empty()) contours.push_back(simplified(spots, 0.1));
    }
    return contours;
}

Patch::Patch(const Viewport& view, std::span<const Vec> cells)
    : view_(view),
      block_size_{static_cast<int>(std::ceil(1 / view.scale().x)),
                  static_cast<int>(std::ceil(1 / view.scale().y))},
      blocks_(Box{{0, 0},
                  {(view.nodes().width() - 1) / block_size_.x,
                   (view.nodes().height() - 1) / block_size_.y}}) {
    for (const Vec cell : cells) add(cell);
}

void Patch::add(Vec node) {
    if (!view_.nodes().contains(node)) return;
    const Vec offset = node - view_.nodes().min;
    blocks_.insert({offset.x / block_size_.x, offset.y / block_size_.y});
}

// Walks along the edge from the top of block `first`, with the patch on the right hand.
Contour Patch::trace(Vec first, NodeSet& top_traced) const {
    constexpr Vec east{1, 0};
    const Box& nodes = view_.nodes();
    std::vector<Spot> spots;
    Vec block = first;
    Vec ahead = east;
    do {
        if (ahead == east) top_traced.insert(block);
        const Vec left{ahead.y, -ahead.x};
        if (blocks_.contains(block + ahead) && !blocks_.contains(block + ahead + left)) {
            block = block + ahead;
            continue;
        }
        const Vec outward = ahead + left;
        const Vec corner = block + Vec{outward.x > 0, outward.y > 0};
        spots.push_back(
            view_.at(nodes.min.x + std::min(corner.x * block_size_.x, nodes.width()) - 0.5,
                     nodes.min.y + std::min(corner.y * block_size_.y, nodes.height()) - 0.5));
        if (blocks_.contains(block + ahead)) {
            block = block + outward;
            ahead = left;
        } else {
            ahead = -left;
        }
    } while (block != first || ahead != east);
    spots.push_back(spots.front());
    // Steps of a pixel or two only look ragged, but a small island must keep its area.
    const bool smooth = view_.square() < 2 && spots.size() > 24;
    return simplified(spots, smooth ? 1.0 : 0.1);
}

Contours Patch::contours() const {
    Contours contours;
    NodeSet top_traced(blocks_.room());
    for_each_node(blocks_.room(), [&](Vec block) {
        const bool is_top = blocks_.contains(block) && !blocks_.contains(block - Vec{0, 1});
        if (is_top && !top_traced.contains(block)) contours.push_back(trace(block, top_traced));
    });
    return contours;
}

Rect bounds(const Contour& contour) {
    const auto [left, right] = std::ranges::minmax(contour.spots, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(contour.spots, {}, &Spot::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

bool is_clockwise(const Contour& contour) {
    double area = 0;
    Spot from = contour.spots.back();
    for (const Spot to : contour.spots) area += cross(std::exchange(from, to), to);
    return area > 0;
}

}  // namespace racetrack::draw
