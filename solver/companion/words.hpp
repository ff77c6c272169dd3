// Input, one word at a time.
#pragma once

#include <cstdint>
#include <istream>
#include <limits>
#include <stdexcept>
#include <string>

namespace racetrack::companion {

/// `what()` says what should have come, as in "the count, from 1 to 99".
class BadInput : public std::runtime_error {
public:
    BadInput(const std::string& expected, std::string word, std::int64_t where)
        : std::runtime_error(expected), found(std::move(word)), line(where) {}

    /// The user's own bytes, not yet safe to show. Empty if the input ended.
    std::string found;
    std::int64_t line;
};

/// Reads UTF-8, or UTF-16 with a byte-order mark, with any line ends. It takes a word and the one
/// character after it, so it never waits for input that nobody needs.
class Words {
public:
    static constexpr std::size_t longest_word = 100;
    static constexpr std::int64_t smallest = std::numeric_limits<std::int64_t>::min();
    static constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

    explicit Words(std::istream& input) : input_(input.rdbuf()) {}

    /// Empty at the end of the input.
    const std::string& next();
    /// The next word as a whole number, which `name` describes to the user if it is none.
    std::int64_t number(const std::string& name, std::int64_t least = smallest,
                        std::int64_t most = largest);
    /// Throws `BadInput` about the last word.
    [[noreturn]] void reject(const std::string& expected) const;

private:
    enum class Encoding { unknown, utf8, utf16_low_first, utf16_high_first };

    bool skip(int byte);
    int decode();
    int next_character();

    std::streambuf* input_;
    Encoding encoding_ = Encoding::unknown;
    int previous_ = 0;
    std::int64_t line_ = 1;
    std::string word_;
    std::int64_t word_line_ = 1;
};

}  // namespace racetrack::companion
