#include "solver/vision/photo/ruling.hpp"
#include "solver/vision/raster.hpp"

namespace racetrack::picture {
namespace {

Spot spot_of(Vec node) {
    return to_spot({node.x, node.y}, 1);
}

/// Of the lines that run `along` an axis, the first of the darkest series.
int first_bold_line(const Ruling& ruling, int step, Vec along, const Image& image) {
    const cv::Mat3b picture = view_of(image);
    const int columns = ruling.frame.columns();
    std::vector<double> lights(step);
    std::vector<int> counts(step);
    for (int i = 0; i < std::ssize(ruling.is_known); ++i) {
        const Vec node{i % columns, i / columns};
        const cv::Point pixel =
            to_pixel(ruling.frame.to_pixel(spot_of(node) + spot_of(along) * 0.5), 1);
        if (ruling.is_known[i] == 0 || !cv::Rect({}, picture.size()).contains(pixel)) continue;
        const int series = (along.x == 0 ? node.x : node.y) % step;
        lights[series] += picture(pixel)[0] + picture(pixel)[1] + picture(pixel)[2];
        ++counts[series];
    }
    for (int i = 0; i < step; ++i) lights[i] = counts[i] > 0 ? lights[i] / counts[i] : 1e9;
    return static_cast<int>(std::ranges::min_element(lights) - lights.begin());
}

}  // namespace

Ruling coarsened(const Ruling& ruling, int step, const Image& image) {
    const Frame& fine = ruling.frame;
    // From a line before the ruling to one past it, so that all of the page stays in view.
    const Vec first{first_bold_line(ruling, step, {0, 1}, image) - step,
                    first_bold_line(ruling, step, {1, 0}, image) - step};
    const int columns = (fine.columns() - first.x) / step + 2;
    const int rows = (fine.rows() - first.y) / step + 2;
    const Box ruled{{0, 0}, {fine.columns() - 1, fine.rows() - 1}};
    std::vector<Spot> nodes;
    std::vector<std::uint8_t> is_known;
    for (int i = 0; i < columns * rows; ++i) {
        const Vec node = first + Vec{i % columns * step, i / columns * step};
        nodes.push_back(fine.to_pixel(spot_of(node)));
        is_known.push_back(ruled.contains(node) ? ruling.is_known[node.y * fine.columns() + node.x]
                                                : 0);
    }
    return {Frame(columns, std::move(nodes)), std::move(is_known), ruling.pitch * step};
}

}  // namespace racetrack::picture
