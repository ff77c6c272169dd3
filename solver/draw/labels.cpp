#include "solver/draw/labels.hpp"

#include <algorithm>
#include <numbers>

#include "solver/draw/palette.hpp"

namespace racetrack::draw {
namespace {

constexpr double cell_side = 2;
constexpr double label_size = 11;
constexpr int directions = 16;

int cell_at(double offset) {
    return static_cast<int>(std::floor(offset / cell_side));
}

// From a rectangle's centre to its edge, along a unit direction.
double reach(Spot half, Spot direction) {
    return 1 / std::max(std::abs(direction.x) / half.x, std::abs(direction.y) / half.y);
}

// In ems. A character of several bytes counts at its first.
double advance(char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0xe0 || std::string_view("mwMW@%").find(c) != std::string_view::npos) return 1;
    if (byte >= 0xc0 || (c >= 'A' && c <= 'Z')) return 0.76;
    if (byte >= 0x80) return 0;
    return std::string_view(" .,:;'!ijlftr()-").find(c) != std::string_view::npos ? 0.38 : 0.64;
}

std::size_t bytes_that_fit(std::string_view text, double size, bool bold, double width) {
    std::size_t count = 0;
    while (count < text.size() && (width -= text_width(text.substr(count, 1), size, bold)) >= 0) {
        ++count;
    }
    return count;
}

}  // namespace

LabelPlacer::LabelPlacer(const Rect& frame)
    : frame_(frame),
      room_{{}, {cell_at(frame.width()), cell_at(frame.height())}},
      costs_(room_.area()) {}

template <class Visit>
void LabelPlacer::for_each_cell(const Rect& area, Visit&& visit) const {
    const Spot from = area.min - frame_.min;
    const Spot to = area.max - frame_.min;
    const Box cells{{std::max(0, cell_at(from.x)), std::max(0, cell_at(from.y))},
                    {std::min(room_.max.x, cell_at(to.x)), std::min(room_.max.y, cell_at(to.y))}};
    for_each_node(cells, [&](Vec cell) { visit(cell.y * room_.width() + cell.x); });
}

void LabelPlacer::mark(const Rect& area, std::uint16_t cost) {
    for_each_cell(area, [&](std::size_t cell) { costs_[cell] = std::max(costs_[cell], cost); });
}

void LabelPlacer::avoid(const Contours& lines, double width) {
    for (const Contour& line : lines) {
        if (line.spots.empty()) continue;
        Spot from = line.closed ? line.spots.back() : line.spots.front();
        for (const Spot to : line.spots) {
            const int steps = cell_at((to - from).length()) + 1;
            for (int step = 0; step <= steps; ++step) {
                const Spot spot = from + (to - from) * (static_cast<double>(step) / steps);
                mark(Rect::around(spot, width / 2, width / 2), 1);
            }
            from = to;
        }
    }
}

double LabelPlacer::clutter(const Rect& area) const {
    double cost = frame_.contains(area.min) && frame_.contains(area.max) ? 0 : forbidden;
    for_each_cell(area, [&](std::size_t cell) { cost += costs_[cell]; });
    return cost;
}

std::vector<Item> LabelPlacer::place(const Label& label) {
    const Spot half{text_width(label.text, label_size, true) / 2 + 1, label_size / 2};
    double least_cost = forbidden;
    Span pointer;
    Spot centre;
    for (const double gap : {2.5, 5.0, 9.0, 14.0, 20.0}) {
        for (int turn = 1 - directions / 2; turn <= directions / 2; ++turn) {
            const double askew = turn * 2 * std::numbers::pi / directions;
            const double angle = std::atan2(label.side.y, label.side.x) + askew;
            const Spot way{std::cos(angle), std::sin(angle)};
            const Spot foot = label.target + way * label.clearance;
            const Spot middle = foot + way * (gap + reach(half, way));
            // Straight across from the best side is still square to the line that is labelled.
            const double cost = clutter(Rect::around(middle, half.x, half.y)) + gap +
                                0.4 * std::abs(turn) + 4 * std::abs(std::sin(askew));
            if (cost >= least_cost) continue;
            least_cost = cost;
            pointer = {foot, foot + way * gap};
            centre = middle;
        }
    }
    if (least_cost == forbidden) return {};

    reserve(Rect::around(centre, half.x + 1, half.y));
    Text text = centred(centre, label.text, label_size, label.colour, true);
    text.halo = palette::road.faded(0.85);
    if (pointer.length() < 6) return {text};
    return {stroke(pointer.from, pointer.to, {label.colour, 0.7}), text};
}

double text_width(std::string_view text, double size, bool bold) {
    double ems = 0;
    for (const char c : text) ems += advance(c);
    return ems * size * (bold ? 1.1 : 1);
}

std::vector<std::string> wrap(std::string_view text, double size, bool bold, double width,
                              std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t fit = bytes_that_fit(text, size, bold, width);
        if (fit == text.size()) {
            lines.emplace_back(text);
            break;
        }
        if (lines.size() + 1 >= most_lines) {
            lines.emplace_back(text.substr(0, bytes_that_fit(text, size, bold, width - size)));
            lines.back() += "…";
            break;
        }
        const std::size_t space = text.rfind(' ', fit);
        const bool at_space = space != std::string_view::npos;
        lines.emplace_back(text.substr(0, at_space ? space : fit));
        text.remove_prefix(at_space ? space + 1 : fit);
    }
    return lines;
}

Text centred(Spot centre, std::string text, double size, Colour colour, bool bold) {
    return {centre + Spot{0, size * 0.36}, std::move(text), size, colour, Anchor::middle, bold};
}

}  // namespace racetrack::draw
