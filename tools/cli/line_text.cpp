#include "tools/cli/line_text.hpp"

#include <fmt/ranges.h>

namespace racetrack::cli {
namespace {

constexpr int most_picture_rows = 64;

// "3 right, 1 up"
std::string step_in_words(Vec step) {
    std::vector<std::string> parts;
    if (step.x != 0) {
        parts.push_back(fmt::format("{} {}", std::abs(step.x), step.x > 0 ? "right" : "left"));
    }
    if (step.y != 0) {
        parts.push_back(fmt::format("{} {}", std::abs(step.y), step.y > 0 ? "down" : "up"));
    }
    return parts.empty() ? "stay" : fmt::to_string(fmt::join(parts, ", "));
}

std::string gates_between(const Course& course, Stage before, Stage after) {
    if (before == after) return "";
    std::vector<std::string> passed;
    if (before == Course::behind_the_line) {
        passed.emplace_back("lap 1 begins");
        before = Course::first_stage;
    }
    for (int lap = course.laps_done(before); lap < course.laps(); ++lap) {
        const bool ends = after == course.finished() || lap < course.laps_done(after);
        for (int gate = 0; gate < course.finish_index(); ++gate) {
            const bool was_ahead = lap > course.laps_done(before) || course.is_ahead(before, gate);
            if (was_ahead && (ends || !course.is_ahead(after, gate))) {
                passed.push_back(fmt::format("checkpoint {}", course.number_of_checkpoint(gate)));
            }
        }
        if (!ends) break;
        passed.push_back(lap + 1 == course.laps() ? "finish"
                                                  : fmt::format("lap {} begins", lap + 2));
    }
    return fmt::to_string(fmt::join(passed, ", "));
}

}  // namespace

std::string with_signs(Vec change) {
    const auto sign = [](int value) { return value == 0 ? " 0" : fmt::format("{:+}", value); };
    return sign(change.x) + "," + sign(change.y);
}

std::string move_table(const Referee& referee, const Path& line, const Console& console) {
    Rows rows{{"move", "to", "step", "velocity", "change"},
              {"0", to_string(line.front().at), "start"}};
    for (std::size_t move = 1; move < line.size(); ++move) {
        const State& from = line[move - 1];
        const State& to = line[move];
        rows.push_back({std::to_string(move), to_string(to.at), step_in_words(to.velocity),
                        to_string(to.velocity), with_signs(to.velocity - from.velocity),
                        gates_between(referee.course(), from.stage, to.stage)});
    }
    const std::string table = as_table(rows, "><<>><");
    const std::size_t heading = table.find('\n');
    return console.styled(table.substr(0, heading), Tint::bold) + table.substr(heading);
}

std::string marked_track(const Referee& referee, const Console& console, std::string_view key,
                         const std::function<void(draw::TextPicture&)>& mark) {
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
