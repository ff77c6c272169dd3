#include "tests/vision/camera.hpp"

#include <cstdio>
// It needs FILE declared first.
#include <jpeglib.h>

#include <cstdlib>

#include "solver/vision/raster.hpp"

namespace racetrack::testing {
namespace {

constexpr int fineness = page_fineness;
const cv::Scalar& table_colour() {
    static const cv::Scalar colour(112, 86, 60);
    return colour;
}

cv::Vec3f tint_of(Rgb colour) {
    return cv::Vec3f(colour[0], colour[1], colour[2]) / 255;
}

/// Ink and print take light away, so they darken each other where they cross.
void stain(cv::Vec3b& pixel, const cv::Vec3f& tint, double cover) {
    for (int i = 0; i < 3; ++i) {
        pixel[i] = cv::saturate_cast<std::uint8_t>(pixel[i] * (1 - cover * (1 - tint[i])));
    }
}

cv::Mat3b print(Vec size, const Paper& paper) {
    const auto cover = [&](int pixel) {
        const int line = (pixel + fineness / 2) / fineness;
        const bool is_bold = paper.is_dotted || (paper.has_bold_fifth_lines && line % 5 == 0);
        const double width = paper.ruling_width * (is_bold ? 1.8 : 1);
        return std::clamp(width * fineness / 2 + 0.5 - std::abs(pixel - line * fineness), 0.0, 1.0);
    };
    cv::Mat3b page(size.y * fineness, size.x * fineness, cv::Vec3b(246, 245, 240));
    const cv::Vec3f tint = tint_of(paper.ruling);
    for (int y = 0; y < page.rows; ++y) {
        for (int x = 0; x < page.cols; ++x) {
            const double both =
                paper.is_dotted ? cover(x) * cover(y) : std::max(cover(x), cover(y));
            if (both > 0) stain(page(y, x), tint, both);
            if (paper.has_margin && std::abs(x - 11 * fineness / 2) < 2)
                stain(page(y, x), tint_of({225, 130, 140}), 1);
        }
    }
    for (int y = 5; paper.has_holes && y < size.y; y += 16) {
        cv::circle(page, {5 * fineness / 4, y * fineness}, fineness * 3 / 5, table_colour(),
                   cv::FILLED);
    }
    return page;
}

/// Draws what `trace` puts on a mask, with a pressure that comes and goes.
template <class Trace>
void draw(cv::Mat3b& page, const Nib& nib, Dice& dice, const Trace& trace) {
    cv::Mat1b mask(page.size(), std::uint8_t{0});
    trace(mask, std::max(1, cvRound(nib.width * fineness) - 1));
    const Spot wave = Spot{dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)} * (1.0 / fineness);
    for (const cv::Point pixel : picture::pixels_in(mask)) {
        const double pressure =
            std::lerp(nib.faintest, 1, 0.5 + 0.5 * std::sin(dot(wave, picture::to_spot(pixel, 1))));
        stain(page(pixel), tint_of(nib.colour),
              mask(pixel) / 255.0 * pressure * (1 - dice.between(0, nib.grain)));
    }
}

cv::Mat3b flat_page(const Sketch& sketch, const Paper& paper, Dice& dice) {
    constexpr int fraction_bits = 4;
    cv::Mat3b page = print(sketch.page, paper);
    for (const PenLine& line : sketch.lines) {
        std::vector<cv::Point> points;
        for (const Spot spot : line.points)
            points.push_back(picture::to_pixel(spot, fineness << fraction_bits));
        draw(page, line.nib, dice, [&](cv::Mat1b& mask, int width) {
            cv::polylines(mask, points, false, 255, width, cv::LINE_AA, fraction_bits);
        });
    }
    for (const Writing& writing : sketch.writing) {
        draw(page, writing.nib, dice, [&](cv::Mat1b& mask, int width) {
            cv::putText(mask, writing.text, picture::to_pixel(writing.at, fineness),
                        cv::FONT_HERSHEY_SCRIPT_SIMPLEX, 1.2, 255, width, cv::LINE_AA);
        });
    }
    return page;
}

Spot turned(Spot spot, double angle) {
    return {spot.x * std::cos(angle) - spot.y * std::sin(angle),
            spot.x * std::sin(angle) + spot.y * std::cos(angle)};
}

cv::Mat3b project(const cv::Mat3b& page, const Camera& camera) {
    const Spot half = picture::to_spot({page.cols, page.rows}, 2 * fineness);
    const Spot tilt{camera.tilt.x / half.x, camera.tilt.y / half.y};
    std::vector<cv::Point> corners;
    for (const Spot corner : {half, half * -1, Spot{half.x, -half.y}, Spot{-half.x, half.y}}) {
        const Spot shown = corner * camera.view;
        corners.push_back(picture::to_pixel(
            turned(shown * (1 / (1 + dot(tilt, shown))), camera.turn), camera.pitch));
    }
    const cv::Rect view = cv::boundingRect(corners);
    const Spot right = turned({1 / camera.pitch, 0}, -camera.turn);
    const Spot down{-right.y, right.x};
    cv::Mat2f map(view.size());
    for (int y = 0; y < map.rows; ++y) {
        for (int x = 0; x < map.cols; ++x) {
            const Spot seen = right * (x + view.x) + down * (y + view.y);
            Spot at = seen * (1 / std::max(0.1, 1 - dot(tilt, seen)));
            // The page rises towards its left edge, as at the spine of a book.
            const double nearness = std::max(0.0, 0.6 - 0.4 * at.x / half.x);
            const double rise = camera.curl * nearness * nearness * nearness * nearness;
            at = (at + half + Spot{-0.7, 0.4 - 0.6 * at.y / half.y} * rise) * fineness;
            map(y, x) = {static_cast<float>(at.x), static_cast<float>(at.y)};
        }
    }
    cv::Mat3b picture;
    cv::GaussianBlur(page, picture, {}, 0.35 * fineness / camera.pitch);
    cv::remap(picture.clone(), picture, map, {}, cv::INTER_LINEAR, cv::BORDER_CONSTANT,
              table_colour());
    return picture;
}

void expose(cv::Mat3b& picture, const Camera& camera, Dice& dice) {
    cv::GaussianBlur(picture, picture, {}, camera.blur);
    const Spot dimmer = turned({1, 0}, dice.between(0, 7));
    const Spot shaded = turned({1, 0}, dice.between(0, 7));
    const double edge = dice.between(-0.1, 0.3);
    const double softness = dice.between(0.005, 0.08);
    cv::RNG grain(camera.seed + 1);
    for (int y = 0; y < picture.rows; ++y) {
        for (int x = 0; x < picture.cols; ++x) {
            const Spot at{1.0 * x / picture.cols - 0.5, 1.0 * y / picture.rows - 0.5};
            const double shade = std::clamp((dot(at, shaded) - edge) / softness, 0.0, 1.0);
            const double light =
                (1 - camera.falloff * (0.5 + dot(at, dimmer))) * (1 - camera.shadow * shade);
            for (int i = 0; i < 3; ++i) {
                std::uint8_t& value = picture(y, x)[i];
                value = cv::saturate_cast<std::uint8_t>(value * light * camera.light[i] +
                                                        camera.noise * grain.uniform(-1.7F, 1.7F));
            }
        }
    }
}

std::string encode(const cv::Mat3b& upright, const Camera& camera) {
    // Stored so that the orientation turns it upright again.
    cv::Mat stored = upright.clone();
    if (camera.exif_orientation == 3) cv::rotate(upright, stored, cv::ROTATE_180);
    if (camera.exif_orientation == 6) cv::rotate(upright, stored, cv::ROTATE_90_COUNTERCLOCKWISE);
    if (camera.exif_orientation == 8) cv::rotate(upright, stored, cv::ROTATE_90_CLOCKWISE);
    const auto orientation = static_cast<JOCTET>(camera.exif_orientation);
    const std::array<JOCTET, 32> exif{'E', 'x', 'i', 'f',  0, 0, 'I', 'I', 42, 0, 8, 0,          0,
                                      0,   1,   0,   0x12, 1, 3, 0,   1,   0,  0, 0, orientation};

    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* buffer = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &buffer, &size);
    jpeg.image_width = stored.cols;
    jpeg.image_height = stored.rows;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, camera.quality, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif.data(), exif.size());
    for (int y = 0; y < stored.rows; ++y) {
        JSAMPROW row = stored.ptr(y);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string bytes(buffer, buffer + size);
    std::free(buffer);
    return bytes;
}

