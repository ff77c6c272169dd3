// First guesses at a ruling, from the spectra of small patches.
#include <array>
#include <functional>
#include <map>

#include "solver/vision/photo/ruling.hpp"

namespace racetrack::picture {
namespace {

constexpr int patches_each_way = 4;
constexpr double least_pitch = 6;
constexpr double most_pitch = 44;
/// How many times a ruling's peak must exceed the spectrum's median.
constexpr double least_clarity = 6;

/// A family of parallel lines.
struct Wave {
    Spot cycles;  ///< In a patch, along each axis.
    double height = 0;
};

class Spectrum {
public:
    Spectrum(const cv::Mat1f& patch, const cv::Mat1f& window) {
        // Ink is far darker than the ruling, and would drown it.
        const cv::Mat1f capped = cv::min(patch, 4 * cv::mean(patch)[0]);
        cv::Mat waves;
        cv::dft(cv::Mat1f(capped - cv::mean(capped)).mul(window), waves, cv::DFT_COMPLEX_OUTPUT);
        std::array<cv::Mat, 2> parts;
        cv::split(waves, parts.data());
        cv::magnitude(parts[0], parts[1], heights_);
    }

    /// The highest wave with `least` to `most` cycles that `admits` lets pass.
    template <class Admits>
    Wave highest(double least, double most, const Admits& admits) const {
        Wave best;
        for_each_wave(least, most, [&](const Wave& wave) {
            if (wave.height > best.height && admits(wave.cycles)) best = wave;
        });
        return best.height > 0 ? peak_near(best.cycles) : best;
    }

    /// Thin lines have harmonics as high as their own wave.
    Wave fundamental_of(const Wave& wave, double least) const {
        for (int order = 5; order > 1; --order) {
            const Spot cycles = wave.cycles * (1.0 / order);
            if (cycles.length() < least) continue;
            const Wave lower = peak_near(cycles);
            if (lower.height > 0.55 * wave.height && (lower.cycles - cycles).length() < 0.5) {
                return lower;
            }
        }
        return wave;
    }

    double background() const {
        std::vector<float> heights;
        for_each_wave(patch_side / most_pitch, patch_side / least_pitch, [&](const Wave& wave) {
            heights.push_back(static_cast<float>(wave.height));
        });
        return quantile_of(heights, 0.5) + 0.01;
    }

private:
    double at(int x, int y) const {
        return heights_((y + patch_side) % patch_side, (x + patch_side) % patch_side);
    }

    template <class Visit>
    void for_each_wave(double least, double most, const Visit& visit) const {
        const int reach = std::min(static_cast<int>(most), patch_side / 2);
        for (int y = 0; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const Spot cycles = to_spot({x, y});
                if (cycles.length() >= least && cycles.length() <= most)
                    visit(Wave{cycles, at(x, y)});
            }
        }
    }

    Wave peak_near(Spot cycles) const {
        const cv::Point middle = to_pixel(cycles);
        Spot sum;
        double power = 1e-12;
        double height = 0;
        for (int y = middle.y - 1; y <= middle.y + 1; ++y) {
            for (int x = middle.x - 1; x <= middle.x + 1; ++x) {
                sum = sum + to_spot({x, y}) * (at(x, y) * at(x, y));
                power += at(x, y) * at(x, y);
                height = std::max(height, at(x, y));
            }
        }
        return {sum * (1 / power), height};
    }

    cv::Mat1f heights_;
};

/// The sides of the square between two families of lines, pointing right and down.
Square square_between(Spot first, Spot second, Spot corner) {
    if (std::abs(first.x) / first.length() < std::abs(second.x) / second.length()) {
        std::swap(first, second);
    }
    if (first.x < 0) first = first * -1;
    if (cross(first, second) < 0) second = second * -1;
    const double scale = patch_side / cross(first, second);
    return {corner, Spot{second.y, -second.x} * scale, Spot{-first.y, first.x} * scale};
}

}  // namespace

std::vector<Square> find_seeds(const cv::Mat1f& darkness, std::optional<double> pitch) {
    const double least = patch_side / std::min(most_pitch, pitch ? *pitch * 1.3 : most_pitch);
    const double most = patch_side / std::max(least_pitch, pitch ? *pitch / 1.3 : least_pitch);
    if (least >= most) return {};
    cv::Mat1f window;
    cv::createHanningWindow(window, {patch_side, patch_side}, CV_32F);

    std::multimap<double, Square, std::greater<>> by_clarity;
    for (int i = 0; i < patches_each_way * patches_each_way; ++i) {
        const auto start = [](int room, int index) {
            return (room - patch_side) * (index + 1) / (patches_each_way + 1);
        };
        const cv::Rect patch(start(darkness.cols, i % patches_each_way),
                             start(darkness.rows, i / patches_each_way), patch_side, patch_side);
        const Spectrum spectrum(darkness(patch), window);
        const Wave first = spectrum.fundamental_of(
            spectrum.highest(least, most, [](Spot) { return true; }), least);
        const double cycles = first.cycles.length();
        if (cycles < 1) continue;
        const Wave second = spectrum.highest(cycles / 1.45, cycles * 1.45, [&](Spot other) {
            return std::abs(dot(other, first.cycles)) < 0.5 * cycles * other.length();
        });
        const double clarity = std::min(first.height, second.height) / spectrum.background();
        if (clarity < least_clarity) continue;
        const Spot middle = to_spot(patch.tl() + patch.br(), 2);
        by_clarity.emplace(clarity, square_between(first.cycles, second.cycles, middle));
    }
    std::vector<Square> seeds;
    for (const auto& [clarity, square] : by_clarity) seeds.push_back(square);
    return seeds;
}

}  // namespace racetrack::picture
