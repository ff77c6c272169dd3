// What is painted on a filled road: bars across it, and marks to drive over.
#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>

#include "solver/vision/drawing/drawing.hpp"

namespace racetrack::picture::drawing {
namespace {

/// `mask` with every slit filled that a disc of this radius cannot enter.
cv::Mat1b with_slits_filled(const cv::Mat1b& mask, double radius) {
    const cv::Mat1f depth = with_margin(mask, cvCeil(radius) + 2, 0, [&](const cv::Mat1b& framed) {
        return distances_in(distances_in(framed == 0) <= radius);
    });
    return (depth > radius) | mask;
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

/// Smoothing leaves a hairline nearer to the road's colour than to its own.
void cut_hairlines(const Colours& colours, FilledRoad& road) {
    const cv::Mat1b tinged = colours.unlike(road.colour, 80);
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
    bool has_cells_ = colours_.has_cells(road_.width);
    int blur_ = colours_.is_crisp ? 0 : 2;  ///< Pixels over which an edge may be spread.
};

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

}  // namespace racetrack::picture::drawing
