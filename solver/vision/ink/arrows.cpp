// Which pen marks are arrows.
#include <algorithm>
#include <array>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

// In squares.
constexpr double shortest_arrow = 1.3;
constexpr double longest_arrow = 15;
constexpr double shortest_race = 40;
constexpr double word_spacing = 1.2;

/// The mark's own ink. Thinning loses the barbs of a small or a filled head.
std::vector<Spot> ink_of(const Mark& mark, const Surroundings& around) {
    const double scale = around.ink.pixels_per_square;
    std::vector<cv::Point> middle;
    for (const Spot spot : mark.points()) middle.push_back(to_pixel(spot, scale));
    const int reach = cvRound(0.55 * scale);
    const cv::Rect room = grown(cv::boundingRect(middle), reach, around.ink.mask);
    cv::Mat1b near(room.size(), 0);
    for (const cv::Point pixel : middle)
        cv::circle(near, pixel - room.tl(), reach, 255, cv::FILLED);
    near &= around.ink.mask(room);
    for (const cv::Point pixel : middle) {
        if (near(pixel - room.tl()) == 255)
            cv::floodFill(near, pixel - room.tl(), 1, nullptr, {}, {}, 8);
    }
    std::vector<Spot> spots;
    for (const cv::Point pixel : pixels_in(near == 1)) {
        const Spot spot = to_spot(pixel + room.tl(), scale);
        if (around.road.distance_to_rim(spot) > 0.25 && !is_near(around.lines, spot, 0.3))
            spots.push_back(spot);
    }
    return spots;
}

enum class Likeness { none, rough, neat, slender };

/// How like the ink is to a shaft with two barbs that sweep back from its far end.
Likeness likeness_of(const std::vector<Spot>& spots, const Span& shaft, double scale) {
    const double length = shaft.length();
    const Spot axis = shaft.direction();
    const auto along = [&](Spot spot) { return dot(spot - shaft.from, axis) / length; };
    const auto count = [&](const auto& test) {
        return static_cast<double>(std::ranges::count_if(spots, test));
    };
    const double half_width =
        count([&](Spot spot) { return along(spot) < 0.4; }) / (scale * scale * 0.8 * length);
    const double slack = half_width + 0.06 + 0.04 * length;

    const auto aside = [&](Spot spot) {
        return along(spot) > 0.4 ? cross(axis, spot - shaft.to) : 0.0;
    };
    const auto [left, right] = std::ranges::minmax(spots, {}, aside);
    const double narrower = std::min(-aside(left), aside(right)) - half_width;
    const double wider = std::max(-aside(left), aside(right)) - half_width;
    if (half_width > 0.1 * length || narrower < std::max(0.08, 0.3 * wider)) return Likeness::none;
    const auto is_drawn = [&](Spot where) {
        return std::ranges::any_of(spots,
                                   [&](Spot spot) { return (spot - where).length() < slack; });
    };
    const std::array barbs{Span{shaft.to, left}, Span{shaft.to, right}};
    for (const Span& barb : barbs) {
        const double sweep = -dot(barb.direction(), axis);
        if (sweep < 0.35 || sweep > 0.98 || !is_drawn(barb.middle())) return Likeness::none;
    }
    const Curve head{shaft.to, left, right, shaft.to};
    const double fitting = count([&](Spot spot) {
        return shaft.distance_to(spot) < slack || encloses(head, spot) ||
               nearest_on(head, spot).distance < slack;
    });
    if (fitting < 0.93 * static_cast<double>(spots.size()) || !is_drawn(shaft.middle()))
        return Likeness::none;
    const bool is_ragged = std::ranges::any_of(
        spots, [&](Spot spot) { return along(spot) < 0.45 && shaft.distance_to(spot) > slack; });
    if (is_ragged || std::abs(along(left) - along(right)) > 0.15 || narrower < 0.45 * wider)
        return Likeness::rough;
    return half_width < 0.05 * length ? Likeness::slender : Likeness::neat;
}

bool stands_alone(const Mark& mark, const Span& extent, const Surroundings& around) {
    return std::ranges::none_of(around.marks, [&](const Mark& other) {
        return &other != &mark && other.pen == mark.pen && other.is_on_road == mark.is_on_road &&
               other.length() > 0.7 && std::ranges::any_of(other.points(), [&](Spot spot) {
                   return extent.distance_to(spot) < word_spacing;
               });
    });
}

/// A move that ends in a cross looks much like an arrow.
bool has_raced(int pen, const std::vector<Mark>& marks) {
    double length = 0;
    for (const Mark& mark : marks) length += mark.pen == pen && mark.is_on_road ? mark.length() : 0;
    return length > shortest_race;
}

}  // namespace

std::optional<Arrow> as_arrow(const Mark& mark, const Surroundings& around) {
    const double rough = extent_of(mark.points()).length();
    // A word has more stroke for its size.
    if (rough < 1 || rough > longest_arrow || mark.length() > 2.6 * rough) return std::nullopt;
    if (mark.is_on_road && has_raced(mark.pen, around.marks)) return std::nullopt;
    const std::vector<Spot> spots = ink_of(mark, around);
    if (spots.empty()) return std::nullopt;
    const Span extent = extent_of(spots);
    // What lies on a wall is no arrow: another pen ran along the wall there.
    if (extent.length() < shortest_arrow || around.road.distance_to_rim(extent.middle()) < 0.4)
        return std::nullopt;
    const Likeness forwards = likeness_of(spots, extent, around.ink.pixels_per_square);
    const Likeness backwards = likeness_of(spots, extent.reversed(), around.ink.pixels_per_square);
    if (forwards == backwards) return std::nullopt;
    const Likeness likeness = std::max(forwards, backwards);
    const bool is_alone = stands_alone(mark, extent, around);
    if (likeness == Likeness::rough && !is_alone) return std::nullopt;
    return Arrow{forwards > backwards ? extent : extent.reversed(),
                 likeness == Likeness::slender || (likeness == Likeness::neat && is_alone)};
}

}  // namespace racetrack::picture
