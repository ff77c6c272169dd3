// What is painted on a filled road: bars across it, and arrows.
#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>

#include "solver/vision/drawing/drawing.hpp"

namespace racetrack::picture::drawing {
namespace {

/// `mask` with every slit filled that a disc of this radius cannot enter.
cv::Mat1b with_slits_filled(const cv::Mat1b& mask, double radius) {
    const int margin = cvCeil(radius) + 2;
    cv::Mat1b framed;
    cv::copyMakeBorder(mask, framed, margin, margin, margin, margin, cv::BORDER_CONSTANT, 0);
    cv::Mat1f depth;
    cv::distanceTransform(framed == 0, depth, cv::DIST_L2, cv::DIST_MASK_5);
    cv::distanceTransform(depth <= radius, depth, cv::DIST_L2, cv::DIST_MASK_5);
    return (depth(cv::Rect({margin, margin}, mask.size())) > radius) | mask;
}

/// The pixels of every colour but the road's, the ground's, and those that line much of the road.
cv::Mat1b find_paint(const Colours& colours, const FilledRoad& road) {
    const cv::Mat1b wider = morphed(road.mask, cv::MORPH_DILATE, colours.is_crisp ? 1 : 2);
    const std::vector<int> rim = colours.count(wider & ~road.mask);
    const int length = std::reduce(rim.begin(), rim.end());
    return mask_where(colours.labels, [&](int label) {
        return label != road.colour && label != colours.ground && rim[label] * 5 < length;
    });
}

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

bool is_arrow(const Patch& patch) {
    std::vector<Spot> spots;
    for (const cv::Point pixel : pixels_in(patch.mask)) spots.push_back(to_spot(pixel));
    const Span shaft = extent_of(spots);
    for (Spot& spot : spots) spot = spot - shaft.middle();
    return pointing(spots, shaft.direction()) != 0;
}

/// Smoothing leaves a hairline nearer to the road's colour than to its own.
void cut_hairlines(const Colours& colours, FilledRoad& road) {
    const cv::Mat1b tinged = mask_where(colours.shades, [&](const cv::Vec3b& shade) {
        return distance({shade[0], shade[1], shade[2]}, colours.palette[road.colour]) > 80;
    });
    const cv::Mat1b near_areas = morphed(morphed(tinged, cv::MORPH_OPEN, 1), cv::MORPH_DILATE, 2);
    cv::Mat1b hairs(tinged.size(), 0);
    for (const Patch& patch : patches_of(tinged & ~near_areas, 8, 12)) {
        if (patch.extent() >= 0.3 * road.width) hairs(patch.box).setTo(255, patch.mask);
    }
    road.mask &= ~(tinged & morphed(hairs, cv::MORPH_DILATE, 3));
}

class BarFinder {
public:
    BarFinder(const Colours& colours, FilledRoad& road) : colours_(colours), road_(road) {}

    void find_bars() {
        std::vector<Patch> blocks;
        cv::Mat1b lines = slits_ & paint_;
        const std::vector<int> painted = colours_.count(paint_ & ~road_.mask);
        for (int label = 0; label < std::ssize(painted); ++label) {
            if (painted[label] < 0.3 * road_.width) continue;
            for (Patch& patch : patches_of(colours_.labels == label, 8)) {
                // A barrier between two lanes looks like a bar there, but it runs on.
                if (is_too_long(patch) && patch.area > road_.width * road_.width) {
                    lines(patch.box).setTo(0, patch.mask);
                } else if (!is_too_long(patch)) {
                    blocks.push_back(std::move(patch));
                }
            }
        }
        // One bar may have several colours, side by side or chequered.
        for (const Patch& patch : patches_of(lines, 8, 2))
            try_patch(patch, &BarFinder::is_crossing);
        for (const Patch& patch : blocks) try_patch(patch, &BarFinder::is_zone);
        if (!road_.bars.empty()) return;
        for (const Patch& patch : patches_of(slits_, 8, 2))
            try_patch(patch, &BarFinder::is_line_in_wall_colour);
    }

