#include "solver/companion/words.hpp"

#include <charconv>

namespace racetrack::companion {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr int no_break_space = 0xA0;

bool is_space(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

}  // namespace

const std::string& Words::next() {
    word_.clear();
    int character = next_character();
    while (is_space(character)) character = next_character();
    word_line_ = line_;
    while (character != end_of_input && !is_space(character)) {
        if (word_.size() == longest_word) {
            reject("a word of at most " + std::to_string(longest_word) + " characters");
        }
        word_ += static_cast<char>(character);
        character = next_character();
    }
    return word_;
}

std::int64_t Words::number(const std::string& name, std::int64_t least, std::int64_t most) {
    std::string_view digits = next();
    if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (word_.empty()) reject(name);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
        reject(name + " as a whole number");
    }
    if (error == std::errc::result_out_of_range || value < least || value > most) {
        reject(name + " to be from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value;
}

void Words::reject(const std::string& expected) const {
    throw BadInput(expected, word_, word_line_);
}

/// Takes the next byte, if it is this one.
bool Words::skip(int byte) {
    return input_->sgetc() == byte && input_->sbumpc() == byte;
}

/// A byte of UTF-8. Byte-order marks and no-break spaces become spaces. Every valid word is ASCII,
/// so a question mark may stand for any other character.
int Words::decode() {
    const int byte = input_->sbumpc();
    if (encoding_ == Encoding::unknown) {
        encoding_ = Encoding::utf8;
        if (byte == 0xFF && skip(0xFE)) encoding_ = Encoding::utf16_low_first;
        if (byte == 0xFE && skip(0xFF)) encoding_ = Encoding::utf16_high_first;
        if (encoding_ != Encoding::utf8) return ' ';
    }
    if (byte == end_of_input) return byte;
    if (encoding_ == Encoding::utf8) {
        if (byte == 0xEF && skip(0xBB)) return skip(0xBF) ? ' ' : '?';
        return byte == 0xC2 && skip(no_break_space) ? ' ' : byte;
    }
    const int second = input_->sbumpc();
    if (second == end_of_input) return '?';
    const int unit =
        encoding_ == Encoding::utf16_low_first ? second << 8 | byte : byte << 8 | second;
    if (unit == no_break_space) return ' ';
    return unit < 0x80 ? unit : '?';
}

int Words::next_character() {
    // A terminal would let the user type on after Ctrl-D.
    if (previous_ == end_of_input) return end_of_input;
    const int character = decode();
    if (character == '\r' || (character == '\n' && previous_ != '\r')) ++line_;
    previous_ = character;
    return character;
}

}  // namespace racetrack::companion
