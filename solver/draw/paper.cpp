#include "racetrack/draw/paper.hpp"

#include <algorithm>

namespace racetrack::draw {

Pages paginate(Spot scene_size, const Paper& paper) {
    const auto lying = [&](bool is_turned) {
        const Spot millimetres =
            is_turned ? Spot{paper.height, paper.width} : Spot{paper.width, paper.height};
        const Spot size = millimetres * (pixels_per_printed_square / paper.square);
        constexpr double shared = 2 * page_margin + pixels_per_printed_square;
        const Spot step = size - Spot{shared, shared};
        const auto sheets = [](double excess, double each) {
            return 1 + static_cast<int>(std::ceil(std::max(excess - 1e-6, 0.0) / each));
        };
        return Pages{is_turned, sheets(scene_size.x - size.x, step.x),
                     sheets(scene_size.y - size.y, step.y), size, step};
    };
    const Pages upright = lying(false);
    const Pages turned = lying(true);
    return turned.count() < upright.count() ? turned : upright;
}

}  // namespace racetrack::draw
