#include "solver/track/printable.hpp"

#include <boost/locale/utf.hpp>
#include <iterator>

namespace racetrack {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

constexpr bool is_within(char32_t character, char32_t first, char32_t last) {
    return character >= first && character <= last;
}

bool is_safe(char32_t c) {
    const bool is_control = c < 0x20 || is_within(c, 0x7F, 0x9F);
    const bool steers_direction = is_within(c, 0x200E, 0x200F) || is_within(c, 0x2028, 0x202E) ||
                                  is_within(c, 0x2066, 0x2069);
    const bool is_invisible = c == 0x200B || c == 0xFEFF || is_within(c, 0xFFFE, 0xFFFF);
    return !is_control && !steers_direction && !is_invisible;
}

}  // namespace

char32_t take_character(std::string_view& text) {
    auto next = text.begin();
    const char32_t character = Utf8::decode(next, text.end());
    const bool is_sound = boost::locale::utf::is_valid_codepoint(character);
    text.remove_prefix(is_sound ? next - text.begin() : 1);
    return is_sound ? character : replacement_character;
}

std::string_view take_characters(std::string_view& text, int count) {
    const std::string_view before = text;
    for (; count > 0 && !text.empty(); --count) take_character(text);
    return before.substr(0, before.size() - text.size());
}

void append_character(std::string& text, char32_t character) {
    Utf8::encode(character, std::back_inserter(text));
}

std::string printable(std::string_view text) {
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        char32_t character = take_character(text);
        if (character == '\t' || character == '\n' || character == '\r') character = ' ';
        append_character(safe, is_safe(character) ? character : replacement_character);
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    constexpr int longest = 40;
    const std::string_view shown = take_characters(text, longest);
    return '"' + printable(shown) + (text.empty() ? "\"" : "...\"");
}

}  // namespace racetrack
