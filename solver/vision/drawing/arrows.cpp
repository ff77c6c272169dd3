// Which painted shapes are arrows, and where they point.
#include <algorithm>
#include <array>
#include <numbers>

#include "solver/vision/drawing/drawing.hpp"

namespace racetrack::picture::drawing {
namespace {

/// 1 if the shape is an arrow or a wedge that points along `axis`, -1 if against it, else 0.
int pointing(const std::vector<Spot>& offsets, Spot axis) {
    constexpr int slices = 8;
    const auto [back, front] =
        std::ranges::minmax(offsets, {}, [&](Spot offset) { return dot(offset, axis); });
    const double length = dot(front - back, axis) + 0.01;
    std::array<double, slices> widths{};
    for (const Spot offset : offsets) {
        double& width = widths[std::clamp(
            static_cast<int>(dot(offset - back, axis) / length * slices), 0, slices - 1)];
        width = std::max(width, std::abs(cross(axis, offset)));
    }
    for (const int way : {1, -1}) {
        const auto widest = std::ranges::max_element(widths) - widths.begin();
        const double most = widths[widest];
        const bool has_point = widths.back() < 0.6 * most;
        const bool has_shaft = widest >= 3 && std::max(widths[0], widths[1]) < 0.45 * most &&
                               widths[1] < 1.3 * widths[0] + 1 && widths[6] > 1.3 * widths[1];
        const bool is_wedge = widest <= 1 && widths[4] > 0.4 * most && widths[4] < 0.85 * most &&
                              widths[6] < 0.8 * widths[4];
        if (has_point && (has_shaft || is_wedge)) return way;
        std::ranges::reverse(widths);
    }
    return 0;
}

/// As `pointing`, along the bar's normal, for a patch near the bar that lies about that way.
int pointing_past(const Patch& patch, const Bar& bar, double reach) {
    const cv::Moments moments = cv::moments(patch.mask, true);
    const Spot centre{moments.m10 / moments.m00, moments.m01 / moments.m00};
    if ((to_spot(patch.box.tl()) + centre - bar.middle).length() > reach) return 0;
    std::vector<Spot> offsets;
    for (const cv::Point pixel : pixels_in(patch.mask)) offsets.push_back(to_spot(pixel) - centre);

    // The axis along which a mirror maps most of the patch onto it.
    std::pair<std::ptrdiff_t, Spot> best;
    for (int degrees = -40; degrees <= 40; degrees += 4) {
        const double turn = degrees * std::numbers::pi / 180;
        const Spot axis = bar.normal() * std::cos(turn) + bar.along * std::sin(turn);
        const auto hits = std::ranges::count_if(offsets, [&](Spot offset) {
            return value_at(patch.mask, centre + axis * (2 * dot(offset, axis)) - offset) != 0;
        });
        if (hits > best.first) best = {hits, axis};
    }
    return 5 * best.first >= 3 * std::ssize(offsets) ? pointing(offsets, best.second) : 0;
}

}  // namespace

bool is_arrow(const Patch& patch) {
    std::vector<Spot> spots;
    for (const cv::Point pixel : pixels_in(patch.mask)) spots.push_back(to_spot(pixel));
    const Span shaft = extent_of(spots);
    for (Spot& spot : spots) spot = spot - shaft.middle();
    return pointing(spots, shaft.direction()) != 0;
}

std::optional<bool> arrow_follows_normal(const Colours& colours, const FilledRoad& road,
                                         const Bar& bar) {
    std::array<bool, 3> seen{};
    // On the road and beside it.
    const cv::Mat1b on_road = road.mask & (colours.labels != road.colour);
    for (const cv::Mat1b& marks :
         {on_road, cv::Mat1b(~road.mask & (colours.labels != colours.ground))}) {
        for (const Patch& patch : patches_of(marks, 8, 12)) {
            if (patch.extent() < std::max(7.0, 0.15 * road.width) ||
                patch.extent() > 3 * road.width)
                continue;
            const cv::Mat1b near = morphed(road.mask(patch.box), cv::MORPH_DILATE, 2);
            // A kerb tapers too, but it touches the road from outside.
            const bool is_kerb =
                marks.data != on_road.data && cv::countNonZero(near & patch.mask) > 0;
            if (!is_kerb) seen[1 + pointing_past(patch, bar, 3 * road.width)] = true;
        }
    }
    return seen[0] == seen[2] ? std::nullopt : std::optional(seen[2]);
}

}  // namespace racetrack::picture::drawing
