#include "tools/cli/board.hpp"

#include <numeric>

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
    const Path trail = board.match.path(board.followed);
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

/// Nothing is called best before it is known to be.
std::string_view advice_mark(const MoveHint& option) {
    if (option.best) return "*";
    return option.is_advised ? "?" : "";
}

bool is_fatal(const MoveHint& option) {
    return option.prospect == Prospect::crash || option.prospect == Prospect::blocked;
}

Tint tint_of(const MoveHint& option) {
    if (option.prospect == Prospect::illegal) return Tint::dim;
    if (option.is_advised || option.prospect == Prospect::finish) return Tint::green;
    if (is_fatal(option)) return Tint::red;
    return option.prospect == Prospect::dooms ? Tint::red : Tint::yellow;
}

// What stands before a target's key, so that colour is not the only sign.
char sign_of(const MoveHint& option, const Board& board) {
    for (int seat = 0; const std::optional<State>& car : board.match.position().cars) {
        if (car && car->at == option.target) return car_letters[seat];
        ++seat;
    }
    if (option.is_advised) return advice_mark(option).front();
    if (is_fatal(option)) return 'x';
    return option.prospect == Prospect::dooms ? '!' : ' ';
}

void mark_cars(const Match& match, draw::TextPicture& picture) {
    std::vector<Path> trails;
    for (int seat = 0; seat < match.cars(); ++seat) {
        for (const State& stop : trails.emplace_back(match.path(seat)))
            picture.mark(stop.at, trail_marks[seat], cli::tint_of(match, seat));
    }
    // Those that have left the track first, so that they hide no car.
    for (const bool is_racing : {false, true}) {
        for (int seat = 0; seat < match.cars(); ++seat) {
            const Path& trail = trails[seat];
            const bool is_out = match.incident(seat).has_value();
            if (trail.empty() || is_racing == (is_out || match.place(seat))) continue;
            if (match.place(seat) && !match.has_stopped()) continue;
            // A crash may end far off the track: then the mark goes where it began.
            const bool is_lost =
                is_out && !match.referee().track().road.nodes.contains(trail.back().at);
            picture.mark(trail[trail.size() - (is_lost ? 2 : 1)].at,
                         std::string(1, is_out ? 'X' : car_letters[seat]),
                         cli::tint_of(match, seat));
        }
    }
}

}  // namespace

char key_of(Vec acceleration) {
    return move_digits[std::ranges::find(all_accelerations, acceleration) -
                       all_accelerations.begin()];
}

Tint tint_of(const Match& match, int seat) {
    if (match.livery(seat).colour.empty()) return car_tints[seat];
    // By whether there is much red, green and blue.
    constexpr std::array tints{Tint::plain, Tint::blue,    Tint::green,  Tint::cyan,
                               Tint::red,   Tint::magenta, Tint::yellow, Tint::bold};
    const std::uint32_t rgb = colour_of(match, seat).rgb;
    return tints[(rgb >> 21 & 4) | (rgb >> 14 & 2) | (rgb >> 7 & 1)];
}

std::vector<int> seats_by_place(const Match& match) {
    std::vector<int> seats(match.cars());
    std::iota(seats.begin(), seats.end(), 0);
    std::ranges::stable_sort(seats, {},
                             [&](int seat) { return match.place(seat).value_or(doomed); });
    return seats;
}

std::string capitalised(std::string text) {
    if (text.starts_with("the ")) text.front() = 'T';
    if (text.starts_with("a ")) text.front() = 'A';
    return text;
}

std::string board_picture(const Board& board, const Console& console, int rows) {
    const Match& match = board.match;
    const Track& track = match.referee().track();
    const int columns = console.terminal().columns;
    draw::TextPicture picture(track, track.road, window_of(track, board, columns, rows - 1),
                              columns);
    for (std::size_t i = 0; i < board.starts.size(); ++i) {
        picture.mark(board.starts[i].at, std::to_string(i + 1), Tint::green);
    }
    mark_cars(match, picture);
    if (board.targets) {
        for (const MoveHint& option : board.targets->options) {
            if (option.prospect == Prospect::illegal) continue;
            const char sign = sign_of(option, board);
            const std::string mark{sign, key_of(option.acceleration)};
            picture.mark(option.target, mark.substr(sign == ' ' ? 1 : 0), tint_of(option));
        }
    }
    return picture.to_string(console.terminal().colour);
}

std::string rating(const MoveHint& option) {
    if (const auto& odds = option.odds; odds && odds->moves)
        return fmt::format("{:.2f}, {:.0f}% risk", *odds->moves, 100 * odds->risk);
    if (option.odds) return in_words(*option.odds);
    if (option.prospect == Prospect::crash && option.moves)
        return fmt::format("crash, {}", *option.moves);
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
        if (option.is_advised)
            keys += fmt::format("{}{}", keys.empty() ? "" : " or ", key_of(option.acceleration));
    }
    if (hint.race) {
        if (hint.limit && !keys.empty()) keys += " (not proved)";
        return fmt::format("{} for {}, {}", rating(*hint.race, seat), car_letters[seat],
                           keys.empty() ? "which has no legal move" : "with key " + keys);
    }
    if (hint.odds) return fmt::format("{}, with key {}", in_words(*hint.odds), keys);
    if (!hint.moves) return "no line from here reaches the finish";
    const MoveHint& advised = *std::ranges::find(hint.options, true, &MoveHint::is_advised);
    return fmt::format("{} to the finish{}, with key {}", counted(*advised.moves, "move"),
                       advised.best ? "" : " if no rival gets in the way", keys);
}

std::string keypad(const Hint& hint, int seat, const Console& console, bool with_letters) {
    std::size_t node_width = 0;
    for (const MoveHint& option : hint.options) {
        node_width = std::max(node_width, to_string(option.target).size());
    }
    std::array<std::string, 9> cells;
    std::size_t width = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const MoveHint& option = hint.options[i];
        const bool races = option.race && !is_fatal(option) && option.prospect != Prospect::finish;
        cells[i] = fmt::format("[{}{}] {:<{}} {}{}", move_digits[i],
                               with_letters ? std::string{' ', move_letters[i]} : "",
                               to_string(option.target), node_width, advice_mark(option),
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
    if (car.wait > 0) text += fmt::format(", with {} to miss", counted(car.wait, "turn"));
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
