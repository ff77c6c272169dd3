// OpenCV's view of our types. For this folder's sources only.
#pragma once

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <vector>

#include "solver/vision/picture.hpp"

namespace racetrack::picture {

/// Shares the image's memory.
inline cv::Mat view_of(const Image& image) {
    return cv::Mat(image.rgb).reshape(3, image.height);
}

inline cv::Point to_pixel(Spot spot, double scale = 1) {
    return {cvFloor(spot.x * scale + 0.5), cvFloor(spot.y * scale + 0.5)};
}

inline Spot to_spot(cv::Point pixel, double scale = 1) {
    return {pixel.x / scale, pixel.y / scale};
}

inline cv::Rect bounds_of(const cv::Mat& picture) {
    return {{}, picture.size()};
}

/// With a margin all round, as far as `picture` reaches.
inline cv::Rect grown(cv::Rect box, int margin, const cv::Mat& picture) {
    return (box - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) &
           bounds_of(picture);
}

/// The value at the nearest pixel.
template <class Value>
Value value_at(const cv::Mat_<Value>& map, Spot at, const Value& beyond_edge = {}) {
    return bounds_of(map).contains(to_pixel(at)) ? map(to_pixel(at)) : beyond_edge;
}

inline std::vector<cv::Point> pixels_in(const cv::Mat& mask) {
    std::vector<cv::Point> pixels;
    cv::findNonZero(mask, pixels);
    return pixels;
}

template <class Value, class Test>
cv::Mat1b mask_where(const cv::Mat_<Value>& map, const Test& test) {
    cv::Mat1b mask(map.size());
    std::transform(map.begin(), map.end(), mask.begin(),
                   [&](const Value& value) { return test(value) ? 255 : 0; });
    return mask;
}

/// The connected parts of `weak` that hold enough of `strong`.
inline cv::Mat1b parts_with(const cv::Mat1b& weak, const cv::Mat1b& strong, int enough,
                            int connectivity) {
    cv::Mat1i labels;
    std::vector<int> counts(cv::connectedComponents(weak, labels, connectivity));
    const int pixels = static_cast<int>(labels.total());
    for (int i = 0; i < pixels; ++i) counts[labels(i)] += strong(i) != 0 ? 1 : 0;
    return weak & mask_where(labels, [&](int label) { return counts[label] >= enough; });
}

/// Where a place lies once its picture is scaled by `factor`.
inline Spot rescaled(Spot pixel, double factor) {
    return (pixel + Spot{0.5, 0.5}) * factor - Spot{0.5, 0.5};
}

inline cv::Mat shrunk(const cv::Mat& picture, double factor) {
    if (factor >= 1) return picture;
    cv::Mat result;
    cv::resize(picture, result, {}, factor, factor, cv::INTER_AREA);
    return result;
}

/// What `work` makes of `mask` inside a margin of `value`, with the margin taken off again.
template <class Work>
cv::Mat with_margin(const cv::Mat1b& mask, int margin, int value, const Work& work) {
    cv::Mat1b framed;
    cv::copyMakeBorder(mask, framed, margin, margin, margin, margin,
                       cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, value);
    const cv::Mat result = work(framed);
    return result(cv::Rect({margin, margin}, mask.size())).clone();
}

/// From each pixel of `mask` to the nearest that is not in it.
inline cv::Mat1f distances_in(const cv::Mat1b& mask) {
    cv::Mat1f distances;
    cv::distanceTransform(mask, distances, cv::DIST_L2, cv::DIST_MASK_5);
    return distances;
}

/// `operation` is one of `cv::MorphTypes`, done with a square.
inline cv::Mat morphed(const cv::Mat& picture, int operation, int radius) {
    cv::Mat result;
    cv::morphologyEx(picture, result, operation,
                     cv::Mat::ones(2 * radius + 1, 2 * radius + 1, CV_8U));
    return result;
}

/// Reorders `values`, of which there must be some.
inline float quantile_of(std::vector<float>& values, double share) {
    const auto chosen =
        values.begin() + static_cast<int>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return *chosen;
}

}  // namespace racetrack::picture
