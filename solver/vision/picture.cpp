#include "solver/vision/picture.hpp"

#include <fmt/core.h>

#include <cmath>
#include <new>
#include <opencv2/core.hpp>

#include "solver/vision/drawing/drawing.hpp"
#include "solver/vision/photo/ink.hpp"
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

PictureReading read_photo_or_drawing(const Image& image, const std::string& file,
                                     const PictureOptions& options) {
    if (options.road_colour) return read_drawing(image, file, options);
    PictureReading reading{.draft = {.file = file, .format = "photo"}, .frame = Frame()};
    reading.draft.layout.shape = Outline{};
    const auto found = picture::find_ruling(image, std::nullopt);
    const auto ruling =
        options.square_size ? ruling_of_size(image, found, *options.square_size) : found;
    if (!ruling && !found) return read_drawing(image, file, options);
    if (!ruling) {
        reading.draft.give_up(
            "no-ruling",
            fmt::format("the paper's squares are about {:.0f} pixels wide; give that as "
                        "--square-size, or up to ten times it",
                        found->pitch));
        return reading;
    }
    reading.frame = ruling->frame;
    reading.draft.report(
        {"ruling-found", Severity::note,
         fmt::format("the paper's squares are about {:.0f} pixels wide", ruling->pitch)});
    read_ink(picture::lift_ink(image, *ruling), options, reading);
    return reading;
}

}  // namespace

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options) {
    try {
        return read_photo_or_drawing(image, file, options);
    } catch (const cv::Exception& fault) {
        if (fault.code == cv::Error::StsNoMem) throw std::bad_alloc();
        throw;
    }
}

}  // namespace racetrack
