#include "solver/track/printable.hpp"

#include <array>
#include <bit>

namespace racetrack {
namespace {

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
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;

    const auto more = static_cast<std::size_t>(std::countl_one(lead) - 1);
    if (more < 1 || more > 3 || more > text.size()) return replacement_character;
    char32_t character = lead & (0x3F >> more);
    for (const char byte : text.substr(0, more)) {
        if ((byte & 0xC0) != 0x80) return replacement_character;
        character = character << 6 | (byte & 0x3F);
    }
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    if (!is_within(character, least[more], 0x10FFFF) || is_within(character, 0xD800, 0xDFFF)) {
        return replacement_character;
    }
    text.remove_prefix(more);
    return character;
}

void append_character(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    int more = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xFF80 >> more | character >> 6 * more);
    while (more-- > 0) text += static_cast<char>(0x80 | (character >> 6 * more & 0x3F));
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
    std::string_view rest = text;
    for (int count = 0; count < longest && !rest.empty(); ++count) take_character(rest);
    text.remove_suffix(rest.size());
    return '"' + printable(text) + (rest.empty() ? "\"" : "...\"");
}

}  // namespace racetrack
