// Tells pens apart by the hue of their ink.
#include <algorithm>
#include <cmath>

#include "solver/vision/ink/ink.hpp"

namespace racetrack::picture {
namespace {

constexpr std::size_t most_pens = 8;
constexpr std::size_t most_samples = 300;

/// How much red, green and blue the ink absorbs. These add, however thick it lies.
using Density = cv::Vec3d;

Density density_of(const cv::Vec3b& shade) {
    const auto absorbed = [&](int channel) { return std::log(275.0 / (shade[channel] + 20)); };
    return {absorbed(0), absorbed(1), absorbed(2)};
}

Spot hue_of(const Density& density) {
    const auto [red, green, blue] = density.val;
    const double darkness = (red + green + blue) / 3 + 1e-6;
    return Spot{0.41 * (red + green - 2 * blue), 0.71 * (green - red)} * (1 / darkness);
}

/// Takes in the pixels beside the stroke, as compression smears colour onto them.
Spot hue_of(const Stroke& stroke, const Ink& ink) {
    const std::size_t size = stroke.points.size();
    const std::size_t skipped = std::min<std::size_t>(size / 3, 5);
    Density sum{};
    for (std::size_t i = skipped; i < size - skipped; i += 1 + size / 100) {
        for (const cv::Vec3b& shade : ink.colours(ink.around(stroke.points[i], 2)))
            sum += density_of(shade);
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
        const bool is_doubtful = ink.is_ruled && ink.is_near_edge(stroke.middle(), 2) &&
                                 ink.is_near_edge(stroke.points[stroke.points.size() / 4], 2);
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
    std::ranges::stable_sort(pens, std::greater{}, &Pen::length);
    for (std::size_t i = 0; i < strokes.size(); ++i) strokes[i].pen = nearest_pen(pens, hues[i]);
    return pens;
}

std::optional<int> find_pen(const std::vector<Pen>& pens, Rgb colour) {
    const Spot hue = hue_of(density_of(cv::Vec3b(colour.data())));
    const int pen = nearest_pen(pens, hue);
    // People name a purer colour than the one that the camera saw.
    const Spot seen = pens[pen].hue;
    const bool is_paler =
        seen.length() > 0.15 && dot(seen, hue) > 0.8 * seen.length() * hue.length();
    return is_paler || difference(seen, hue) < 1.5 ? std::optional(pen) : std::nullopt;
}

}  // namespace racetrack::picture
