// Users' text, character by character, and made safe to show.
#pragma once

#include <string>
#include <string_view>

namespace racetrack {

/// What stands in for a byte that is not UTF-8, or for a character that must not be shown.
inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first UTF-8 character from `text`, which is not empty. A faulty byte is removed
/// alone and gives `replacement_character`.
char32_t take_character(std::string_view& text);
/// Removes up to `count` characters from `text`, and returns them.
std::string_view take_characters(std::string_view& text, int count);

void append_character(std::string& text, char32_t character);

/// Valid UTF-8 that cannot steer a terminal: tabs and line breaks become spaces; other control
/// characters, invisible marks and faulty bytes become U+FFFD. Each character stays one character.
std::string printable(std::string_view text);

/// For a message: printable, in double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace racetrack
