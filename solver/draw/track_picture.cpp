// The track itself: road, walls, gates and starts.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "solver/draw/contours.hpp"
#include "solver/draw/palette.hpp"
#include "solver/draw/pictures.hpp"

namespace racetrack::draw {
namespace {

// A gate is drawn at least this long, so that it can be found on a large circuit.
constexpr double shortest_gate = 28;

Colour gate_colour(const Sheet& sheet, Colour colour) {
    return sheet.is_printout() ? colour.faded(palette::printed_gate_opacity) : colour;
}

// Rows of dashes from `from` to `to`, stacked to the right of that way.
Shape chequers(Spot from, Spot to, double side, int rows, Colour colour) {
    const Spot along = (to - from).unit() * side;
    Shape shape{.pen = Pen{colour, side, {side, side}, false}};
    for (int row = 0; row < rows; ++row) {
        const Spot offset = along.turned() * (row + 0.5);
        shape.contours.push_back({{from + offset + along * (row % 2), to + offset}});
    }
    return shape;
}

void draw_walls(Sheet& sheet, const Layout& layout, Contours walls) {
    if (sheet.is_printout()) {
        // Bolder than a pen, and over the gates so that they are unbroken.
        const Pen bold{palette::printed_wall, 0.2 * pixels_per_printed_square};
        sheet.placer().avoid(walls, bold.width);
        sheet.stamp(layout, walls);
        return sheet.add(Layer::lines, Shape{.contours = std::move(walls), .pen = bold});
    }
    const double width = std::clamp(0.9 + sheet.view().square() / 13, 1.0, 3.0);
    sheet.placer().avoid(walls, width);
    const Pen pen = sheet.has_underlay() ? Pen{palette::traced_wall, std::min(width, 1.8)}
                                         : Pen{palette::ink, width};
    sheet.add(Layer::walls, Shape{.contours = std::move(walls), .pen = pen});
    if (sheet.has_underlay()) sheet.add(Key{{stroke({0, 0}, {16, 0}, pen)}, 16, "wall, as read"});
}

void draw_road(Sheet& sheet, Contours rims) {
    sheet.add(Layer::ground,
              Shape{std::move(rims), sheet.has_underlay() ? palette::traced_road : palette::road});
}

void add_finish_key(Sheet& sheet) {
    sheet.add(
        Key{{chequers({0, -6}, {16, -6}, 4, 3, gate_colour(sheet, palette::ink))}, 16, "finish"});
}

// A bare number would read as a move.
std::string checkpoint_name(std::size_t number) {
    return fmt::format("C{}", number);
}

// Its outline widens a zone that would be too small to notice.
Pen zone_pen(const Sheet& sheet, Colour colour) {
    return {gate_colour(sheet, colour), std::max(1.0, 4 - sheet.view().square())};
}

void draw_finish_zone(Sheet& sheet, const Contours& zone) {
    const Rect box = bounds(zone);
    const double square = sheet.view().square();
    const double side = square >= 8 ? square / std::ceil(square / 12) : 3.5;
    Shape pattern = chequers(box.min, {box.max.x, box.min.y}, side,
                             static_cast<int>(std::ceil(box.height() / side)),
                             gate_colour(sheet, palette::ink.faded(0.7)));
    pattern.clip = zone;
    sheet.add(Layer::gates, Shape{zone, palette::road, zone_pen(sheet, palette::ink)});
    sheet.add(Layer::gates, std::move(pattern));
    sheet.placer().avoid(zone, 4);
    add_finish_key(sheet);
}

void draw_checkpoint_zone(Sheet& sheet, const Contours& zone, int number) {
    constexpr int most_labels = 8;
    const Colour fill = palette::checkpoint.faded(0.18);
    const Pen pen = zone_pen(sheet, palette::checkpoint);
    sheet.add(Layer::areas, Shape{zone, fill, pen});
    int labels = 0;
    for (const Contour& part : zone) {
        if (!is_clockwise(part) || ++labels > most_labels) continue;
        // Within a plain block; else at a corner, since the middle may not be part of it.
        const bool is_block = part.spots.size() == 4;
        const Spot at = is_block ? bounds(Contours{part}).centre() : part.spots.front();
        sheet.add(
            Label{at, checkpoint_name(number), palette::checkpoint, {0, -1}, is_block ? 4.0 : 0.0});
    }
    sheet.add(Key{{Shape{{Contour::of({{0, -6}, {14, 6}})}, fill, pen}}, 14, "checkpoint"});
}

void draw_grid(Sheet& sheet, const Layout& layout, const Grid& grid) {
    Patch road(sheet.view());
    std::map<Cell, Patch> zones;
    for_each_node(grid.bounds(), [&](Vec node) {
        const Cell cell = grid.at(node);
        if (cell == Cell::wall) return;
        road.add(node);
        if (cell != Cell::road) zones.try_emplace(cell, sheet.view()).first->second.add(node);
    });
    Contours rims = road.contours();
    draw_road(sheet, rims);
    draw_walls(sheet, layout, std::move(rims));
    for (const auto& [cell, patch] : zones) {
        const Contours zone = patch.contours();
        if (zone.empty()) continue;
        if (cell == Cell::finish) {
            draw_finish_zone(sheet, zone);
        } else {
            draw_checkpoint_zone(sheet, zone, checkpoint_number(cell));
        }
    }
}

// A gate's line on the page. Beyond `to` is the better place for what is written beside it.
struct GateLine : Span {
    Spot heading;

