#include "tools/cli/play/screen.hpp"

#include <unistd.h>

namespace racetrack::cli {
namespace {

constexpr int least_news_rows = 3;
constexpr int keypad_rows = 3;
constexpr int transcript_picture_rows = 41;

}  // namespace

std::string who(const OpenGame& game, int seat) {
    const std::string& name = game.match.livery(seat).name;
    const std::string& player = game.seating->players[seat];
    if (!find_level(player))
        return fmt::format("{} ({})", car_letters[seat], name.empty() ? player : name);
    return fmt::format("{} ({}, {})", car_letters[seat], name.empty() ? "engine" : name, player);
}

std::string outcome(const OpenGame& game) {
    const Match& match = game.match;
    if (const auto winner = match.winner()) {
        return fmt::format("{} {} in {}.{}", who(game, *winner),
                           match.cars() > 1 ? "wins" : "finishes",
                           counted(match.moves_of(*winner), "move"),
                           match.has_stopped() ? "" : " The race for the places is unfinished.");
    }
    if (!match.has_stopped()) return "The game is unfinished.";
    if (match.cars() == 1) return match.is_over() ? "The car is out." : "The car cannot finish.";
    return capitalised(headline(ReviewResult{{game.track}, Review(match)})) + '.';
}

Screen::Screen(Console& console, const OpenGame& game)
    : console_(console),
      match_(game.match),
      title_(game.track->title),
      is_page_(isatty(STDIN_FILENO) != 0 && console.terminal().interactive &&
               !console.wants_json()),
      news_(std::max(least_news_rows, match_.cars())) {
    title_ += ": " + who(game, 0) + (match_.cars() == 1 ? " alone" : "");
    for (int seat = 1; seat < match_.cars(); ++seat)
        title_ += (match_.cars() == 2 ? " against " : ", ") + who(game, seat);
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
    Board board{match_, match_.seat(), targets};
    const auto interest = [&](int seat) {
        return std::pair(position.car(seat).has_value(), match_.is_person(seat));
    };
    if (!match_.is_person(board.followed)) board.followed = 0;
    for (int seat = 0; seat < match_.cars() && match_.has_begun(); ++seat) {
        if (interest(seat) > interest(board.followed)) board.followed = seat;
    }
    if (match_.is_over()) board.followed = match_.winner().value_or(board.followed);
    if (!match_.has_begun()) board.followed = match_.seat();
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
    const Console now(false);  // The terminal may have changed its size.
    std::string keys = targets ? keypad(*targets, match_.seat(), now, true) : start_list(seen);
    if (!is_page_) {
        console_.print('\n' + board_picture(seen, now, transcript_picture_rows) + keys +
                       (prompt.empty() ? "" : prompt + '\n'));
        return;
    }
    keys.append(keypad_rows - std::ranges::count(keys, '\n'), '\n');
    const int other_rows = 1 + keypad_rows + static_cast<int>(news_.size()) + 2;
    std::string text = now.styled(title_, Tint::bold) + '\n' +
                       board_picture(seen, now, Terminal(STDOUT_FILENO).rows - other_rows) + keys;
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
