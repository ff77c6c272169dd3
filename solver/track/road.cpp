#include "solver/track/road.hpp"

#include <fmt/core.h>

#include <cmath>

namespace racetrack {
namespace {

/// The first row at or below a place on a segment.
int row_below(const Segment& segment, Instant at) {
    const Wide y =
        Wide{segment.from.y} * at.denominator + Wide{segment.to.y - segment.from.y} * at.numerator;
    const Wide row = Wide{at.denominator} * units_per_square;
    return static_cast<int>(y / row + (y % row > 0 ? 1 : 0));
}

/// The first node of a row at or right of a segment that is not level.
Vec node_right_of(const Segment& segment, int row) {
    const auto [top, bottom] = downwards(segment);
    const Point d = bottom - top;
    const std::int64_t x = top.x * d.y + (row * units_per_square - top.y) * d.x;
    return {static_cast<int>(ceil_div(x, d.y * units_per_square)), row};
}

void flip_along(const Border& border, NodeSet& nodes) {
    const auto [first, end] =
        std::minmax({row_below(border.segment, border.from), row_below(border.segment, border.to)});
    for (int row = first; row < end; ++row) nodes.flip(node_right_of(border.segment, row));
}

void clear_nodes_on(const Segment& piece, NodeSet& nodes) {
    const auto [top, bottom] = downwards(piece);
    const auto [left, right] = std::minmax(piece.from.x, piece.to.x);
    for (int row = ceil_div(top.y, units_per_square); row * units_per_square <= bottom.y; ++row) {
        if (top.y == bottom.y) {
            for (int x = ceil_div(left, units_per_square); x * units_per_square <= right; ++x) {
                nodes.erase({x, row});
            }
        } else if (const Vec node = node_right_of(piece, row); piece.side(to_point(node)) == 0) {
            nodes.erase(node);
        }
    }
}

Polyline rim_of(const Boundary& walk) {
    Polyline rim;
    for (const Border& border : walk) {
        const Point d = border.segment.to - border.segment.from;
        const double at = border.from.value();
        rim.push_back(border.segment.from + Point{std::llround(d.x * at), std::llround(d.y * at)});
    }
    rim.push_back(rim.front());
    return rim;
}

void refuse_endless(std::span<const Segment> pieces) {
    std::int64_t length = 0;
    for (const auto& [from, to] : pieces) {
        length += std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    }
    if (length / units_per_square > limits::road_steps) {
        throw TangledWalls(
            fmt::format("the walls are more than {} squares long in all; remove any hatching",
                        limits::road_steps));
    }
}

/// Calls `visit` for each node within a square of the line, and for some others.
template <class Visit>
void for_each_node_near(const Line& line, Visit&& visit) {
    const Point along = line.to - line.from;
    const bool is_steep = std::abs(along.y) > std::abs(along.x);
    const auto level = [&](auto p) { return is_steep ? decltype(p){p.y, p.x} : p; };
    const Point from = level(line.from);
    const Point slope = level(along);
    const Box box = line.bounds().grown(1);
    for (int x = level(box.min).x; x <= level(box.max).x; ++x) {
        const std::int64_t units = from.y + (x * units_per_square - from.x) * slope.y / slope.x;
        const auto middle = static_cast<int>(floor_div(units, units_per_square));
        for (int y = middle - 2; y <= middle + 2; ++y) visit(level(Vec{x, y}));
    }
}

}  // namespace

Road find_road(const Grid& grid) {
    Road road{NodeSet(grid.bounds())};
    for_each_node(grid.bounds(), [&](Vec node) {
        if (grid.at(node) != Cell::wall) road.nodes.insert(node);
    });
    return road;
}

std::optional<Road> find_road(const Outline& outline, const Line& finish) {
    const std::vector<Segment> pieces = outline.pieces();
    refuse_endless(pieces);
    const auto walks = region_around(pieces, finish);
    if (!walks) return std::nullopt;

    Road road{NodeSet(outline.bounds())};
    for (const Boundary& walk : *walks) {
        if (std::ranges::all_of(walk, &Border::two_sided)) continue;
        road.rims.push_back(rim_of(walk));
        for (const Border& border : walk) flip_along(border, road.nodes);
    }
    road.nodes.fill_even_odd();
    for (const Segment& piece : pieces) clear_nodes_on(piece, road.nodes);
    return road;
}

std::vector<Vec> nodes_at_line(const Line& line, const Road& road) {
    const Point along = line.to - line.from;
    const std::int64_t length_squared = dot(along, along);
    std::vector<Vec> nodes;
    for_each_node_near(line, [&](Vec node) {
        if (!road.nodes.contains(node)) return;
        const std::int64_t progress = dot(along, to_point(node) - line.from);
        const Wide ahead = line.side(to_point(node));
        if (progress >= 0 && progress <= length_squared && ahead >= 0 &&
            ahead * ahead < Wide{length_squared} * units_per_square * units_per_square) {
            nodes.push_back(node);
        }
    });
    std::ranges::sort(nodes, {}, [](Vec node) { return std::pair(node.y, node.x); });
    return nodes;
}

}  // namespace racetrack
