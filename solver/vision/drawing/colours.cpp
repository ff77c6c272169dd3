// Finds a drawing's colours.
#include <algorithm>

#include "solver/vision/drawing/drawing.hpp"

namespace racetrack::picture::drawing {
namespace {

constexpr std::size_t most_colours = 24;

cv::Vec3d as_vector(Rgb colour) {
    return cv::Vec3b(colour[0], colour[1], colour[2]);
}

bool has_few_colours(const cv::Mat3b& shades) {
    std::vector<cv::Vec3b> seen;
    cv::Vec3b last = shades(0, 0);
    for (const cv::Vec3b& shade : shades) {
        if (shade == last) continue;
        last = shade;
        if (std::ranges::find(seen, shade) == seen.end()) seen.push_back(shade);
        if (seen.size() > most_colours) return false;
    }
    return true;
}

/// Shades that agree in their upper five bits.
struct Bin {
    cv::Vec3d sum;
    int count = 0;
    int inner = 0;  ///< Pixels with the same bin all round.

    Rgb colour() const {
        const cv::Vec3b mean = sum / std::max(count, 1);
        return {mean[0], mean[1], mean[2]};
    }
};

int bin_of(const cv::Vec3b& shade) {
    return (shade[0] >> 3) << 10 | (shade[1] >> 3) << 5 | shade[2] >> 3;
}

std::vector<Bin> histogram(const cv::Mat3b& shades) {
    std::vector<Bin> bins(std::size_t{1} << 15);
    for (int y = 0; y < shades.rows; ++y) {
        for (int x = 0; x < shades.cols; ++x) {
            const int own = bin_of(shades(y, x));
            const auto same = [&](int dx, int dy) { return bin_of(shades(y + dy, x + dx)) == own; };
            bins[own].sum += cv::Vec3d(shades(y, x));
            ++bins[own].count;
            bins[own].inner += x > 0 && y > 0 && x + 1 < shades.cols && y + 1 < shades.rows &&
                               same(-1, 0) && same(1, 0) && same(0, -1) && same(0, 1);
        }
    }
    return bins;
}

/// What smoothing leaves where two colours meet.
bool is_blend(Rgb colour, const std::vector<Rgb>& palette) {
    for (std::size_t i = 0; i < palette.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const cv::Vec3d span = as_vector(palette[i]) - as_vector(palette[j]);
            const cv::Vec3d offset = as_vector(colour) - as_vector(palette[j]);
            const double share = std::clamp(offset.dot(span) / span.dot(span), 0.0, 1.0);
            if (cv::norm(offset - span * share) < 70) return true;
        }
    }
    return false;
}

std::vector<Rgb> choose_palette(std::vector<Bin> bins, bool is_crisp) {
    std::ranges::stable_sort(bins, std::greater{}, &Bin::count);
    std::vector<Rgb> palette;
    for (const Bin& bin : bins) {
        if (bin.count == 0 || palette.size() == most_colours) break;
        const bool fills_an_area = bin.inner >= 8 && bin.inner * 4 >= bin.count;
        const auto is_like = [&](Rgb known) {
            return distance(known, bin.colour()) < (fills_an_area ? 30 : 60);
        };
        if (std::ranges::any_of(palette, is_like)) continue;
        if (is_crisp || fills_an_area || palette.empty() ||
            (bin.count >= 8 && !is_blend(bin.colour(), palette))) {
            palette.push_back(bin.colour());
        }
    }
    return palette;
}

}  // namespace

double distance(Rgb a, Rgb b) {
    return cv::norm(as_vector(a) - as_vector(b));
}

int Colours::nearest(Rgb colour) const {
    return static_cast<int>(
        std::ranges::min_element(palette, {}, [&](Rgb known) { return distance(known, colour); }) -
        palette.begin());
}

cv::Mat1b Colours::unlike(int label, double least) const {
    return mask_where(shades, [&](const cv::Vec3b& shade) {
        return distance({shade[0], shade[1], shade[2]}, palette[label]) > least;
    });
}

std::vector<int> Colours::count(const cv::Mat1b& mask, cv::Point corner) const {
    std::vector<int> counts(palette.size());
    for (const cv::Point pixel : pixels_in(mask)) ++counts[labels(corner + pixel)];
    return counts;
}

Colours find_colours(const Image& image) {
    const cv::Mat3b whole = view_of(image);
    Colours colours;
    colours.is_crisp = has_few_colours(whole);
    if (colours.is_crisp) colours.zoom = block_size(image);
    while (static_cast<double>(whole.total()) / colours.zoom / colours.zoom > most_pixels) {
        ++colours.zoom;
        colours.is_crisp = false;
    }
    const cv::Size size(std::max(1, whole.cols / colours.zoom),
                        std::max(1, whole.rows / colours.zoom));
    cv::resize(whole(cv::Rect({}, size * colours.zoom) & bounds_of(whole)), colours.shades, size, 0,
               0, cv::INTER_AREA);

    const std::vector<Bin> bins = histogram(colours.shades);
    colours.palette = choose_palette(bins, colours.is_crisp);
    std::vector<std::uint8_t> label_of(bins.size());
    double pure = 0;
    for (std::size_t i = 0; i < bins.size(); ++i) {
        if (bins[i].count == 0) continue;
        label_of[i] = static_cast<std::uint8_t>(colours.nearest(bins[i].colour()));
        if (distance(bins[i].colour(), colours.palette[label_of[i]]) < 10) pure += bins[i].count;
    }
    colours.is_flat = colours.is_crisp || pure >= 0.7 * size.area();
    colours.labels.create(size);
    std::transform(colours.shades.begin(), colours.shades.end(), colours.labels.begin(),
                   [&](const cv::Vec3b& shade) { return label_of[bin_of(shade)]; });

    cv::Mat1b edge(size, 0);
    cv::rectangle(edge, cv::Rect({}, size), 255);
    const std::vector<int> counts = colours.count(edge);
    colours.ground = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    return colours;
}

}  // namespace racetrack::picture::drawing