std::string shoot(const cv::Mat3b& page, const Camera& camera, Dice& dice) {
    cv::Mat3b picture = project(page, camera);
    expose(picture, camera, dice);
    return encode(picture, camera);
}

}  // namespace

Paper random_paper(std::uint64_t seed) {
    Dice dice(seed ^ 0x9a9e'0000'0000);
    constexpr std::array<Rgb, 5> rulings{
        {{150, 180, 215}, {165, 165, 165}, {195, 195, 200}, {150, 200, 170}, {165, 155, 205}}};
    return {rulings[dice.below(rulings.size())], dice.between(0.04, 0.08), dice.chance(0.15),
            dice.chance(0.3), dice.chance(0.4)};
}

Camera random_camera(std::uint64_t seed) {
    Dice dice(seed ^ 0xca3e'0000'0000);
    const double warmth = dice.between(-0.05, 0.25);
    const double brightness = dice.between(0.7, 0.97);
    return {.pitch = dice.between(15, 32),
            .turn = dice.chance(0.3) ? dice.between(-3.14, 3.14) : dice.between(-0.25, 0.25),
            .tilt = {dice.between(-0.12, 0.12), dice.between(-0.15, 0.15)},
            .curl = dice.chance(0.6) ? dice.between(0.3, 1.5) : 0,
            .view = dice.between(0.98, 1.12),
            .light = {brightness, brightness * (1 - warmth / 2), brightness * (1 - warmth)},
            .falloff = dice.between(0, 0.4),
            .shadow = dice.chance(0.5) ? dice.between(0.15, 0.45) : 0,
            .blur = dice.between(0.4, 0.9),
            .noise = dice.between(1, 4),
            .quality = 65 + dice.below(30),
            .exif_orientation = std::array{1, 3, 6, 8}[dice.below(4)],
            .seed = seed};
}

std::string photograph(const Sketch& sketch, const Paper& paper, const Camera& camera) {
    Dice dice(camera.seed);
    return shoot(flat_page(sketch, paper, dice), camera, dice);
}

std::string photograph(const Image& page, const Camera& camera) {
    Dice dice(camera.seed);
    return shoot(picture::view_of(page), camera, dice);
}

}  // namespace racetrack::testing
