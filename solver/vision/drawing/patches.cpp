// The parts of a mask, and their measures.
#include <algorithm>
#include <numeric>

#include "solver/vision/drawing/drawing.hpp"

namespace racetrack::picture::drawing {

std::vector<Patch> patches_of(const cv::Mat1b& mask, int connectivity, int least_area) {
    constexpr std::size_t most_patches = 2000;
    cv::Mat1i labels;
    cv::Mat1i stats;
    cv::Mat centres;
    std::vector<int> order(
        cv::connectedComponentsWithStats(mask, labels, stats, centres, connectivity) - 1);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::stable_sort(order, std::greater{},
                             [&](int label) { return stats(label, cv::CC_STAT_AREA); });
    std::vector<Patch> patches;
    // Nested rings have boxes that overlap, so their sum needs a bound of its own.
    double room = 16 * most_pixels;
    for (const int label : order) {
        const int* stat = stats[label];
        if (stat[cv::CC_STAT_AREA] < least_area || patches.size() == most_patches || room < 0)
            break;
        const cv::Rect box(stat[cv::CC_STAT_LEFT], stat[cv::CC_STAT_TOP], stat[cv::CC_STAT_WIDTH],
                           stat[cv::CC_STAT_HEIGHT]);
        patches.push_back({box, labels(box) == label, stat[cv::CC_STAT_AREA]});
        room -= box.area();
    }
    return patches;
}

cv::Mat1b enclosed(const cv::Mat1b& mask, int connectivity) {
    return with_margin(mask, 1, 255, [&](cv::Mat1b& framed) {
        cv::floodFill(framed, {0, 0}, 0, nullptr, 0, 0, connectivity);
        return framed;
    });
}

cv::Mat1f depth_of(const cv::Mat1b& mask) {
    return with_margin(mask, 1, 0, distances_in);
}

double usual_width(const cv::Mat1b& mask) {
    const cv::Mat1f depth = depth_of(mask);
    const cv::Mat1f deepest_near = morphed(depth, cv::MORPH_DILATE, 1);
    std::vector<float> ridge;
    for (const cv::Point pixel : pixels_in(mask & (depth > deepest_near - 0.3)))
        ridge.push_back(depth(pixel));
    std::ranges::sort(ridge);
    double weight = 0;
    for (const float half : ridge) weight += 1 / std::sqrt(half);
    for (const float half : ridge) {
        weight -= 2 / std::sqrt(half);
        if (weight <= 0) return 2 * half - 0.5;
    }
    return 0;
}

}  // namespace racetrack::picture::drawing
