#include "solver/vision/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <new>
#include <numeric>
#include <utility>

#include "solver/vision/drawing/drawing.hpp"
#include "solver/vision/photo/ruling.hpp"

namespace racetrack {
namespace {

#ifdef __SANITIZE_THREAD__
/// The sanitizer cannot see how the prebuilt OpenCV hands work over, and would report it.
[[gnu::constructor]] void keep_opencv_to_one_thread() {
    cv::setNumThreads(0);
}
#endif

/// The ruling with squares of about `size` pixels, given the one that was `found` unaided.
std::optional<picture::Ruling> ruling_of_size(const Image& image,
                                              std::optional<picture::Ruling> found, double size) {
    constexpr int most_lines_a_square = 10;
    const auto fits = [&](double pitch) { return pitch < 1.3 * size && size < 1.3 * pitch; };
    if (found) {
        const auto step = static_cast<int>(std::lround(size / found->pitch));
        if (step <= most_lines_a_square && fits(step * found->pitch))
            return step == 1 ? found : picture::coarsened(*found, step, image);
    }
    auto other = picture::find_ruling(image, size);
    return other && fits(other->pitch) ? other : std::nullopt;
}

}  // namespace

Frame::Frame(double pixels_per_square, Spot origin)
    : Frame(2, {origin, origin + Spot{pixels_per_square, 0}, origin + Spot{0, pixels_per_square},
                origin + Spot{pixels_per_square, pixels_per_square}}) {}

Frame::Frame(int columns, std::vector<Spot> nodes, Vec first)
    : columns_(columns), nodes_(std::move(nodes)), first_(first) {
    assert(columns_ >= 2 && rows() >= 2);
}

Spot Frame::to_pixel(Spot squares) const {
    squares = squares - picture::to_spot({first_.x, first_.y});
    const double column = std::clamp(std::floor(squares.x), 0.0, columns_ - 2.0);
    const double row = std::clamp(std::floor(squares.y), 0.0, rows() - 2.0);
    const auto above = static_cast<std::size_t>(row * columns_ + column);
    const std::size_t below = above + columns_;
    const Spot top = nodes_[above] + (nodes_[above + 1] - nodes_[above]) * (squares.x - column);
    const Spot bottom = nodes_[below] + (nodes_[below + 1] - nodes_[below]) * (squares.x - column);
    return top + (bottom - top) * (squares.y - row);
}

Spot Frame::to_squares(Spot pixel) const {
    // Newton's method. A page is nearly flat, so a few steps do.
    Spot guess{first_.x + (columns_ - 1) / 2.0, first_.y + (rows() - 1) / 2.0};
    for (int step = 0; step < 20; ++step) {
        const Spot here = to_pixel(guess);
        const Spot right = to_pixel(guess + Spot{1, 0}) - here;
        const Spot down = to_pixel(guess + Spot{0, 1}) - here;
        const Spot miss = pixel - here;
        const double area = cross(right, down);
        if (miss.length() < 1e-6 || std::abs(area) < 1e-12) break;
        guess = guess + Spot{cross(miss, down), cross(right, miss)} * (1 / area);
    }
    return guess;
}

double Frame::square_size(Spot squares) const {
    const Spot here = to_pixel(squares);
    return std::sqrt(std::abs(
        cross(to_pixel(squares + Spot{1, 0}) - here, to_pixel(squares + Spot{0, 1}) - here)));
}

Image unwarp(const Image& image, const Frame& frame, Spot first, Spot last, int width, int height) {
    const Spot step{(last.x - first.x) / width, (last.y - first.y) / height};
    // The mean of the pixels under each new one keeps thin strokes whole, and large pixels square.
    const double reduction = frame.square_size((first + last) * 0.5) * std::max(step.x, step.y);
    const int samples = static_cast<int>(std::clamp(std::ceil(reduction), 2.0, 6.0));

    const cv::Mat3b shades = picture::view_of(image);
    const auto unseen = cv::Vec3b::all(232);
    Image flat{width, height};
    flat.rgb.reserve(std::size_t{3} * width * height);
    for_each_node({{}, {width - 1, height - 1}}, [&](Vec pixel) {
        const Spot place = first + Spot{pixel.x * step.x, pixel.y * step.y};
        const Spot corner = frame.to_pixel(place);
        const Spot side = (frame.to_pixel(place + Spot{step.x, 0}) - corner) * (1.0 / samples);
        const Spot down = (frame.to_pixel(place + Spot{0, step.y}) - corner) * (1.0 / samples);
        cv::Vec3i sum;
        for_each_node({{}, {samples - 1, samples - 1}}, [&](Vec i) {
            const Spot at = corner + side * (i.x + 0.5) + down * (i.y + 0.5);
            sum += picture::value_at(shades, at, unseen);
        });
        for (const int channel : sum.val) flat.rgb.push_back(channel / (samples * samples));
    });
    return flat;
}

int block_size(const Image& image) {
    const cv::Mat3b shades = picture::view_of(image);
    int size = std::gcd(shades.cols, shades.rows);
    for (int y = 0; y < shades.rows && size > 1; ++y) {
        for (int x = 0; x < shades.cols; ++x) {
            if (x > 0 && shades(y, x) != shades(y, x - 1)) size = std::gcd(size, x);
            if (y > 0 && shades(y, x) != shades(y - 1, x)) size = std::gcd(size, y);
        }
    }
    return size;
}

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options) try {
    PictureReading reading{{.file = file, .format = "picture", .layout = {.shape = Outline{}}},
                           Frame()};
    if (!options.road_colour && picture::read_printout(image, reading)) {
        if (options.square_size || options.finish_line || options.start_line || options.direction ||
            options.wall_colour || options.finish_colour) {
            reading.draft.report({"option-ignored", Severity::warning,
                                  "a printed track says how it is read, so the options for "
                                  "pictures have no effect; convert it, and change the file"});
        }
        return reading;
    }
    const auto found =
        options.road_colour ? std::nullopt : picture::find_ruling(image, std::nullopt);
    const auto ruling = options.square_size && !options.road_colour
                            ? ruling_of_size(image, found, *options.square_size)
                            : found;
    if (ruling) {
        reading.frame = ruling->frame;
        reading.draft.report(
            {"ruling-found", Severity::note,
             fmt::format("the paper's squares are about {:.0f} pixels wide", ruling->pitch)});
        picture::read_ink(picture::lift_ink(image, *ruling), options, reading);
    } else if (found) {
        const std::string pitch = fmt::format("{:.0f}", found->pitch);
        reading.draft.give_up(
            "no-ruling",
            "the paper's squares are about " + pitch +
                " pixels wide; give that as the square size, or up to ten times it",
            {}, {{"square-size", pitch}});
    } else {
        picture::drawing::read_drawing(image, options, reading);
    }
    return reading;
} catch (const cv::Exception& fault) {
    if (fault.code == cv::Error::StsNoMem) throw std::bad_alloc();
    throw;
}

}  // namespace racetrack
