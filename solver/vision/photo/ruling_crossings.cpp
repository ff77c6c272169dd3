#include "solver/vision/photo/ruling_crossings.hpp"

#include <array>
#include <numbers>

namespace racetrack::picture {
namespace {

struct Sighting {
    double offset = 0;  ///< In squares.
    double contrast = 0;
};

/// The line that runs `along` within `reach` squares of `at`, if one stands out there.
Sighting look_for_line(const cv::Mat1f& darkness, Spot at, Spot along, Spot across, double reach) {
    constexpr int steps_per_square = 32;
    constexpr std::array stations{-0.8, -0.65, -0.5, -0.35, -0.2, 0.2, 0.35, 0.5, 0.65, 0.8};
    const int last = static_cast<int>(reach * steps_per_square);
    const int half = last + 5;
    std::vector<float> profile;
    for (int step = -half; step <= half; ++step) {
        const Spot middle = at + across * (1.0 * step / steps_per_square);
        std::array<float, stations.size()> values{};
        std::ranges::transform(stations, values.begin(), [&](double station) {
            return sample(darkness, middle + along * station);
        });
        // Ink that crosses the line darkens only a few stations: leave the darkest out.
        std::ranges::sort(values);
        profile.push_back((values[2] + values[3] + values[4] + values[5] + values[6]) / 5);
    }
    const float floor = std::ranges::min(profile);
    Sighting best;
    double best_merit = 0;
    for (int step = -last; step <= last; ++step) {
        const double before = profile[half + step - 1];
        const double here = profile[half + step];
        const double after = profile[half + step + 1];
        if (here <= before || here < after) continue;
        const double shift = (before - after) / (2 * (before - 2 * here + after));
        const double offset = (step + shift) / steps_per_square;
        const double merit = (here - floor) / (1 + 8 * offset * offset / (reach * reach));
        // The floor rises with the noise.
        if (merit <= best_merit || here < 1.7 * floor) continue;
        best_merit = merit;
        best = {offset, here - floor};
    }
    return best;
}

double settle_on_lines(Square& square, const cv::Mat1f& darkness, double reach) {
    const Sighting column =
        look_for_line(darkness, square.corner, square.down, square.right, reach);
    const Sighting row = look_for_line(darkness, square.corner, square.right, square.down, reach);
    square.corner = square.corner + square.right * column.offset + square.down * row.offset;
    return std::min(column.contrast, row.contrast);
}

/// The darkness of the paper round a dot. A stroke through the dot leaves most of that clear.
float floor_round(const cv::Mat1f& darkness, Spot at, double radius) {
    std::vector<float> ring(12);
    for (int i = 0; i < std::ssize(ring); ++i) {
        const double angle = i * std::numbers::pi / 6;
        ring[i] = sample(darkness, at + Spot{std::cos(angle), std::sin(angle)} * radius);
    }
    return quantile_of(ring, 0.6);
}

double settle_on_dot(Square& square, const cv::Mat1f& darkness, double reach) {
    const double radius = reach * square.pitch();
    const int last = cvCeil(radius);
    Spot peak = square.corner;
    double best_merit = 0;
    for (int y = -last; y <= last; ++y) {
        for (int x = -last; x <= last; ++x) {
            const Spot step = to_spot({x, y}, 1);
            const double merit =
                sample(darkness, square.corner + step) / (1 + dot(step, step) / (radius * radius));
            if (merit <= best_merit) continue;
            best_merit = merit;
            peak = square.corner + step;
        }
    }
    const double height = sample(darkness, peak);
    const double floor = floor_round(darkness, peak, 0.35 * square.pitch());
    if (height <= 2.5 * floor) return 0;

    // The middle of the dot's darker half, which is finer than a pixel.
    Spot sum;
    double weights = 0;
    for (int i = 0; i < 25; ++i) {
        const Spot at = peak + to_spot({i % 5 - 2, i / 5 - 2}, 1);
        const double weight = std::max(0.0, sample(darkness, at) - (height + floor) / 2);
        sum = sum + at * weight;
        weights += weight;
    }
    square.corner = sum * (1 / weights);
    return height - floor;
}

}  // namespace

float sample(const cv::Mat1f& picture, Spot at) {
    if (at.x < 0 || at.y < 0 || at.x >= picture.cols - 1 || at.y >= picture.rows - 1) return 0;
    const int x = static_cast<int>(at.x);
    const int y = static_cast<int>(at.y);
    const double top = std::lerp(picture(y, x), picture(y, x + 1), at.x - x);
    const double bottom = std::lerp(picture(y + 1, x), picture(y + 1, x + 1), at.x - x);
    return static_cast<float>(top + (bottom - top) * (at.y - y));
}

double settle(Square& square, const cv::Mat1f& darkness, Print print, double reach) {
    return (print == Print::lines ? settle_on_lines : settle_on_dot)(square, darkness, reach);
}

}  // namespace racetrack::picture
