#include "solver/draw/labels.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "solver/draw/lettering.hpp"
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

}  // namespace

LabelPlacer::LabelPlacer(const Rect& frame)
    : frame_(frame),
      columns_(cell_at(frame.width()) + 1),
      rows_(cell_at(frame.height()) + 1),
      cells_(static_cast<std::size_t>(columns_) * rows_) {}

template <class Visit>
void LabelPlacer::for_each_cell(const Rect& area, Visit&& visit) const {
    const Spot from = area.min - frame_.min;
    const Spot to = area.max - frame_.min;
    for (int y = std::max(0, cell_at(from.y)); y <= std::min(rows_ - 1, cell_at(to.y)); ++y) {
        for (int x = std::max(0, cell_at(from.x)); x <= std::min(columns_ - 1, cell_at(to.x));
             ++x) {
            visit(static_cast<std::size_t>(y) * columns_ + x);
        }
    }
}

void LabelPlacer::mark(const Rect& area, Use use) {
    for_each_cell(area, [&](std::size_t cell) { cells_[cell] = std::max(cells_[cell], use); });
}

void LabelPlacer::reserve(const Rect& area) {
    mark(area, Use::reserved);
}

void LabelPlacer::avoid(const Contours& lines, double width) {
    for (const Contour& line : lines) {
        if (line.spots.empty()) continue;
        Spot from = line.closed ? line.spots.back() : line.spots.front();
        for (const Spot to : line.spots) {
            const int steps = cell_at((to - from).length()) + 1;
            for (int step = 0; step <= steps; ++step) {
                const Spot spot = from + (to - from) * (static_cast<double>(step) / steps);
                mark(Rect::around(spot, width / 2, width / 2), Use::avoided);
            }
            from = to;
        }
    }
}

std::optional<int> LabelPlacer::clutter(const Rect& area) const {
    bool usable = frame_.contains(area.min) && frame_.contains(area.max);
    int avoided = 0;
    for_each_cell(area, [&](std::size_t cell) {
        usable = usable && cells_[cell] != Use::reserved;
        avoided += cells_[cell] == Use::avoided ? 1 : 0;
    });
    return usable ? std::optional(avoided) : std::nullopt;
}

bool LabelPlacer::is_free(const Rect& area) const {
    return clutter(area).has_value();
}

std::vector<Item> LabelPlacer::place(const Label& label) {
    const Spot half{text_width(label.text, label_size, true) / 2 + 1, label_size / 2};
    const double best_angle = std::atan2(label.side.y, label.side.x);
    double least_cost = std::numeric_limits<double>::infinity();
    Spot heading;
    double gap = 0;
    const auto centre_for = [&](Spot direction, double distance) {
        return label.target + direction * (label.clearance + distance + reach(half, direction));
    };
    for (const double distance : {2.5, 5.0, 9.0, 14.0, 20.0}) {
        for (int turn = 1 - directions / 2; turn <= directions / 2; ++turn) {
            const double angle = best_angle + turn * 2 * std::numbers::pi / directions;
            const Spot direction{std::cos(angle), std::sin(angle)};
            const auto covered =
                clutter(Rect::around(centre_for(direction, distance), half.x, half.y));
            if (!covered) continue;
            // Straight across from the best side is still square to the line that is labelled.
            const double askew = std::abs(std::sin(angle - best_angle));
            const double cost = *covered + distance + 0.4 * std::abs(turn) + 4 * askew;
            if (cost >= least_cost) continue;
            least_cost = cost;
            heading = direction;
            gap = distance;
        }
    }
    if (gap == 0) return {};

    const Spot centre = centre_for(heading, gap);
    reserve(Rect::around(centre, half.x + 1, half.y));
    std::vector<Item> items;
    if (gap > 5) {
        const Spot foot = label.target + heading * label.clearance;
        items.emplace_back(
            Shape{.contours = {{{foot, foot + heading * gap}}}, .pen = Pen{label.colour, 0.7}});
    }
    Text text = centred(centre, label.text, label_size, label.colour, true);
    text.halo = palette::road.faded(0.85);
    items.emplace_back(std::move(text));
    return items;
}

}  // namespace racetrack::draw
