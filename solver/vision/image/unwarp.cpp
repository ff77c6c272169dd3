#include "solver/vision/image/unwarp.hpp"

#include <algorithm>
#include <array>

namespace racetrack {
namespace {

constexpr int unseen = 232;

void add_pixel(const Image& image, Spot at, std::array<int, 3>& sum) {
    const double x = at.x + 0.5;
    const double y = at.y + 0.5;
    if (x >= 0 && y >= 0 && x < image.width && y < image.height) {
        const std::size_t index =
            3 * (static_cast<std::size_t>(y) * image.width + static_cast<std::size_t>(x));
        for (std::size_t channel = 0; channel < 3; ++channel)
            sum[channel] += image.rgb[index + channel];
    } else {
        for (int& channel : sum) channel += unseen;
    }
}

}  // namespace

Image unwarp(const Image& image, const Frame& frame, Spot first, Spot last, int width, int height) {
    const Spot step{(last.x - first.x) / width, (last.y - first.y) / height};
    // The mean of the pixels under each new one keeps thin strokes whole, and large pixels square.
    const double reduction = frame.square_size((first + last) * 0.5) * std::max(step.x, step.y);
    const int samples = static_cast<int>(std::clamp(std::ceil(reduction), 2.0, 6.0));

    Image flat{width, height};
    flat.rgb.reserve(std::size_t{3} * width * height);
    std::vector<Spot> above(width + 1);
    std::vector<Spot> below(width + 1);
    for (int y = 0; y <= height; ++y) {
        std::swap(above, below);
        for (int x = 0; x <= width; ++x)
            below[x] = frame.to_pixel(first + Spot{x * step.x, y * step.y});
        for (int x = 0; y > 0 && x < width; ++x) {
            const Spot across = (above[x + 1] - above[x]) * (1.0 / samples);
            const Spot down = (below[x] - above[x]) * (1.0 / samples);
            std::array<int, 3> sum{};
            for (int i = 0; i < samples; ++i) {
                for (int j = 0; j < samples; ++j)
                    add_pixel(image, above[x] + down * (i + 0.5) + across * (j + 0.5), sum);
            }
            for (const int channel : sum)
                flat.rgb.push_back(static_cast<std::uint8_t>(channel / (samples * samples)));
        }
    }
    return flat;
}

}  // namespace racetrack
