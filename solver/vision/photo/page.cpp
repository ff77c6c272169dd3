// On a flattened page every square is printed like its neighbours. So their median is the print,
// their spread is the noise, and ink is what stands out from both, in darkness or in colour.
#include "solver/vision/photo/ruling.hpp"

namespace racetrack::picture {
namespace {

/// Squares each way that are compared with one another.
constexpr int block_side = 6;
/// In multiples of the noise: ink is at least faint everywhere, and clear somewhere.
constexpr double faint = 3.5;
constexpr double clear = 7;

struct FlatPage {
    int side = 0;  ///< Of a square, in pixels.
    cv::Mat picture;
    cv::Mat1b visible;
    cv::Mat1b is_ruled;  ///< A byte a square.
};

FlatPage flatten(const Image& image, const Ruling& ruling) {
    const Frame& frame = ruling.frame;
    const int most = frame.columns() * frame.rows() > 15'000 ? 10 : 20;
    FlatPage page{.side = std::min(most, std::max(12, cvRound(ruling.pitch)))};
    const double scale = 1 / std::max(1.0, std::floor(ruling.pitch / page.side / 1.2 + 0.3));
    const cv::Mat source = shrunk(view_of(image), scale);
    const cv::Size squares(frame.columns() - 1, frame.rows() - 1);

    const cv::Mat1b& known = ruling.is_known;
    page.is_ruled = known(cv::Rect({}, squares)) & known(cv::Rect({1, 1}, squares));
    const cv::Mat1b near_ruling = morphed(page.is_ruled, cv::MORPH_DILATE, 1);
    cv::resize(near_ruling, page.visible, squares * page.side, 0, 0, cv::INTER_NEAREST);

    cv::Mat2f map(page.visible.size());
    for (int y = 0; y < map.rows; ++y) {
        for (int x = 0; x < map.cols; ++x) {
            const Spot from = rescaled(frame.to_pixel(to_spot({x, y}, page.side)), scale);
            map(y, x) = {static_cast<float>(from.x), static_cast<float>(from.y)};
            if (!bounds_of(source).contains(to_pixel(from))) page.visible(y, x) = 0;
        }
    }
    cv::remap(source, page.picture, map, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return page;
}

/// Darkness, blueness and redness: each as a share of the paper's light nearby.
using Planes = std::vector<cv::Mat1f>;

/// From the shares of red, green and blue that are missing.
cv::Matx33f to_planes() {
    return {0.333F, 0.333F, 0.333F, 0.41F, 0.41F, -0.82F, -0.71F, 0.71F, 0};
}

Planes planes_of(const FlatPage& page) {
    cv::Mat smooth;
    page.picture.convertTo(smooth, CV_32F);
    cv::GaussianBlur(smooth, smooth, {3, 3}, 0.6);
    // Closing wipes out strokes, but follows the edge of a shadow.
    cv::Mat paper;
    cv::GaussianBlur(page.picture, paper, {3, 3}, 0.6);
    morphed(paper, cv::MORPH_CLOSE, page.side * 2 / 5).convertTo(paper, CV_32F);
    cv::Mat missing;
    cv::divide(paper - smooth, paper + cv::Scalar::all(8), missing);
    cv::transform(missing, missing, to_planes());
    Planes planes;
    cv::split(missing, planes);
    return planes;
}

/// The corners, in pixels, of enough ruled squares in and round `block`.
std::vector<cv::Point> squares_near(const FlatPage& page, cv::Rect block) {
    while (cv::countNonZero(page.is_ruled(block)) < 30 && block != bounds_of(page.is_ruled)) {
        block = grown(block, 1, page.is_ruled);
    }
    std::vector<cv::Point> corners = pixels_in(page.is_ruled(block));
    for (cv::Point& corner : corners) corner = (corner + block.tl()) * page.side;
    return corners;
}

/// For each pixel, the median of the same pixel of the squares nearby.
cv::Mat1f usual_of(const cv::Mat1f& plane, const FlatPage& page) {
    cv::Mat1f usual(plane.size(), 0.0F);
    const cv::Rect all = bounds_of(page.is_ruled);
    cv::Mat1f square(page.side, page.side);
    std::vector<float> values;
    for (int top = 0; top < all.height; top += block_side) {
        for (int left = 0; left < all.width; left += block_side) {
            const cv::Rect block = cv::Rect(left, top, block_side, block_side) & all;
            const cv::Rect pixels(block.tl() * page.side, block.size() * page.side);
            if (cv::countNonZero(page.visible(pixels)) == 0) continue;
            const std::vector<cv::Point> corners = squares_near(page, block);
            if (corners.empty()) continue;
            for (int i = 0; i < page.side * page.side; ++i) {
                const cv::Point within(i % page.side, i / page.side);
                values.clear();
                for (const cv::Point corner : corners) values.push_back(plane(corner + within));
                square(within) = quantile_of(values, 0.5);
            }
            cv::repeat(square, block.height, block.width, usual(pixels));
        }
    }
    return usual;
}

/// Whether a line runs down this column from one end of the ruling to the other.
bool is_printed(const cv::Mat1f& strength, const FlatPage& page, const cv::Mat1b& is_ruled, int x) {
    int squares = 0;
    int marked = 0;
    for (int row = 0; row < is_ruled.rows; ++row) {
        const int y = row * page.side + page.side / 2;
        if (is_ruled(row, x / page.side) == 0) continue;
        ++squares;
        marked += strength(y, x) > 0.02 ? 1 : 0;
    }
    return squares >= 10 && marked >= 0.9 * squares;
}

/// Takes away the upright lines that are not in every square: margins, and bold lines.
void remove_long_lines(Planes& planes, const FlatPage& page, const cv::Mat1b& is_ruled) {
    cv::Mat1f strength;
    cv::blur(planes[0], strength, {1, page.side});
    cv::dilate(strength, strength, cv::Mat::ones(1, 3, CV_8U));
    cv::Mat1b printed(1, strength.cols);
    for (int x = 0; x < strength.cols; ++x) printed(x) = is_printed(strength, page, is_ruled, x);
    cv::dilate(printed, printed, cv::Mat::ones(1, 5, CV_8U));

    const int reach = 8 * page.side;
    std::vector<float> values;
    for (cv::Mat1f& plane : planes) {
        for (int x = 0; x < plane.cols; ++x) {
            if (printed(x) == 0) continue;
            const cv::Mat1f column = plane.col(x).clone();
            for (int top = 0; top < plane.rows; top += page.side) {
                values.clear();
                const int end = std::min(plane.rows, top + page.side + reach);
                for (int y = std::max(0, top - reach); y < end; y += 3) values.push_back(column(y));
                const float line = quantile_of(values, 0.5);
                for (int y = top; y < top + page.side; ++y) plane(y, x) -= line;
            }
        }
    }
}

Planes without_print(const Planes& planes, const FlatPage& page) {
    Planes rest;
    for (const cv::Mat1f& plane : planes) rest.emplace_back(plane - usual_of(plane, page));
    for (const cv::Mat1b& is_ruled : {page.is_ruled, cv::Mat1b(page.is_ruled.t())}) {
        remove_long_lines(rest, page, is_ruled);
        for (cv::Mat1f& plane : rest) plane = plane.t();
    }
    return rest;
}

cv::Mat1f tint_of(const Planes& planes) {
    cv::Mat1f tint;
    cv::magnitude(planes[1], planes[2], tint);
    return tint;
}

/// `signal` in multiples of the noise, which is `spread` times its usual size, and some.
cv::Mat1f over_noise(const cv::Mat1f& signal, const FlatPage& page, double spread, double least) {
    cv::Mat1f noise = usual_of(cv::abs(signal), page);
    cv::blur(noise, noise, {3, 3});
    cv::Mat1f ratio;
    cv::divide(cv::max(signal, 0), cv::max(noise * spread, least), ratio);
    return ratio;
}

/// Ink too broad for a stroke passes for shade in `planes_of`. Shade is seldom this dark and small.
std::vector<Spot> find_blots(const FlatPage& page) {
    constexpr int side = 4;  // Pixels a square.
    constexpr int least_area = 2 * side * side;
    constexpr int most_area = 40 * side * side;
    cv::Mat grey;
    cv::cvtColor(page.picture, grey, cv::COLOR_RGB2GRAY);
    cv::resize(grey, grey, page.is_ruled.size() * side, 0, 0, cv::INTER_AREA);
    const cv::Mat paper = morphed(grey, cv::MORPH_CLOSE, 3 * side);
    const cv::Mat1b cores = morphed(grey < paper * 0.5, cv::MORPH_ERODE, side / 2);
    const cv::Mat1b blots = morphed(cores, cv::MORPH_DILATE, side / 2);
    const cv::Mat1b fitting =
        parts_with(blots, blots, least_area, 8) & ~parts_with(blots, blots, most_area + 1, 8);
    std::vector<Spot> spots;
    for (const cv::Point pixel : pixels_in(cores & fitting))
        spots.push_back(to_spot(pixel, side) + Spot{0.5, 0.5} * (1.0 / side));
    return spots;
}

}  // namespace

Ink lift_ink(const Image& image, const Ruling& ruling) {
    const FlatPage page = flatten(image, ruling);
    const Planes planes = planes_of(page);
    const Planes rest = without_print(planes, page);

    // Where the print is missing, its colour is left over. Ink differs from bare paper too.
    const cv::Mat1f tint = cv::min(cv::Mat(tint_of(rest)), cv::Mat(tint_of(planes)));
    cv::Mat1f score;
    cv::magnitude(over_noise(rest[0], page, 1.5, 0.012), over_noise(tint, page, 1.2, 0.012), score);

    // A strong stroke has a halo, from the lens and from compression.
    const cv::Mat1f strength = rest[0] + 0.5 * tint;
    const cv::Mat1f strongest = morphed(strength, cv::MORPH_DILATE, page.side / 6);
    const cv::Mat1b weak = (score > faint) & (strength > 0.35 * strongest) & page.visible;

    cv::Mat colours;
    cv::merge(rest, colours);
    cv::transform(colours, colours, to_planes().inv());
    colours.convertTo(colours, CV_8U, -255, 255);
    return {.colours = colours,
            .mask = parts_with(weak, score > clear, page.side / 4, 8),
            .visible = page.visible,
            .pixels_per_square = static_cast<double>(page.side),
            .is_ruled = true,
            .blots = find_blots(page)};
}

}  // namespace racetrack::picture
