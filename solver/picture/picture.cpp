#include "racetrack/picture/picture.hpp"

#include <fmt/core.h>

#include "racetrack/picture/ink.hpp"
#include "racetrack/picture/ruling.hpp"

namespace racetrack {

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options) {
    PictureReading reading{.draft = {.file = file, .format = "photo"}, .frame = Frame()};
    reading.draft.layout.shape = Outline{};
    const auto ruling = picture::find_ruling(image, options.square_size);
    if (!ruling) {
        reading.draft.give_up("no-ruling", "no squared paper was found; take a sharper picture");
        return reading;
    }
    reading.frame = ruling->frame;
    reading.draft.report(
        {"ruling-found", Severity::note,
         fmt::format("the paper's squares are about {:.0f} pixels wide", ruling->pitch)});
    read_ink(picture::lift_ink(image, *ruling), options, reading);
    return reading;
}

}  // namespace racetrack
