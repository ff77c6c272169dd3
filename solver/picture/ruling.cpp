// The lattice grows from a seed, crossing by crossing, each looked for where its neighbours
// predict it. No model of the whole page is needed, so perspective, curl and lenses are all alike.
#include "racetrack/picture/ruling.hpp"

#include <array>
#include <deque>
#include <map>

#include "racetrack/picture/raster.hpp"
#include "racetrack/picture/ruling_seeds.hpp"

namespace racetrack::picture {
namespace {

constexpr double longest_side = 2400;
constexpr int smallest_side = 192;
constexpr std::size_t least_crossings = 60;
constexpr double least_share_of_picture = 0.08;
constexpr int farthest_node = 300;
constexpr int tries_per_level = 5;

using Crossings = std::map<Vec, Spot>;

/// How much darker each pixel is than the paper round it, from 0 to 1. Only thin lines count.
cv::Mat1f darkness_of(const cv::Mat& grey) {
    cv::Mat1f smooth;
    grey.convertTo(smooth, CV_32F);
    cv::GaussianBlur(smooth, smooth, {5, 5}, 0.8);
    cv::Mat1f paper;
    cv::morphologyEx(smooth, paper, cv::MORPH_CLOSE, square_kernel(4));
    cv::Mat1f darkness;
    cv::divide(paper - smooth, paper + 20, darkness);
    return darkness;
}

float sample(const cv::Mat1f& picture, Spot at) {
    if (at.x < 0 || at.y < 0 || at.x >= picture.cols - 1 || at.y >= picture.rows - 1) return 0;
    const int x = static_cast<int>(at.x);
    const int y = static_cast<int>(at.y);
    const double top = std::lerp(picture(y, x), picture(y, x + 1), at.x - x);
    const double bottom = std::lerp(picture(y + 1, x), picture(y + 1, x + 1), at.x - x);
    return static_cast<float>(top + (bottom - top) * (at.y - y));
}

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

/// Moves the square's corner onto the nearest crossing. Gives the fainter line's contrast.
double settle(Square& square, const cv::Mat1f& darkness, double reach) {
    const Sighting column =
        look_for_line(darkness, square.corner, square.down, square.right, reach);
    const Sighting row = look_for_line(darkness, square.corner, square.right, square.down, reach);
    square.corner = square.corner + square.right * column.offset + square.down * row.offset;
    return std::min(column.contrast, row.contrast);
}

/// A least-squares map from steps on the lattice to pixels: linear with 3 terms, bent with 6.
template <int Terms>
class LocalFit {
public:
    void add(Vec step, Spot pixel, double weight) {
        const double x = step.x;
        const double y = step.y;
        const std::array all{1.0, x, y, x * x, x * y, y * y};
        const cv::Matx<double, Terms, 1> terms(all.data());
        normal_ += terms * terms.t() * weight;
        sums_ += terms * cv::Matx12d(pixel.x, pixel.y) * weight;
    }

    /// Where the points say little, the sides stay those of `like`, and nothing bends.
    Square solve(const Square& like) const {
        constexpr double doubt = 0.5;
        auto normal = normal_;
        auto sums = sums_;
        for (int term = 1; term < Terms; ++term) normal(term, term) += doubt;
        sums(1, 0) += doubt * like.right.x;
        sums(1, 1) += doubt * like.right.y;
        sums(2, 0) += doubt * like.down.x;
        sums(2, 1) += doubt * like.down.y;
        const auto fit = normal.solve(sums, cv::DECOMP_CHOLESKY);
        return {{fit(0, 0), fit(0, 1)}, {fit(1, 0), fit(1, 1)}, {fit(2, 0), fit(2, 1)}};
    }

private:
    cv::Matx<double, Terms, Terms> normal_;
    cv::Matx<double, Terms, 2> sums_;
};

/// The square at `node`, going by the crossings within `radius`, of which there must be one.
template <int Terms>
Square predict(const Crossings& crossings, Vec node, int radius, const Square& like) {
    LocalFit<Terms> fit;
    for (int x = node.x - radius; x <= node.x + radius; ++x) {
        const auto end = crossings.upper_bound({x, node.y + radius});
        for (auto it = crossings.lower_bound({x, node.y - radius}); it != end; ++it) {
            const Vec step = it->first - node;
            fit.add(step, it->second, 1 / (1 + 0.25 * (step.x * step.x + step.y * step.y)));
        }
    }
    return fit.solve(like);
}

Crossings grow(const cv::Mat1f& darkness, Square seed) {
    settle(seed, darkness, 0.55);
    const double contrast = settle(seed, darkness, 0.2);
    if (contrast < 0.008) return {};
    Crossings crossings{{{0, 0}, seed.corner}};
    std::deque<std::pair<Vec, Square>> queue{{{0, 0}, seed}};
    for (; !queue.empty(); queue.pop_front()) {
        const auto& [from, like] = queue.front();
        for (const Vec step : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
            const Vec node = from + step;
            if (crossings.contains(node) || king_length(node) > farthest_node) continue;
            Square square = predict<3>(crossings, node, 3, like);
            const double stretch = square.pitch() / seed.pitch();
            if (stretch < 0.4 || stretch > 2.5) continue;
            if (settle(square, darkness, 0.17) < std::max(0.006, 0.15 * contrast)) continue;
            crossings.emplace(node, square.corner);
            queue.emplace_back(node, square);
        }
    }
    return crossings;
}

/// Drops crossings that ink or noise pulled aside, and those with few neighbours.
Crossings without_strays(const Crossings& crossings, const Square& like) {
    Crossings kept;
    for (const auto& [node, pixel] : crossings) {
        int neighbours = 0;
        for (int i = 0; i < 9; ++i)
            neighbours += crossings.contains(node + Vec{i % 3 - 1, i / 3 - 1});
        if (neighbours < 4) continue;
        const Square square = predict<6>(crossings, node, 3, like);
        if (norm(square.corner - pixel) < 0.05 * square.pitch()) kept.emplace(node, pixel);
    }
    return kept;
}

/// Crossings in the pixels of the whole picture, and one of their squares.
struct Lattice {
    Crossings crossings;
    Square seed;

