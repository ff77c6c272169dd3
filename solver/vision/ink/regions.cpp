// Strokes part the page into faces. A face's depth is the number of strokes between it and the
// outside: a road has depth 1, however many lines cross it, and its infield has depth 2.
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

// In squares. Smaller faces are the loops of letters, or lie between a wall and its retracing.
constexpr double least_face_area = 2;
constexpr double least_bridged_area = 5;
constexpr double least_radius = 0.4;
/// Depth 2 is for a track inside a frame.
constexpr int deepest_road = 2;
constexpr std::size_t most_regions = 6;

constexpr std::uint8_t drawn = 1;
constexpr std::uint8_t bridged = 2;

struct Border {
    int pixels = 0;
    bool is_bridged = false;
};

struct Face {
    double area = 0;
    double radius = 0;
    std::map<int, Border> borders;
    int depth = -1;
    int host = 0;  ///< The face that absorbed this one, if any.
};

cv::Mat1b lines_of(const std::vector<Stroke>& strokes, const std::vector<Span>& bridges,
                   const Ink& ink) {
    cv::Mat1b lines(ink.mask.size(), 0);
    for (const Span& span : bridges)
        cv::line(lines, ink.pixel_at(span.from), ink.pixel_at(span.to), bridged);
    for (const Stroke& stroke : strokes) {
        for (const Spot spot : stroke.points) lines(ink.pixel_at(spot)) = drawn;
    }
    cv::rectangle(lines, bounds_of(lines), 0);
    return lines;
}

class Faces {
public:
    Faces(const cv::Mat1b& lines, const Ink& ink)
        : ink_(ink),
          scale_(ink.pixels_per_square),
          faces_(cv::connectedComponents(lines == 0, labels_, 4)),
          outside_(labels_(0, 0)) {
        measure(lines);
        absorb_small_faces();
        find_depths();
    }

    /// Each group of faces of one depth that border on one another, largest first.
    std::vector<Region> regions() const {
        std::vector<Region> regions;
        for (int depth = 1; depth <= deepest_road; ++depth) {
            cv::Mat1b ground = mask_where(labels_, [&](int face) {
                while (faces_[face].host != 0) face = faces_[face].host;
                return faces_[face].depth == depth;
            });
            // Takes in the lines: those between the faces, and those along the rims.
            cv::dilate(ground, ground, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
            add_regions(ground, regions);
        }
        std::ranges::stable_sort(regions, std::greater{},
                                 [](const Region& region) { return area_of(region.rims[0]); });
        regions.resize(std::min(regions.size(), most_regions));
        return regions;
    }

    /// In squares: the most that one connected line runs with the outside on both sides.
    double longest_stray = 0;

private:
    void measure(const cv::Mat1b& lines) {
        cv::Mat1f room;
        cv::distanceTransform(lines == 0, room, cv::DIST_L2, 3);
        for (int i = 0; i < static_cast<int>(room.total()); ++i) {
            Face& face = faces_[labels_(i)];
            face.area += 1 / (scale_ * scale_);
            face.radius = std::max(face.radius, room(i) / scale_);
        }
        cv::Mat1i parts;
        std::vector<int> strays(cv::connectedComponents(lines, parts));
        for (const cv::Point pixel : pixels_in(lines)) {
            // The faces on its two sides.
            for (const cv::Point step : {cv::Point(1, 0), cv::Point(0, 1)}) {
                const int a = labels_(pixel - step);
                const int b = labels_(pixel + step);
                if (a == 0 || b == 0) continue;
                if (a != b) add_border(a, b, {1, lines(pixel) == bridged});
                if (a == outside_ && b == outside_) ++strays[parts(pixel)];
                break;
            }
        }
        longest_stray = std::ranges::max(strays) / scale_;
    }

    void add_border(int a, int b, Border more) {
        for (Border* border : {&faces_[a].borders[b], &faces_[b].borders[a]}) {
            border->pixels += more.pixels;
            border->is_bridged |= more.is_bridged;
        }
    }

    /// A small face joins the one that only a bridge parts it from, or that it borders most.
    void absorb_small_faces() {
        std::vector<int> order(faces_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int face) { return faces_[face].area; });
        for (const int small : order) {
            Face& face = faces_[small];
            if (small == outside_ || face.borders.empty()) continue;
            const auto [host, widest] =
                *std::ranges::max_element(face.borders, {}, [](const auto& entry) {
                    return std::pair(entry.second.is_bridged, entry.second.pixels);
                });
            const double enough = widest.is_bridged ? least_bridged_area : least_face_area;
            if (face.area >= enough && face.radius >= least_radius) continue;
            for (const auto& [other, border] : std::exchange(face.borders, {})) {
                faces_[other].borders.erase(small);
                if (other != host) add_border(host, other, border);
            }
            face.host = host;
        }
    }

    void find_depths() {
        faces_[outside_].depth = 0;
        std::vector<int> queue{outside_};
        for (std::size_t i = 0; i < queue.size(); ++i) {
            for (const auto& [other, border] : faces_[queue[i]].borders) {
                if (faces_[other].depth >= 0 || border.pixels < scale_ / 4) continue;
                faces_[other].depth = faces_[queue[i]].depth + 1;
                queue.push_back(other);
            }
        }
    }

    Curve rim_of(const std::vector<cv::Point>& contour) const {
        Curve rim;
        for (const cv::Point pixel : contour) rim.push_back(to_spot(pixel, scale_));
        rim.push_back(rim.front());
        if (area_of(rim) < 0) std::ranges::reverse(rim);
        return refined(rim, ink_, cvRound(scale_ / 5), 0.012);
    }

    void add_regions(const cv::Mat1b& ground, std::vector<Region>& regions) const {
        std::vector<std::vector<cv::Point>> contours;
        std::vector<cv::Vec4i> links;  // Next, previous, first child and parent.
        cv::findContours(ground, contours, links, cv::RETR_CCOMP, cv::CHAIN_APPROX_NONE);
        const auto is_large = [&](int contour) {
            return cv::contourArea(contours[contour]) >= least_face_area * scale_ * scale_;
        };
        for (int outer = 0; outer < std::ssize(contours); ++outer) {
            if (links[outer][3] >= 0 || !is_large(outer)) continue;
            Region region{{rim_of(contours[outer])}};
            for (int hole = links[outer][2]; hole >= 0; hole = links[hole][0]) {
                if (is_large(hole)) region.rims.push_back(rim_of(contours[hole]));
            }
            std::ranges::stable_sort(region.rims, std::greater{}, area_of);
            regions.push_back(std::move(region));
        }
    }

    const Ink& ink_;
    double scale_;
    cv::Mat1i labels_;  ///< 0 on the lines.
    std::vector<Face> faces_;
    int outside_;
};

}  // namespace

bool Region::contains(Spot spot) const {
    return std::ranges::count_if(rims, [&](const Curve& rim) { return encloses(rim, spot); }) == 1;
}

Regions find_regions(const std::vector<Stroke>& strokes, const std::vector<Span>& bridges,
                     const Ink& ink) {
    const Faces faces(lines_of(strokes, bridges, ink), ink);
    return {faces.regions(), faces.longest_stray};
}

}  // namespace racetrack::picture
