#include "tools/cli/play/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "solver/io/text.hpp"
#include "tools/cli/play/input.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

constexpr int news_rows = 3;
constexpr int keypad_rows = 3;
constexpr int transcript_picture_rows = 41;

}  // namespace

std::string who(const Match& match, int seat) {
    return fmt::format("{} ({}{})", car_letters[seat], match.is_human(seat) ? "" : "engine, ",
                       name_of(match.players()[seat]));
}

std::string outcome(const Match& match) {
    const Position& position = match.position();
    if (const auto winner = position.winner) {
        return fmt::format("{} {} in {}.", who(match, *winner),
                           match.cars() == 2 ? "wins" : "finishes",
                           counted(match.moves_of(*winner), "move"));
    }
    if (!match.is_over()) return "The game is unfinished.";
    if (match.cars() == 1) {
        return position.is_over() ? "The car is out." : "The car cannot finish.";
    }
    return position.is_over() ? "A draw: both cars are out."
                              : "A draw: the position has come up three times.";
}

Screen::Screen(Console& console, const Match& match, std::string title, bool is_page)
    : console_(console),
      match_(match),
      title_(std::move(title)),
      is_page_(is_page),
      news_(news_rows) {
    title_ += ": " + who(match, 0) + (match.cars() == 2 ? " against " + who(match, 1) : " alone");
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
    Board board{.trails = {match_.record().path(0), match_.record().path(1)},
                .followed = position.winner.value_or(match_.seat()),
                .targets = targets};
    const int other = other_seat(board.followed);
    if (!position.winner && position.cars[other] && !match_.is_human(board.followed) &&
        (match_.is_human(other) || other == 0)) {
        board.followed = other;
    }
    for (const int seat : {0, 1}) board.is_out[seat] = !position.cars[seat];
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
                       board_picture(track, seen, now, terminal_rows() - other_rows) + keys;
    text += now.styled("move: keypad or letter   h: hint   u: undo   s: save   q: quit   ?: help",
                       Tint::dim);
    for (const std::string& line : news_) text += '\n' + line;
    draw_page(text + '\n' + now.styled(prompt, Tint::bold));
}

// In one write, which turns line wrapping off and on again.
void Screen::draw_page(const std::string& text) {
    // What the terminal showed before is scrolled away, not lost.
    std::string bytes = std::exchange(has_page_, true) ? "" : std::string(terminal_rows(), '\n');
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
