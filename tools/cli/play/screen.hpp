// What the players see: one page that is drawn anew on a terminal, else a running transcript.
#pragma once

#include <deque>

#include "tools/cli/board.hpp"

namespace racetrack::cli {

/// "A (human)", "B (engine, easy)", "C (Ann)"
std::string who(const OpenGame& game, int seat);

/// How the match ended, as a sentence.
std::string outcome(const OpenGame& game);

class Screen {
public:
    /// `console` and `game` outlive this.
    Screen(Console& console, const OpenGame& game);

    bool is_page() const { return is_page_; }

    /// One line of what happened. A page keeps the last few.
    void tell(const std::string& news);
    /// The track, with the keypad if there are `targets`. The cursor is left after `prompt`.
    void show(const std::optional<Hint>& targets, const std::string& prompt);
    /// Ends the line of a prompt.
    void leave();

private:
    Board board(const std::optional<Hint>& targets) const;
    std::string start_list(const Board& board) const;
    void draw_page(const std::string& text);

    Console& console_;
    const Match& match_;
    std::string title_;
    bool is_page_;
    bool has_page_ = false;
    std::deque<std::string> news_;  ///< At least a line for each car.
};

}  // namespace racetrack::cli
