#include "tools/cli/line_text.hpp"

namespace racetrack::cli {

std::string with_signs(Vec change) {
    const auto sign = [](int value) { return value == 0 ? " 0" : fmt::format("{:+}", value); };
    return sign(change.x) + "," + sign(change.y);
}

std::string marked_track(const Referee& referee, const Console& console, std::string_view key,
                         const std::function<void(draw::TextPicture&)>& mark) {
    constexpr int most_picture_rows = 64;
    const Track& track = referee.track();
    const Box window = draw::TextPicture::window_for(track.road);
    const int columns = console.terminal().columns;
    if (window.height() > most_picture_rows || !draw::TextPicture::fits(window, columns)) return "";
    draw::TextPicture picture(track, track.road, window, columns);
    mark(picture);
    return picture.to_string(console.terminal().colour) +
           console.styled(fmt::format("{}; {}", key, picture_key(referee)), Tint::dim) + "\n\n";
}

std::string picture_key(const Referee& referee) {
    std::string key = referee.track().finish_line ? "arrows: finish line" : "F: finish";
    if (referee.course().finish_index() > 0) key += "; a, b, ...: checkpoints 1, 2, ...";
    return key;
}

}  // namespace racetrack::cli
