#include "solver/vision/drawing/rims.hpp"

#include <opencv2/imgproc.hpp>

namespace racetrack::drawing {
namespace {

/// OpenCV's contours run through the middle of pixels, which would take half a cell off the road.
/// This walks from the top edge of `first` with the mask on its right, and marks the top edges.
std::vector<Spot> walk_rim(const cv::Mat1b& mask, cv::Point first, bool smoothed,
                           cv::Mat1b& walked) {
    const auto is_in = [&](cv::Point pixel) {
        return cv::Rect({}, mask.size()).contains(pixel) && mask(pixel) != 0;
    };
    const cv::Point east(1, 0);
    std::vector<Spot> rim;
    cv::Point pixel = first;
    cv::Point heading = east;
    do {
        const cv::Point left(heading.y, -heading.x);
        const Spot edge{pixel.x + left.x / 2.0, pixel.y + left.y / 2.0};
        const Spot corner{edge.x + heading.x / 2.0, edge.y + heading.y / 2.0};
        if (heading == east) walked(pixel) = 1;
        const cv::Point before = heading;
        if (!is_in(pixel + heading)) {
            heading = -left;
        } else if (is_in(pixel + heading + left)) {
            pixel += heading + left;
            heading = left;
        } else {
            pixel += heading;
        }
        if (smoothed || heading != before) rim.push_back(smoothed ? edge : corner);
    } while (pixel != first || heading != east);
    return rim;
}

std::vector<Spot> simplified(const std::vector<Spot>& rim) {
    std::vector<cv::Point2f> points;
    points.reserve(rim.size());
    for (const Spot place : rim) points.emplace_back(place.x, place.y);
    std::vector<cv::Point2f> kept;
    cv::approxPolyDP(points, kept, 0.6, true);
    if (kept.size() < 3) return rim;
    std::vector<Spot> corners;
    corners.reserve(kept.size());
    for (const cv::Point2f point : kept) corners.push_back({point.x, point.y});
    return corners;
}

}  // namespace

std::vector<std::vector<Spot>> trace_rims(const cv::Mat1b& mask, bool smoothed) {
    std::vector<std::vector<Spot>> rims;
    cv::Mat1b walked(mask.size(), 0);
    for (int y = 0; y < mask.rows; ++y) {
        for (int x = 0; x < mask.cols; ++x) {
            if (mask(y, x) == 0 || walked(y, x) != 0 || (y > 0 && mask(y - 1, x) != 0)) continue;
            std::vector<Spot> rim = walk_rim(mask, {x, y}, smoothed, walked);
            if (smoothed) rim = simplified(rim);
            rim.push_back(rim.front());
            rims.push_back(std::move(rim));
        }
    }
    return rims;
}

}  // namespace racetrack::drawing
