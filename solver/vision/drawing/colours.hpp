// A drawing reduced to its few colours, and measures of its areas. Private to the drawing reader.
#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "solver/vision/picture.hpp"

namespace racetrack::drawing {

struct Colours {
    std::vector<Rgb> palette;  ///< The commonest first.
    cv::Mat1b labels;          ///< Into the palette.
    cv::Mat3b shades;          ///< The pixels that were labelled.
    int ground = 0;            ///< The commonest label along the picture's edge.
    /// The picture's pixels along one of these: it may be enlarged pixel art, or very large.
    int zoom = 1;
    /// No edge is smoothed or blurred.
    bool is_crisp = false;
    /// False for a photo.
    bool is_flat = false;

    /// The label nearest to a colour.
    int nearest(Rgb colour) const;
    /// How many pixels of `mask`, which lies at `corner`, have each label.
    std::vector<int> count(const cv::Mat1b& mask, cv::Point corner = {}) const;

    Spot to_pixel(Spot own) const { return (own + Spot{0.5, 0.5}) * zoom - Spot{0.5, 0.5}; }
    Spot from_pixel(Spot pixel) const {
        return (pixel + Spot{0.5, 0.5}) * (1.0 / zoom) - Spot{0.5, 0.5};
    }
};

Colours find_colours(const Image& image);

double distance(Rgb a, Rgb b);

/// A connected part of a mask.
struct Patch {
    cv::Rect box;
    cv::Mat1b mask;  ///< Of the box's size.
    int area = 0;

    int extent() const { return std::max(box.width, box.height); }
};

/// The parts of at least `least_area`, the largest first; of very many, only the largest.
std::vector<Patch> patches_of(const cv::Mat1b& mask, int connectivity, int least_area = 1);

/// From each pixel to the nearest that is not in `mask`, or beyond its edge.
cv::Mat1f depth_of(const cv::Mat1b& mask);

/// How wide the bands of `mask` mostly are, or 0. Wide open areas count for little.
double usual_width(const cv::Mat1b& mask);

/// The value at the nearest pixel, or 0 beyond the edge.
template <class Value>
Value value_at(const cv::Mat_<Value>& map, Spot at) {
    const cv::Point pixel(cvFloor(at.x + 0.5), cvFloor(at.y + 0.5));
    return cv::Rect({}, map.size()).contains(pixel) ? map(pixel) : Value{};
}

}  // namespace racetrack::drawing
