#include "solver/vision/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "solver/vision/drawing/drawing.hpp"
#include "solver/vision/photo/ruling.hpp"
#include "solver/vision/report.hpp"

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

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options) try {
    PictureReading reading{{.file = file, .format = "picture", .layout = {.shape = Outline{}}},
                           Frame()};
    if (!options.road_colour && picture::read_printout(image, reading)) {
        if (options.square_size || options.finish_line || options.start_line || options.direction ||
            options.wall_colour || options.finish_colour) {
            picture::warn(reading.draft, "option-ignored",
                          "a printed track says how it is read, so the options for "
                          "pictures have no effect; convert it, and change the file");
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
        picture::note(
            reading.draft, "ruling-found",
            fmt::format("the paper's squares are about {:.0f} pixels wide", ruling->pitch));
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
