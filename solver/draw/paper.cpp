#include "solver/draw/paper.hpp"

#include <algorithm>

namespace racetrack::draw {
namespace {

/// Upright and turned, in pixels.
std::array<Spot, 2> sizes_of(const Paper& paper) {
    const double scale = pixels_per_printed_square / paper.square;
    return {Spot{paper.width, paper.height} * scale, Spot{paper.height, paper.width} * scale};
}

Pages spread(Spot scene_size, Spot size) {
    constexpr double shared = 2 * page_margin + pixels_per_printed_square;
    const Spot step = size - Spot{shared, shared};
    const auto sheets = [](double excess, double each) {
        return 1 + static_cast<int>(std::ceil(std::max(excess - 1e-6, 0.0) / each));
    };
    return {sheets(scene_size.x - size.x, step.x), sheets(scene_size.y - size.y, step.y), size,
            step};
}

}  // namespace

Pages paginate(Spot scene_size, const Paper& paper) {
    const auto [upright, turned] = sizes_of(paper);
    return std::ranges::min(spread(scene_size, upright), spread(scene_size, turned), {},
                            &Pages::count);
}

Pages paginate(const Scene& scene, const Paper& paper) {
    constexpr double bare_margins = 1.5 * pixels_per_printed_square;
    const Pages pages = paginate(Spot{scene.width, scene.height}, paper);
    for (const Spot size : sizes_of(paper)) {
        if (pages.count() > 1 && scene.track.width() + bare_margins <= size.x &&
            scene.track.height() + bare_margins <= size.y) {
            return {.size = size, .is_bare = true};
        }
    }
    return pages;
}

}  // namespace racetrack::draw