    bool explains(const Square& other) const {
        const double ratio = other.pitch() / seed.pitch();
        return ratio > 0.7 && ratio < 1.4 && crossings.size() >= least_crossings &&
               std::ranges::any_of(
                   crossings,
                   [&](const auto& crossing) {
                       return norm(crossing.second - other.corner) < 2 * other.pitch();
                   });
    }
};

/// Of all lattices the one with most crossings: every second line of a ruling is a lattice too.
Lattice find_lattice(const Image& image, std::optional<double> pitch) {
    double scale = std::min(1.0, longest_side / std::max(image.width, image.height));
    if (std::min(image.width, image.height) * scale < smallest_side) return {};
    cv::Mat grey;
    cv::transform(view_of(image), grey, cv::Matx13f(0.4F, 0.4F, 0.2F));
    grey = shrunk(grey, scale);
    Lattice best;
    for (; std::min(grey.rows, grey.cols) >= smallest_side; grey = shrunk(grey, 0.5), scale /= 2) {
        const cv::Mat1f darkness = darkness_of(grey);
        int tries = 0;
        for (const Square& seed :
             find_seeds(darkness, pitch ? std::optional(*pitch * scale) : std::nullopt)) {
            const Square whole{rescaled(seed.corner, 1 / scale), seed.right * (1 / scale),
                               seed.down * (1 / scale)};
            if (best.explains(whole)) continue;
            if (++tries > tries_per_level) break;
            Crossings crossings = grow(darkness, seed);
            const std::size_t grown = crossings.size();
            if (grown <= best.crossings.size()) continue;
            crossings = without_strays(crossings, seed);
            // What grew on noise is mostly strays.
            if (crossings.size() <= std::max(best.crossings.size(), grown / 2)) continue;
            for (auto& [node, pixel] : crossings) pixel = rescaled(pixel, 1 / scale);
            best = {std::move(crossings), whole};
        }
    }
    return best;
}

/// Smooths the lattice, and continues it over its holes and past its edges.
Ruling complete(const Lattice& lattice) {
    constexpr int margin = 2;
    Box box;
    for (const auto& [node, pixel] : lattice.crossings) box.include(node);
    box = box.grown(margin);
    cv::Mat1b seen(box.height(), box.width(), std::uint8_t{0});
    for (const auto& [node, pixel] : lattice.crossings) {
        seen(node.y - box.min.y, node.x - box.min.x) = 255;
    }
    cv::Mat1f distance;
    cv::distanceTransform(~seen, distance, cv::DIST_C, 3);

    std::vector<Spot> nodes;
    std::vector<float> pitches;
    for (int y = 0; y < seen.rows; ++y) {
        for (int x = 0; x < seen.cols; ++x) {
            const Vec node = box.min + Vec{x, y};
            const int away = static_cast<int>(distance(y, x));
            const Square square =
                away <= margin ? predict<6>(lattice.crossings, node, 3 + 2 * away, lattice.seed)
                               : predict<3>(lattice.crossings, node, away + 4, lattice.seed);
            nodes.push_back(square.corner);
            if (away == 0) pitches.push_back(static_cast<float>(square.pitch()));
        }
    }
    // Padded, or closing would fill the margin too.
    constexpr int hole = 4;
    cv::Mat1b known;
    cv::copyMakeBorder(seen, known, hole, hole, hole, hole, cv::BORDER_CONSTANT);
    cv::morphologyEx(known, known, cv::MORPH_CLOSE, square_kernel(hole));
    return {Frame(seen.cols, std::move(nodes)),
            bytes_of(known(cv::Rect({hole, hole}, seen.size())).clone()),
            quantile_of(pitches, 0.5)};
}

}  // namespace

std::optional<Ruling> find_ruling(const Image& image, std::optional<double> pitch) {
    const Lattice lattice = find_lattice(image, pitch);
    if (lattice.crossings.size() < least_crossings) return std::nullopt;
    Ruling ruling = complete(lattice);
    const double area = static_cast<double>(lattice.crossings.size()) * ruling.pitch * ruling.pitch;
    if (area < least_share_of_picture * image.width * image.height) return std::nullopt;
    return ruling;
}

}  // namespace racetrack::picture
