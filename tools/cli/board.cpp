#include "tools/cli/board.hpp"

namespace racetrack::cli {
namespace {

constexpr int least_window = 3;
// Beyond the track. Targets that lie further out would leave only empty paper in view.
constexpr int farthest_target = 6;

// The first of `room` places along an axis: around `centre`, but with no waste beyond the ends.
int window_start(int first, int last, int centre, int room) {
    return last - first < room ? first : std::clamp(centre - room / 2, first, last - room + 1);
}

// Around the middle of the next move if the car stays in view, else around the targets.
Box window_of(const Track& track, const Board& board, int columns, int rows) {
    Box whole = draw::TextPicture::window_for(track.road);
    const Path& trail = board.trails[board.followed];
    const State car = trail.empty() ? State{track.starts[track.starts.size() / 2]} : trail.back();
    const bool shows_targets =
        board.targets && whole.grown(farthest_target).contains(car.at + car.velocity);
    const Vec ahead = shows_targets ? car.velocity : Vec{};
    whole.include(car.at + ahead - Vec{1, 1});
    whole.include(car.at + ahead + Vec{1, 1});

    const auto margin = static_cast<int>(
        std::max(std::to_string(whole.min.y).size(), std::to_string(whole.max.y).size()) + 1);
    const Vec room{std::max(least_window, (columns - margin) / 2), std::max(least_window, rows)};
    const auto lead = [](int speed, int length) {
        return std::abs(speed) < length / 2 || std::abs(speed) > length - 4 ? speed : speed / 2;
    };
    const Vec centre = car.at + Vec{lead(ahead.x, room.x), lead(ahead.y, room.y)};
    const Vec corner{window_start(whole.min.x, whole.max.x, centre.x, room.x),
                     window_start(whole.min.y, whole.max.y, centre.y, room.y)};
    return {corner,
            {std::min(whole.max.x, corner.x + room.x - 1),
             std::min(whole.max.y, corner.y + room.y - 1)}};
}

bool is_fatal(const MoveHint& option) {
    return option.prospect == Prospect::crash || option.prospect == Prospect::blocked;
}

Tint tint_of(const MoveHint& option) {
    if (option.prospect == Prospect::illegal) return Tint::dim;
    if (is_fatal(option)) return Tint::red;
    if (option.best || option.prospect == Prospect::finish) return Tint::green;
    return option.prospect == Prospect::dooms ? Tint::red : Tint::yellow;
}

// What stands before a target's key, so that colour is not the only sign.
char sign_of(const MoveHint& option, const Board& board) {
    for (const int seat : {0, 1}) {
        const Path& trail = board.trails[seat];
        if (!board.is_out[seat] && !trail.empty() && trail.back().at == option.verdict.next.at) {
            return car_letters[seat];
        }
    }
    if (is_fatal(option)) return 'x';
    if (option.best) return '*';
    return option.prospect == Prospect::dooms ? '!' : ' ';
}

}  // namespace

char key_of(Vec acceleration) {
    return move_digits[std::ranges::find(all_accelerations, acceleration) -
                       all_accelerations.begin()];
}

std::string board_picture(const Track& track, const Board& board, const Console& console,
                          int rows) {
    const int columns = console.terminal().columns;
    draw::TextPicture picture(track, track.road, window_of(track, board, columns, rows - 1),
                              columns);
    for (std::size_t i = 0; i < board.starts.size(); ++i) {
        picture.mark(board.starts[i].at, std::to_string(i + 1), Tint::green);
    }
    for (const int seat : {0, 1}) {
        for (const State& stop : board.trails[seat]) {
            picture.mark(stop.at, trail_marks[seat], car_tints[seat]);
        }
    }
    for (const int seat : {other_seat(board.followed), board.followed}) {
        if (board.trails[seat].empty()) continue;
        const Path& trail = board.trails[seat];
        // A crash may end far off the track: then the mark goes where it began.
        const bool is_lost = board.is_out[seat] && !track.road.nodes.contains(trail.back().at);
        picture.mark(trail[trail.size() - (is_lost ? 2 : 1)].at,
                     std::string(1, board.is_out[seat] ? 'X' : car_letters[seat]), car_tints[seat]);
    }
    if (board.targets) {
        for (const MoveHint& option : board.targets->options) {
            if (option.prospect == Prospect::illegal) continue;
            const char sign = sign_of(option, board);
            const std::string mark{sign, key_of(option.acceleration)};
            picture.mark(option.verdict.next.at, mark.substr(sign == ' ' ? 1 : 0), tint_of(option));
        }
    }
    return picture.to_string(console.terminal().colour);
}

std::string rating(const MoveHint& option) {
    if (option.prospect != Prospect::ok) return std::string(to_string(option.prospect));
    return option.moves ? counted(*option.moves, "move") : "";
}

std::string rating(const Assessment& race, int seat) {
    const Value& value = race.value;
    const std::string result =
        value.winner
            ? fmt::format("{} in {}", *value.winner == seat ? "win" : "loss", moves_in_words(race))
            : "draw";
    return race.winner_proved() ? result : result + '?';
}

std::string advice(const Hint& hint, int seat) {
    std::string keys;
    for (const MoveHint& option : hint.options) {
        if (option.best)
            keys += fmt::format("{}{}", keys.empty() ? "" : " or ", key_of(option.acceleration));
    }
    if (hint.race) {
        if (hint.limit && !keys.empty()) keys += " (not proved)";
        return fmt::format("{} for {}, {}", rating(*hint.race, seat), car_letters[seat],
                           keys.empty() ? "which has no legal move" : "with key " + keys);
    }
    if (!hint.moves) return "no line from here reaches the finish";
    return fmt::format("{} to the finish, with key {}", counted(*hint.moves, "move"), keys);
}

std::string keypad(const Hint& hint, int seat, const Console& console, bool with_letters) {
    std::size_t node_width = 0;
    for (const MoveHint& option : hint.options) {
        node_width = std::max(node_width, to_string(option.verdict.next.at).size());
    }
    std::array<std::string, 9> cells;
    std::size_t width = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const MoveHint& option = hint.options[i];
        const bool races = option.race && !is_fatal(option) && option.prospect != Prospect::finish;
        cells[i] =
            fmt::format("[{}{}] {:<{}} {}{}", move_digits[i],
                        with_letters ? std::string{' ', move_letters[i]} : "",
                        to_string(option.verdict.next.at), node_width, option.best ? "*" : "",
                        races ? rating(*option.race, seat) : rating(option));
        width = std::max(width, cells[i].size());
    }
    std::string text;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string cell = cells[i].substr(0, cells[i].find_last_not_of(' ') + 1);
        text += console.styled(cell, tint_of(hint.options[i]));
        text += i % 3 == 2 ? "\n" : std::string(width + 2 - cell.size(), ' ');
    }
    return text;
}

std::string established(const Assessment& race) {
    if (race.bounds.sure_winner()) return fmt::format("Proved: {}.\n", in_words(race));
    std::string text;
    for (const int seat : {0, 1}) {
        const int least = race.bounds.no_win_before[seat];
        if (least == doomed) {
            text += fmt::format("Proved: the {} car cannot force a win.\n", seat_name(seat));
        } else if (least > 1) {
            text += fmt::format("Proved: the {} car cannot force a win in fewer than {}.\n",
                                seat_name(seat), counted(least, "move"));
        }
    }
    return text;
}

std::string whereabouts(const Course& course, const State& car) {
    std::string text =
        fmt::format("at {}, velocity {}", to_string(car.at), to_string(car.velocity));
    if (car.stage == Course::behind_the_line) return text + ", behind the line";
    const int laps_done = course.laps_done(car.stage);
    if (course.laps() > 1) text += fmt::format(", lap {} of {}", laps_done + 1, course.laps());
    if (const int checkpoints = course.finish_index(); checkpoints > 0) {
        text += fmt::format(", {} of {}",
                            course.gates_passed(car.stage) - laps_done * (checkpoints + 1),
                            counted(checkpoints, "checkpoint"));
    }
    return text;
}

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