    /// Dots, dashes and arrows. What is stouter, or a cell in the walls' colour, is an obstacle.
    void drive_over_paint() {
        const cv::Rect inside(1, 1, bare_.cols - 2, bare_.rows - 2);
        std::vector<std::pair<Patch, bool>> strokes;  // And whether each is in a wall's colour.
        for (Patch& island : patches_of(~road_.mask, 8)) {
            if (island.extent() > 2 * road_.width || (island.box & inside) != island.box) continue;
            double half = 0;
            cv::minMaxLoc(depth_of(island.mask), nullptr, &half);
            const bool is_paint =
                2 * cv::countNonZero(island.mask & paint_(island.box)) > island.area;
            const double stoutest = is_paint ? 0.4 : has_cells_ ? 0 : 0.15;
            if (2 * half - 1 > stoutest * road_.width) continue;
            road_.mask(island.box).setTo(255, island.mask);
            road_.painted += island.area > 4 * blur_ * blur_;
            // Among cells, every colour has a meaning.
            const double shortest = has_cells_ ? 0 : is_paint ? 0.5 : 0.25;
            if (island.extent() >= shortest * road_.width && (has_cells_ || !is_arrow(island)))
                strokes.emplace_back(std::move(island), !is_paint);
        }
        // Many strokes are a dashed line.
        constexpr std::size_t fewest_dashes = 8;
        const bool are_dashes = strokes.size() >= fewest_dashes && !has_cells_;
        for (const auto& [stroke, is_wall_colour] : strokes) {
            const Spot at = to_spot(stroke.box.tl() + pixels_in(stroke.mask)[stroke.area / 2]);
            if (is_wall_colour && !are_dashes) {
                road_.mask(stroke.box).setTo(0, stroke.mask);
                road_.painted -= stroke.area > 4 * blur_ * blur_;
                road_.doubtful_wall = at;
            } else if (is_wall_colour || !are_dashes) {
                road_.doubtful_paint = at;
            }
        }
    }

private:
    using Test = bool (BarFinder::*)(const Bar&, double) const;

    bool is_bare(Spot at) const { return value_at(bare_, at) != 0; }

    bool is_too_long(const Patch& patch) const { return patch.extent() > 5 * road_.width + 4; }

    /// `side` is 1 or -1.
    bool has_road_beside(const Bar& bar, int side) const {
        int hits = 0;
        for (int i = -3; i <= 3; ++i) {
            const auto probe = [&](double gap) {
                return is_bare(bar.at(i * bar.length / 8, side * (bar.thickness / 2 + gap)));
            };
            hits += probe(0.6) || probe(1.4 + blur_);
        }
        return hits >= 5;
    }

    /// Whether the road ends near both ends of the bar, on a line `sideways` of it.
    bool spans_road(const Bar& bar, double sideways) const {
        const auto meets_wall = [&](int end) {
            for (int beyond = 0; beyond <= 0.15 * bar.length + blur_; ++beyond) {
                if (!is_bare(bar.at(end * (bar.length / 2 + 0.6 + beyond), sideways))) return true;
            }
            return false;
        };
        return meets_wall(1) && meets_wall(-1);
    }

    bool is_crossing(const Bar& bar, double fill) const {
        return fill >= 0.35 && has_road_beside(bar, 1) && has_road_beside(bar, -1) &&
               spans_road(bar, 0);
    }

    /// A block of one colour, which may be the end of the road. Beside a kerb, the road runs on.
    bool is_zone(const Bar& bar, double fill) const {
        return fill >= 0.8 && std::ranges::any_of(std::array{1, -1}, [&](int side) {
                   return has_road_beside(bar, side) &&
                          spans_road(bar, side * (bar.thickness / 2 + 0.6 + blur_));
               });
    }

    /// Unlike a thin wall between two lanes, it has the length of the road before and behind it.
    bool is_line_in_wall_colour(const Bar& bar, double fill) const {
        if (bar.thickness > 0.45 * bar.length || !is_crossing(bar, fill)) return false;
        int open = 0;
        const int reach = cvCeil(1.2 * bar.length);
        for (const double lane : {-0.25, 0.0, 0.25}) {
            for (int step = 1; step <= reach; ++step) {
                for (const int side : {1, -1})
                    open += is_bare(bar.at(lane * bar.length, side * (bar.thickness / 2 + step)));
            }
        }
        return open >= 0.85 * 6 * reach;
    }

