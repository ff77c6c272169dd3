// Where squares lie in a picture. This needs no image library, so it also runs in a browser.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "solver/vision/picture.hpp"

namespace racetrack {

Frame::Frame(double pixels_per_square, Spot origin)
    : Frame(2, {origin, origin + Spot{pixels_per_square, 0}, origin + Spot{0, pixels_per_square},
                origin + Spot{pixels_per_square, pixels_per_square}}) {}

Frame::Frame(int columns, std::vector<Spot> nodes, Vec first)
    : columns_(columns), nodes_(std::move(nodes)), first_(first) {
    assert(columns_ >= 2 && rows() >= 2);
}

Spot Frame::to_pixel(Spot squares) const {
    squares = squares - Spot{1.0 * first_.x, 1.0 * first_.y};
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

    const auto colour_at = [&](Spot at) {
        const double x = std::floor(at.x + 0.5);
        const double y = std::floor(at.y + 0.5);
        const bool is_seen = x >= 0 && y >= 0 && x < image.width && y < image.height;
        return is_seen ? image.at(static_cast<int>(x), static_cast<int>(y)) : Rgb{232, 232, 232};
    };
    Image flat{width, height};
    flat.rgb.reserve(std::size_t{3} * width * height);
    for_each_node({{}, {width - 1, height - 1}}, [&](Vec pixel) {
        const Spot place = first + Spot{pixel.x * step.x, pixel.y * step.y};
        const Spot corner = frame.to_pixel(place);
        const Spot side = (frame.to_pixel(place + Spot{step.x, 0}) - corner) * (1.0 / samples);
        const Spot down = (frame.to_pixel(place + Spot{0, step.y}) - corner) * (1.0 / samples);
        std::array<int, 3> sum{};
        for_each_node({{}, {samples - 1, samples - 1}}, [&](Vec i) {
            const Rgb colour = colour_at(corner + side * (i.x + 0.5) + down * (i.y + 0.5));
            std::ranges::transform(sum, colour, sum.begin(), std::plus());
        });
        for (const int channel : sum) flat.rgb.push_back(channel / (samples * samples));
    });
    return flat;
}

std::string in_pixels(Spot pixel) {
    return std::to_string(std::lround(pixel.x)) + ',' + std::to_string(std::lround(pixel.y));
}

std::string in_pixels(const Span& line) {
    return in_pixels(line.from) + ',' + in_pixels(line.to);
}

int block_size(const Image& image) {
    int size = std::gcd(image.width, image.height);
    for (int y = 0; y < image.height && size > 1; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (x > 0 && image.at(x, y) != image.at(x - 1, y)) size = std::gcd(size, x);
            if (y > 0 && image.at(x, y) != image.at(x, y - 1)) size = std::gcd(size, y);
        }
    }
    return size;
}

}  // namespace racetrack
