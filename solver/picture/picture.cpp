#include "racetrack/picture/picture.hpp"

#include <fmt/core.h>

#include "racetrack/picture/drawing.hpp"
#include "racetrack/picture/ink.hpp"
#include "racetrack/picture/ruling.hpp"

namespace racetrack {

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options) {
    if (options.road_colour) return read_drawing(image, file, options);
    PictureReading reading{.draft = {.file = file, .format = "photo"}, .frame = Frame()};
    reading.draft.layout.shape = Outline{};
    const auto ruling = picture::find_ruling(image, options.square_size);
    if (!ruling) return read_drawing(image, file, options);
    reading.frame = ruling->frame;
    reading.draft.report(
        {"ruling-found", Severity::note,
         fmt::format("the paper's squares are about {:.0f} pixels wide", ruling->pitch)});
    read_ink(picture::lift_ink(image, *ruling), options, reading);
    return reading;
}

}  // namespace racetrack
