// What the players type: single keys at a terminal, else words from a pipe or a file.
#pragma once

#include <deque>
#include <stop_token>

#include "tools/cli/console.hpp"

namespace racetrack::cli {

/// Reads standard input. The terminal's mode is changed only while a key is awaited, so that no
/// way of ending the program can leave it changed.
class Keyboard {
public:
    /// With `single_keys`, both input and output are a terminal. A stop ends any wait. From now
    /// on, a hang-up asks for a stop as SIGTERM does.
    Keyboard(bool single_keys, std::stop_token stop);

    /// Whether a person is there to try again.
    bool is_typed() const { return is_typed_; }

    /// One key or, without single keys, `word()`. An empty answer asks for the screen to be drawn
    /// again. Nothing at the end of input, or on a stop.
    std::optional<std::string> key();
    /// The next word of a line, in lower case. Typed, an empty line is an empty word.
    std::optional<std::string> word();
    /// `rest` becomes the next word.
    void put_back(std::string rest) { words_.push_front(std::move(rest)); }
    void drop_line() { words_.clear(); }

    /// A fault in the line last read.
    InputError fault(std::string message) const;

private:
    /// A byte, or one of these.
    enum Signal : int { ended = -1, nothing_yet = -2 };

    int read_byte(int milliseconds) const;
    std::string read_escape() const;
    std::optional<std::string> read_key() const;
    bool read_line();

    bool single_keys_;
    bool is_typed_;
    std::stop_token stop_;
    std::deque<std::string> words_;
    int line_ = 0;
    bool after_return_ = false;
};

}  // namespace racetrack::cli
