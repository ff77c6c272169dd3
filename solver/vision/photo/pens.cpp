#include <algorithm>
#include <array>
#include <cmath>

#include "solver/vision/bridges.hpp"
#include "solver/vision/strokes.hpp"

#include "solver/vision/sort_by.hpp"

namespace racetrack::picture {
namespace {

constexpr std::size_t most_pens = 8;
constexpr std::size_t most_samples = 300;
constexpr double shortest_line = 1.5;

/// How much red, green and blue the ink soaks up. These add, however thick it lies.
using Density = std::array<double, 3>;

double density_of(std::uint8_t light) {
    return std::log(275.0 / (light + 20));
}

Spot hue_of(const Density& density) {
    const auto [red, green, blue] = density;
    const double darkness = (red + green + blue) / 3 + 1e-6;
    return Spot{0.41 * (red + green - 2 * blue), 0.71 * (green - red)} * (1 / darkness);
}

/// Takes in the pixels beside the stroke, as compression smears colour onto them.
Spot hue_of(const Stroke& stroke, const Ink& ink) {
    constexpr int reach = 2;
    const Image& image = ink.colours;
    const std::size_t size = stroke.points.size();
    const std::size_t skipped = std::min<std::size_t>(size / 3, 5);
    Density sum{};
    for (std::size_t i = skipped; i < size - skipped; i += 1 + size / 100) {
        const Spot pixel = stroke.points[i] * ink.pixels_per_square;
        const auto x = static_cast<int>(std::lround(pixel.x));
        const auto y = static_cast<int>(std::lround(pixel.y));
        for (int row = std::max(0, y - reach); row <= std::min(image.height - 1, y + reach);
             ++row) {
            const auto start = static_cast<std::size_t>(row) * image.width;
            const std::size_t end = 3 * (start + std::min(image.width, x + reach + 1));
            for (std::size_t byte = 3 * (start + std::max(0, x - reach)); byte < end; ++byte) {
                sum[byte % 3] += density_of(image.rgb[byte]);
            }
        }
    }
    return hue_of(sum);
}

/// Below 1 for one pen. A vivid ink varies more than a grey one, and most in how vivid it is.
double difference(Spot a, Spot b) {
    const double vividness = std::min(a.length(), b.length());
    const double in_vividness = std::abs(a.length() - b.length());
    const double in_hue = std::sqrt(std::max(0.0, dot(a - b, a - b) - in_vividness * in_vividness));
    return std::hypot(in_vividness / (0.2 + 0.9 * vividness), in_hue / (0.2 + 0.35 * vividness));
}

int nearest_pen(const std::vector<Pen>& pens, Spot hue) {
    const auto unlikeness = [&](const Pen& pen) { return difference(pen.hue, hue); };
    return static_cast<int>(std::ranges::min_element(pens, {}, unlikeness) - pens.begin());
}

/// The mean of the samples that are like `hue`.
Pen pen_near(const std::vector<Pen>& samples, Spot hue, double reach) {
    Pen pen;
    for (const Pen& sample : samples) {
        if (difference(sample.hue, hue) >= reach) continue;
        pen.hue = pen.hue + sample.hue * sample.length;
        pen.length += sample.length;
    }
    if (pen.length > 0) pen.hue = pen.hue * (1 / pen.length);
    return pen;
}

}  // namespace

std::vector<Pen> sort_by_pen(std::vector<Stroke>& strokes, const Ink& ink) {
    std::vector<Spot> hues;
    std::vector<Pen> samples;
    for (const Stroke& stroke : strokes) {
        hues.push_back(hue_of(stroke, ink));
        const double length = length_of(stroke.points);
        if (length < shortest_line) continue;
        // Bindings and the edges of pages leave long strokes too.
        const bool is_doubtful = ink.is_ruled &&
                                 is_near_edge(stroke.points[stroke.points.size() / 2], 2, ink) &&
                                 is_near_edge(stroke.points[stroke.points.size() / 4], 2, ink);
        samples.push_back({hues.back(), is_doubtful ? length / 4 : length});
    }
    std::ranges::sort(samples, std::greater{}, &Pen::length);
    samples.resize(std::min(samples.size(), most_samples));

    std::vector<Pen> pens;
    while (!samples.empty() && pens.size() < most_pens) {
        Pen core;
        for (const Pen& sample : samples) {
            const Pen near = pen_near(samples, sample.hue, 0.6);
            if (near.length > core.length) core = near;
        }
        pens.push_back({core.hue, pen_near(samples, core.hue, 1).length});
        std::erase_if(samples, [&](const Pen& pen) { return difference(pen.hue, core.hue) < 1; });
    }
    if (pens.empty()) return pens;
    sort_by(pens, &Pen::length, std::greater{});
    for (std::size_t i = 0; i < strokes.size(); ++i) strokes[i].pen = nearest_pen(pens, hues[i]);
    return pens;
}

std::optional<int> find_pen(const std::vector<Pen>& pens, Rgb colour) {
    Density density{};
    std::ranges::transform(colour, density.begin(), density_of);
    const Spot hue = hue_of(density);
    const int pen = nearest_pen(pens, hue);
    // People name a purer colour than the one that the camera saw.
    const Spot seen = pens[pen].hue;
    const bool is_paler =
        seen.length() > 0.15 && dot(seen, hue) > 0.8 * seen.length() * hue.length();
    return is_paler || difference(seen, hue) < 1.5 ? std::optional(pen) : std::nullopt;
}

}  // namespace racetrack::picture
