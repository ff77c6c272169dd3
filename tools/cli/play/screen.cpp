#include "tools/cli/play/screen.hpp"

#include <unistd.h>

namespace racetrack::cli {
namespace {

constexpr int news_rows = 3;
constexpr int keypad_rows = 3;
constexpr int transcript_picture_rows = 41;

}  // namespace

std::string who(const OpenGame& game, int seat) {
    return fmt::format("{} ({}{})", car_letters[seat], game.match.is_person(seat) ? "" : "engine, ",
                       game.seating->players[seat]);
}

std::string outcome(const OpenGame& game) {
    const Match& match = game.match;
    if (const auto winner = match.winner()) {
        return fmt::format("{} {} in {}.", who(game, *winner),
                           match.cars() == 2 ? "wins" : "finishes",
                           counted(match.moves_of(*winner), "move"));
    }
    if (match.status() == GameStatus::crashed) return "The car is out.";
    if (match.status() == GameStatus::draw) {
        return match.is_over() ? "A draw: both cars are out."
                               : "A draw: the position has come up three times.";
    }
    return match.has_stopped() ? "The car cannot finish." : "The game is unfinished.";
}

Screen::Screen(Console& console, const OpenGame& game)
    : console_(console),
      match_(game.match),
      title_(game.track->title),
      is_page_(isatty(STDIN_FILENO) != 0 && console.terminal().interactive &&
               !console.wants_json()),
      news_(news_rows) {
    title_ += ": " + who(game, 0) + (match_.cars() == 2 ? " against " + who(game, 1) : " alone");
    if (!is_page_) console_.print(console_.styled(title_, Tint::bold) + '\n');
}

void Screen::tell(const std::string& news) {
    if (!is_page_) console_.print(news + '\n');
    news_.pop_front();
    news_.push_back(news);
}

// The view stays with a human while an engine moves, so that it does not jump to and fro.
Board Screen::board(const std::optional<Hint>& targets) const {
    const Position& position = match_.position();
    Board board{.trails = {match_.path(0), match_.path(1)},
                .followed = position.winner.value_or(match_.seat()),
                .targets = targets};
    const int other = other_seat(board.followed);
    if (!position.winner && position.car(other) && !match_.is_person(board.followed) &&
        (match_.is_person(other) || other == 0)) {
        board.followed = other;
    }
    for (const int seat : {0, 1}) board.is_out[seat] = match_.incident(seat).has_value();
    if (!match_.has_begun()) board.starts = match_.free_starts(match_.seat());
    return board;
}

std::string Screen::start_list(const Board& board) const {
    std::string text;
    std::string line;
    int rows = 0;
    for (std::size_t i = 0; i < board.starts.size() && rows < keypad_rows; ++i) {
        const std::string item = fmt::format("[{}] {}  ", i + 1, to_string(board.starts[i].at));
        if (std::cmp_greater(line.size() + item.size(), console_.terminal().columns)) {
            text += std::exchange(line, {}) + '\n';
            ++rows;
        }
        line += item;
    }
    return rows < keypad_rows && !line.empty() ? text + std::string(trim_end(line)) + '\n' : text;
}

void Screen::show(const std::optional<Hint>& targets, const std::string& prompt) {
    if (console_.wants_json()) return;
    const Board seen = board(targets);
    const Track& track = match_.referee().track();
    const Console now(false);  // The terminal may have changed its size.
    std::string keys = targets ? keypad(*targets, match_.seat(), now, true) : start_list(seen);
    if (!is_page_) {
        console_.print('\n' + board_picture(track, seen, now, transcript_picture_rows) + keys +
                       (prompt.empty() ? "" : prompt + '\n'));
        return;
    }
    keys.append(keypad_rows - std::ranges::count(keys, '\n'), '\n');
    const int other_rows = 1 + keypad_rows + news_rows + 2;
    std::string text = now.styled(title_, Tint::bold) + '\n' +
                       board_picture(track, seen, now, Terminal(STDOUT_FILENO).rows - other_rows) +
                       keys;
    text += now.styled("move: keypad or letter   h: hint   u: undo   s: save   q: quit   ?: help",
                       Tint::dim);
    for (const std::string& line : news_) text += '\n' + line;
    draw_page(text + '\n' + now.styled(prompt, Tint::bold));
}

// In one write, which turns line wrapping off and on again.
void Screen::draw_page(const std::string& text) {
    // What the terminal showed before is scrolled away, not lost.
    std::string bytes =
        std::exchange(has_page_, true) ? "" : std::string(Terminal(STDOUT_FILENO).rows, '\n');
    bytes += "\x1b[?7l\x1b[H";
    for (std::string_view rest = text; !rest.empty();) {
        bytes += "\x1b[2K" + std::string(take_line(rest));
        if (!rest.empty() || text.ends_with('\n')) bytes += '\n';
    }
    console_.print(bytes + "\x1b[J\x1b[?7h");
}

void Screen::leave() {
    if (has_page_) console_.print("\r\x1b[J");
}

}  // namespace racetrack::cli
