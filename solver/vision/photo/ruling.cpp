// The lattice grows from a seed, crossing by crossing, each looked for where its neighbours
// predict it. No model of the whole page is needed, so perspective, curl and lenses are all alike.
#include "solver/vision/photo/ruling.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <numbers>

namespace racetrack::picture {
namespace {

constexpr double longest_side = 2400;
constexpr std::size_t least_crossings = 60;
constexpr double least_share_of_picture = 0.08;
constexpr int farthest_node = 300;
constexpr int tries_per_level = 5;

/// What marks the squares on the paper.
enum class Print { lines, lines_under_bold_walls, dots };

using Crossings = std::map<Vec, Spot>;

/// How much darker each pixel is than the paper round it, from 0 to 1. Only thin lines count.
cv::Mat1f darkness_of(const cv::Mat& grey) {
    cv::Mat1f smooth;
    grey.convertTo(smooth, CV_32F);
    cv::GaussianBlur(smooth, smooth, {5, 5}, 0.8);
    const cv::Mat1f paper = morphed(smooth, cv::MORPH_CLOSE, 4);
    cv::Mat1f darkness;
    cv::divide(paper - smooth, paper + 20, darkness);
    return darkness;
}

/// Interpolated, and 0 outside the picture.
float sample(const cv::Mat1f& picture, Spot at) {
    if (at.x < 0 || at.y < 0 || at.x >= picture.cols - 1 || at.y >= picture.rows - 1) return 0;
    const int x = static_cast<int>(at.x);
    const int y = static_cast<int>(at.y);
    const double top = std::lerp(picture(y, x), picture(y, x + 1), at.x - x);
    const double bottom = std::lerp(picture(y + 1, x), picture(y + 1, x + 1), at.x - x);
    return static_cast<float>(top + (bottom - top) * (at.y - y));
}

struct Peak {
    double offset = 0;  ///< In squares.
    double contrast = 0;
};

/// The line that runs `along` within `reach` squares of `at`, if one stands out there.
Peak look_for_line(const cv::Mat1f& darkness, Spot at, Spot along, Spot across, double reach) {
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
    Peak best;
    double best_score = 0;
    for (int step = -last; step <= last; ++step) {
        const double before = profile[half + step - 1];
        const double here = profile[half + step];
        const double after = profile[half + step + 1];
        if (here <= before || here < after) continue;
        const double shift = (before - after) / (2 * (before - 2 * here + after));
        const double offset = (step + shift) / steps_per_square;
        const double score = (here - floor) / (1 + 8 * offset * offset / (reach * reach));
        // The floor rises with the noise.
        if (score <= best_score || here < 1.7 * floor) continue;
        best_score = score;
        best = {offset, here - floor};
    }
    return best;
}

double snap_to_dot(Square& square, const cv::Mat1f& darkness, double reach) {
    const double radius = reach * square.pitch();
    const int last = cvCeil(radius);
    Spot peak = square.corner;
    double best_score = 0;
    for (int y = -last; y <= last; ++y) {
        for (int x = -last; x <= last; ++x) {
            const Spot step = to_spot({x, y});
            const double score =
                sample(darkness, square.corner + step) / (1 + dot(step, step) / (radius * radius));
            if (score <= best_score) continue;
            best_score = score;
            peak = square.corner + step;
        }
    }
    const double height = sample(darkness, peak);
    // The darkness of the paper round the dot. A stroke through the dot leaves most of that clear.
    std::vector<float> ring(12);
    for (int i = 0; i < std::ssize(ring); ++i) {
        const double angle = i * std::numbers::pi / 6;
        ring[i] = sample(darkness,
                         peak + Spot{std::cos(angle), std::sin(angle)} * (0.35 * square.pitch()));
    }
    const double floor = quantile_of(ring, 0.6);
    if (height <= 2.5 * floor) return 0;

    // The middle of the dot's darker half, which is finer than a pixel.
    Spot sum;
    double weights = 0;
    for (int i = 0; i < 25; ++i) {
        const Spot at = peak + to_spot({i % 5 - 2, i / 5 - 2});
        const double weight = std::max(0.0, sample(darkness, at) - (height + floor) / 2);
        sum = sum + at * weight;
        weights += weight;
    }
    square.corner = sum * (1 / weights);
    return height - floor;
}

/// Moves the square's corner onto the nearest crossing or dot within `reach` squares, and gives
/// its contrast: 0 if there is none.
double snap_to_node(Square& square, const cv::Mat1f& darkness, Print print, double reach) {
    if (print == Print::dots) return snap_to_dot(square, darkness, reach);
    const Peak column = look_for_line(darkness, square.corner, square.down, square.right, reach);
    const Peak row = look_for_line(darkness, square.corner, square.right, square.down, reach);
    square.corner = square.corner + square.right * column.offset + square.down * row.offset;
    return std::min(column.contrast, row.contrast);
}

/// The square at `node`, going by the crossings within `radius`, of which there must be one. The
/// least-squares map from steps on the lattice to pixels is linear with 3 terms, and bent with 6.
template <int Terms>
Square predict(const Crossings& crossings, Vec node, int radius, const Square& like) {
    // Where the crossings say little, the sides stay those of `like`, and nothing bends.
    constexpr double prior = 0.5;
    auto normal = cv::Matx<double, Terms, Terms>::eye() * prior;
    normal(0, 0) = 0;
    auto sums =
        cv::Matx<double, Terms, 2>(0, 0, like.right.x, like.right.y, like.down.x, like.down.y) *
        prior;
    for (int column = node.x - radius; column <= node.x + radius; ++column) {
        const auto end = crossings.upper_bound({column, node.y + radius});
        for (auto it = crossings.lower_bound({column, node.y - radius}); it != end; ++it) {
            const double x = it->first.x - node.x;
            const double y = it->first.y - node.y;
            const std::array all{1.0, x, y, x * x, x * y, y * y};
            const cv::Matx<double, Terms, 1> terms(all.data());
            const double weight = 1 / (1 + 0.25 * (x * x + y * y));
            normal += terms * terms.t() * weight;
            sums += terms * cv::Matx12d(it->second.x, it->second.y) * weight;
        }
    }
    const auto fit = normal.solve(sums, cv::DECOMP_CHOLESKY);
    return {{fit(0, 0), fit(0, 1)}, {fit(1, 0), fit(1, 1)}, {fit(2, 0), fit(2, 1)}};
}

Crossings grow(const cv::Mat1f& darkness, Print print, Square seed) {
    snap_to_node(seed, darkness, print, 0.55);
    const double contrast = snap_to_node(seed, darkness, print, 0.2);
    if (contrast < 0.008) return {};
    // Noise makes a faint dot far more easily than a faint line.
    const double faintest = std::max(0.006, (print == Print::dots ? 0.3 : 0.15) * contrast);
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
            if (snap_to_node(square, darkness, print, 0.17) < faintest) continue;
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
        const auto is_close = [&](const auto& crossing) {
            return (crossing.second - other.corner).length() < 2 * other.pitch();
        };
        return ratio > 0.7 && ratio < 1.4 && crossings.size() >= least_crossings &&
               std::ranges::any_of(crossings, is_close);
    }
};

/// Of all lattices the one with most crossings: every second line of a ruling is a lattice too.
Lattice find_lattice(const Image& image, Print print, std::optional<double> pitch) {
    double scale = std::min(1.0, longest_side / std::max(image.width, image.height));
    if (std::min(image.width, image.height) * scale < patch_side) return {};
    cv::Mat grey;
    cv::transform(view_of(image), grey, cv::Matx13f(0.4F, 0.4F, 0.2F));
    grey = shrunk(grey, scale);
    Lattice best;
    for (; std::min(grey.rows, grey.cols) >= patch_side; grey = shrunk(grey, 0.5), scale /= 2) {
        cv::Mat1f darkness = darkness_of(grey);
        // A grid's walls run between the lines, and would pass for them.
        if (print == Print::lines_under_bold_walls)
            darkness.setTo(0, morphed(darkness > 0.45, cv::MORPH_DILATE, 2));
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
    const cv::Mat1b known = with_margin(seen, hole, 0, [&](const cv::Mat1b& framed) {
        return morphed(framed, cv::MORPH_CLOSE, hole);
    });
    return {Frame(seen.cols, std::move(nodes)), known, quantile_of(pitches, 0.5)};
}

/// Of the lines that run `along` an axis, the first of the darkest series.
int first_bold_line(const Ruling& ruling, int step, cv::Point along, const cv::Mat3b& picture) {
    std::vector<double> lights(step);
    std::vector<int> counts(step);
    for (const cv::Point node : pixels_in(ruling.is_known)) {
        const cv::Point pixel = to_pixel(ruling.frame.to_pixel(to_spot(2 * node + along, 2)));
        if (!bounds_of(picture).contains(pixel)) continue;
        const int series = (along.x == 0 ? node.x : node.y) % step;
        lights[series] += picture(pixel)[0] + picture(pixel)[1] + picture(pixel)[2];
        ++counts[series];
    }
    for (int i = 0; i < step; ++i) lights[i] = counts[i] > 0 ? lights[i] / counts[i] : 1e9;
    return static_cast<int>(std::ranges::min_element(lights) - lights.begin());
}

std::optional<Ruling> ruling_of(const Image& image, Print print, std::optional<double> pitch) {
    const Lattice lattice = find_lattice(image, print, pitch);
    if (lattice.crossings.size() < least_crossings) return std::nullopt;
    Ruling ruling = complete(lattice);
    const double area = static_cast<double>(lattice.crossings.size()) * ruling.pitch * ruling.pitch;
    if (area < least_share_of_picture * image.width * image.height) return std::nullopt;
    return ruling;
}

}  // namespace

std::optional<Ruling> find_ruling(const Image& image, std::optional<double> pitch) {
    auto lines = ruling_of(image, Print::lines, pitch);
    return lines ? lines : ruling_of(image, Print::dots, pitch);
}

std::optional<Ruling> find_printed_ruling(const Image& image) {
    return ruling_of(image, Print::lines_under_bold_walls, std::nullopt);
}

Ruling coarsened(const Ruling& ruling, int step, const Image& image) {
    const Frame& fine = ruling.frame;
    // From a line before the ruling to one past it, so that all of the page stays in view.
    const cv::Point first(first_bold_line(ruling, step, {0, 1}, view_of(image)) - step,
                          first_bold_line(ruling, step, {1, 0}, view_of(image)) - step);
    cv::Mat1b is_known((fine.rows() - first.y) / step + 2, (fine.columns() - first.x) / step + 2);
    std::vector<Spot> nodes;
    for (int i = 0; i < is_known.size().area(); ++i) {
        const Spot node = to_spot(first + cv::Point(i % is_known.cols, i / is_known.cols) * step);
        nodes.push_back(fine.to_pixel(node));
        is_known(i) = value_at(ruling.is_known, node);
    }
    return {Frame(is_known.cols, std::move(nodes)), is_known, ruling.pitch * step};
}

}  // namespace racetrack::picture
