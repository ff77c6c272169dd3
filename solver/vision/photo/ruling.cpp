// The lattice grows from a seed, crossing by crossing, each looked for where its neighbours
// predict it. No model of the whole page is needed, so perspective, curl and lenses are all alike.
#include "solver/vision/photo/ruling.hpp"

#include <array>
#include <deque>
#include <map>

#include "solver/vision/photo/ruling_crossings.hpp"
#include "solver/vision/raster.hpp"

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

Crossings grow(const cv::Mat1f& darkness, Print print, Square seed) {
    settle(seed, darkness, print, 0.55);
    const double contrast = settle(seed, darkness, print, 0.2);
    if (contrast < 0.008) return {};
    // Noise makes a faint dot far more easily than a faint line.
    const double faintest = std::max(0.006, (print == Print::lines ? 0.15 : 0.3) * contrast);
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
            if (settle(square, darkness, print, 0.17) < faintest) continue;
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
        if ((square.corner - pixel).length() < 0.05 * square.pitch()) kept.emplace(node, pixel);
    }
    return kept;
}

/// Dots also line up in oblongs, in slanted rows and in every second row. Only the true squares
/// have equal sides, right angles and no dot between their corners.
bool are_true_squares(const Crossings& dots, const cv::Mat1f& darkness, const Square& like) {
    std::vector<Square> squares;
    std::size_t index = 0;
    for (const auto& [node, pixel] : dots) {
        if (index++ % (1 + dots.size() / 50) == 0)
            squares.push_back(predict<3>(dots, node, 2, like));
    }
    const auto median_of = [&](const auto& measure) {
        std::vector<float> values(squares.size());
        std::ranges::transform(squares, values.begin(), measure);
        return quantile_of(values, 0.5);
    };
    const float distortion = median_of([](const Square& square) {
        return (square.right - Spot{square.down.y, -square.down.x}).length() / square.pitch();
    });
    if (distortion > 0.4) return false;

    constexpr int steps = 12;
    const auto darkness_at = [&](Spot place) {
        return median_of([&](const Square& square) {
            return sample(darkness, square.corner + square.right * place.x + square.down * place.y);
        });
    };
    const float of_dots = darkness_at({});
    for (int i = 0; i < steps * steps; ++i) {
        const Spot place = to_spot({i % steps - steps / 2, i / steps - steps / 2}, steps);
        if (place.length() > 0.3 && darkness_at(place) > 0.5 * of_dots) return false;
    }
    return true;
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
                       return (crossing.second - other.corner).length() < 2 * other.pitch();
                   });
    }
};

/// Of all lattices the one with most crossings: every second line of a ruling is a lattice too.
Lattice find_lattice(const Image& image, Print print, std::optional<double> pitch) {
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
            Crossings crossings = grow(darkness, print, seed);
            const std::size_t grown = crossings.size();
            if (grown <= best.crossings.size()) continue;
            crossings = without_strays(crossings, seed);
            // What grew on noise is mostly strays.
            if (crossings.size() <= std::max(best.crossings.size(), grown / 2)) continue;
            if (print == Print::dots && !are_true_squares(crossings, darkness, seed)) continue;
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
    for (const Print print : {Print::lines, Print::dots}) {
        const Lattice lattice = find_lattice(image, print, pitch);
        if (lattice.crossings.size() < least_crossings) continue;
        Ruling ruling = complete(lattice);
        const double area =
            static_cast<double>(lattice.crossings.size()) * ruling.pitch * ruling.pitch;
        if (area >= least_share_of_picture * image.width * image.height) return ruling;
    }
    return std::nullopt;
}

}  // namespace racetrack::picture
