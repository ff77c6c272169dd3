#include "solver/draw/contours.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace racetrack::draw {
namespace {

// Each piece goes on for as long as it stays near all the spots that it skips.
Contour simplified(std::span<const Spot> spots, double tolerance) {
    constexpr std::size_t most_skipped = 64;  // Bounds the quadratic cost.
    Contour contour{{spots.front()}, spots.size() > 3 && spots.front() == spots.back()};
    for (std::size_t from = 0, to = 2; to < spots.size(); ++to) {
        const Span piece{spots[from], spots[to]};
        const auto is_near = [&](Spot spot) { return piece.distance_to(spot) <= tolerance; };
        if (to - from <= most_skipped && std::all_of(&spots[from], &spots[to], is_near)) continue;
        from = to - 1;
        contour.spots.push_back(spots[from]);
    }
    if (!contour.closed) contour.spots.push_back(spots.back());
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

Shape dots_on(std::span<const Vec> nodes, const Viewport& view, Colour colour, double width) {
    // The pen widens specks to something that can be seen.
    if (view.square() < 8)
        return {Patch(view, nodes).contours(), colour,
                Pen{colour, std::max(0.3, 3 - view.square())}};
    Shape dots{.pen = Pen{colour, width}};
    for (const Vec node : nodes) dots.contours.push_back({{view.at(node)}});
    return dots;
}

Rect bounds(const Contours& contours) {
    std::vector<Spot> spots;
    for (const Contour& contour : contours)
        spots.insert(spots.end(), contour.spots.begin(), contour.spots.end());
    const auto [left, right] = std::ranges::minmax(spots, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(spots, {}, &Spot::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

bool is_clockwise(const Contour& contour) {
    double area = 0;
    Spot from = contour.spots.back();
    for (const Spot to : contour.spots) area += cross(std::exchange(from, to), to);
    return area > 0;
}

}  // namespace racetrack::draw