    void try_patch(const Patch& patch, Test test) {
        if (is_too_long(patch) || patch.extent() < 0.3 * road_.width) return;
        if (cv::countNonZero(patch.mask & road_.mask(patch.box)) > 0) return;
        std::vector<cv::Point> pixels = pixels_in(patch.mask);
        for (cv::Point& pixel : pixels) pixel += patch.box.tl();
        const cv::RotatedRect box = cv::minAreaRect(pixels);
        const double angle = box.angle * std::numbers::pi / 180;
        Bar bar{{box.center.x, box.center.y},
                {std::cos(angle), std::sin(angle)},
                box.size.width + 1.0,
                box.size.height + 1.0};
        Bar turned{bar.middle, bar.normal(), bar.thickness, bar.length};
        if (turned.length > bar.length) std::swap(bar, turned);
        const double fill = patch.area / (bar.length * bar.thickness);
        for (const Bar& candidate : {bar, turned}) {
            if (candidate.length >= 0.3 * road_.width && (this->*test)(candidate, fill))
                return add(candidate, patch);
        }
    }

    void add(Bar bar, const Patch& patch) {
        std::vector<int> counts = colours_.count(patch.mask, patch.box.tl());
        for (auto most = std::ranges::max_element(counts);
             bar.colours.empty() || *most * 4 >= patch.area;
             most = std::ranges::max_element(counts)) {
            bar.colours.push_back(colours_.palette[most - counts.begin()]);
            *most = 0;
        }
        road_.mask(patch.box).setTo(255, patch.mask);
        const cv::Rect near = grown(patch.box, 4, bare_);
        for (const cv::Point pixel : pixels_in(slits_(near) | paint_(near))) {
            if (bar.covers(to_spot(pixel + near.tl()), blur_)) road_.mask(pixel + near.tl()) = 255;
        }
        if (has_cells_ && patch.area < patch.box.area()) shed_marks(bar, patch);
        road_.bars.push_back(std::move(bar));
    }

    /// Cells of another colour beside a line, such as its starts, are no part of it.
    void shed_marks(Bar& bar, const Patch& patch) {
        const auto offset = [&](cv::Point pixel, Spot axis) {
            return dot(to_spot(pixel + patch.box.tl()) - bar.middle, axis);
        };
        const cv::Mat1b labels = colours_.labels(patch.box);
        const cv::Point end = std::ranges::max(pixels_in(patch.mask), {},
                                               [&](cv::Point at) { return offset(at, bar.along); });
        const cv::Mat1b own = patch.mask & (labels == labels(end));
        const std::vector<cv::Point> marks = pixels_in(patch.mask & ~own);
        if (marks.empty()) return;
        const auto sideways = [&](cv::Point at) { return offset(at, bar.normal()); };
        const auto [back, front] = std::ranges::minmax(pixels_in(own), {}, sideways);
        bar.thickness = sideways(front) - sideways(back) + 1;
        bar.middle = bar.at(0, (sideways(front) + sideways(back)) / 2);
        for (const cv::Point mark : marks) bar.dots.push_back(mark + patch.box.tl());
        road_.doubtful_paint = to_spot(bar.dots.front());
    }

    const Colours& colours_;
    FilledRoad& road_;
    cv::Mat1b bare_ = road_.mask.clone();  ///< The road's own colour.
    cv::Mat1b paint_ = find_paint(colours_, road_);
    cv::Mat1b slits_ = with_slits_filled(bare_, std::max(2.5, 0.45 * road_.width)) & ~bare_;
    bool has_cells_ = colours_.is_crisp && road_.width < widest_road_of_cells;
    int blur_ = colours_.is_crisp ? 0 : 2;  ///< Pixels over which an edge may be spread.
};

/// As `pointing`, along the bar's normal, for a patch near the bar that lies about that way.
int pointing(const Patch& patch, const Bar& bar, double reach) {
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

FilledRoad find_filled_road(const Colours& colours, int colour, const cv::Mat1b& area) {
    // Smoothed edges between two other colours leave hairlines of this one.
    FilledRoad road{.colour = colour,
                    .mask = morphed(area, cv::MORPH_OPEN, colours.is_crisp ? 0 : 1)};
    road.width = usual_width(road.mask);
    if (road.width == 0) return road;
    if (!colours.is_crisp) cut_hairlines(colours, road);
    BarFinder finder(colours, road);
    finder.find_bars();
    finder.drive_over_paint();
    return road;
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
            if (!is_kerb) seen[1 + pointing(patch, bar, 3 * road.width)] = true;
        }
    }
    return seen[0] == seen[2] ? std::nullopt : std::optional(seen[2]);
}

}  // namespace racetrack::picture::drawing
