// OpenCV's view of our types. For this folder's sources only.
#pragma once

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/vision/frame.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack::picture {

/// Shares the image's memory.
inline cv::Mat view_of(const Image& image) {
    return cv::Mat(image.rgb).reshape(3, image.height);
}

/// Shares the memory of `bytes`.
inline cv::Mat1b view_of(const std::vector<std::uint8_t>& bytes, int rows) {
    return cv::Mat(bytes).reshape(1, rows);
}

inline std::vector<std::uint8_t> bytes_of(const cv::Mat& whole) {
    return {whole.datastart, whole.dataend};
}

inline cv::Point to_pixel(Spot spot, double scale) {
    return {cvRound(spot.x * scale), cvRound(spot.y * scale)};
}

inline Spot to_spot(cv::Point pixel, double scale) {
    return {pixel.x / scale, pixel.y / scale};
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

inline cv::Mat square_kernel(int radius) {
    return cv::Mat::ones(2 * radius + 1, 2 * radius + 1, CV_8U);
}

/// Reorders `values`, of which there must be some.
inline float quantile_of(std::vector<float>& values, double share) {
    const auto chosen =
        values.begin() + static_cast<int>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return *chosen;
}

}  // namespace racetrack::picture