    Spot beside(double zoom = 1) const { return lengthened(12 * zoom).to; }
};

GateLine place_gate(const Viewport& view, const Line& line, const Road* road) {
    Span span{view.at(line.from), view.at(line.to)};
    span = span.lengthened(std::max(0.0, shortest_gate - span.length()) / 2);
    const GateLine one{span, span.direction().turned()};
    const GateLine other{span.reversed(), one.heading};
    // Off the road if possible, and on the outside of a circuit.
    const auto merit = [&](const GateLine& gate) {
        const bool on_road = road && road->nodes.contains(view.nearest_node(gate.beside()));
        return std::pair(!on_road, (gate.to - view.frame().centre()).length());
    };
    return merit(one) > merit(other) ? one : other;
}

void draw_arrow(Sheet& sheet, const GateLine& gate, double length, Colour colour, double zoom = 1) {
    const Spot middle = gate.beside(zoom);
    const Spot half = gate.heading * (zoom * length / 2);
    const Span shaft{middle - half, middle + half};
    const Spot neck = shaft.to - gate.heading * (7 * zoom);
    const Spot barb = shaft.ahead() * (4 * zoom);
    const Contours arrow{Contour{{shaft.from, shaft.to, neck + barb, neck - barb, shaft.to}}};
    sheet.placer().reserve(bounds(arrow));
    sheet.add(Layer::gates, Shape{arrow, colour, Pen{colour, 2.2}});
}

void draw_finish_line(Sheet& sheet, const GateLine& gate) {
    constexpr int rows = 3;  // Wider than the starts that stand on it.
    const double length = gate.length();
    const double side =
        length / std::round(length / std::clamp(sheet.view().square() / 4, 3.5, 8.0));
    const Spot half = gate.direction().turned() * (side * rows / 2);
    const Contours band{
        {{gate.from - half, gate.to - half, gate.to + half, gate.from + half}, true}};
    const Colour ink = gate_colour(sheet, palette::ink);
    sheet.add(Layer::gates, Shape{band, palette::road, Pen{ink, 0.8}});
    sheet.add(Layer::gates, chequers(gate.from - half, gate.to - half, side, rows, ink));
    sheet.placer().avoid(band, side);
    // The arrow grows with the squares, by which the reader of pictures measures it.
    const double square = sheet.view().square();
    draw_arrow(sheet, gate, std::clamp(square * 1.5, 26.0, 36.0), ink, std::max(1.0, square / 24));
    add_finish_key(sheet);
}

void draw_checkpoint_line(Sheet& sheet, const GateLine& gate, std::size_t number) {
    const double width = std::clamp(sheet.view().square() / 8, 2.0, 3.0);
    const Pen pen{gate_colour(sheet, palette::checkpoint), width, {width * 2, width}, false};
    sheet.add(Layer::gates, stroke(gate.from, gate.to, pen));
    sheet.placer().avoid({{{gate.from, gate.to}}}, width);
    draw_arrow(sheet, gate, 18, pen.colour);
    sheet.add(
        Label{gate.beside(), checkpoint_name(number), palette::checkpoint, gate.direction(), 6});
    sheet.add(Key{{stroke({0, 0}, {16, 0}, pen)}, 16, "checkpoint"});
}

void draw_starts(Sheet& sheet, const std::vector<Vec>& starts) {
    if (starts.empty()) return;
    const double width = std::min(sheet.view().square() * 0.42, 13.0);
    const Colour colour = gate_colour(sheet, palette::start);
    const Shape dots = dots_on(starts, sheet.view(), colour, width);
    sheet.placer().avoid(dots.contours, width);
    sheet.add(Layer::gates, dots_on(starts, sheet.view(), palette::road, width + 2));
    sheet.add(Layer::gates, dots);
    sheet.add(Key{{Circle{{5, 0}, 5, colour}}, 10, "start"});
}

}  // namespace

Box extent(const Layout& layout, const Path& line) {
    Box box = layout.bounds();
    const auto include_line = [&](const Line& gate) {
        box.include_point(gate.from);
        box.include_point(gate.to);
    };
    // A grid's line ends half a square beyond its nodes, which the margin holds.
    if (layout.finish_line && layout.outline()) include_line(*layout.finish_line);
    std::ranges::for_each(layout.checkpoint_lines, include_line);
    for (const Vec start : layout.starts) box.include(start);
    for (const State& state : line) box.include(state.at);
    return box;
}

void draw_track(Sheet& sheet, const Layout& layout, const Road* road) {
    const Viewport& view = sheet.view();
    if (const Grid* grid = layout.grid()) {
        draw_grid(sheet, layout, *grid);
    } else {
        if (road) draw_road(sheet, to_contours(road->rims, view));
        draw_walls(sheet, layout, to_contours(layout.outline()->walls, view));
    }
    if (layout.finish_line) draw_finish_line(sheet, place_gate(view, *layout.finish_line, road));
    for (std::size_t i = 0; i < layout.checkpoint_lines.size(); ++i) {
        draw_checkpoint_line(sheet, place_gate(view, layout.checkpoint_lines[i], road), i + 1);
    }
    draw_starts(sheet, layout.starts);
}

}  // namespace racetrack::draw
