#include "solver/io/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

using namespace std::string_view_literals;

bool remove_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// What a file is, if its first bytes give it away.
std::optional<std::string_view> foreign_kind(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> signatures{{
        {"\x89PNG", "a PNG picture"},
        {"\xFF\xD8\xFF", "a JPEG picture"},
        {"GIF8", "a GIF picture"},
        {"%PDF-", "a PDF document"},
        {"{\\rtf", "a rich text document"},
        {"PK\x03\x04", "a ZIP archive or an office document"},
        {"\x1F\x8B", "compressed with gzip"},
    }};
    for (const auto& [signature, kind] : signatures) {
        if (bytes.starts_with(signature)) return kind;
    }
    return std::nullopt;
}

/// Removes a byte-order mark. Without one, UTF-16 shows by the zero halves of plain characters.
std::optional<std::endian> take_utf16_order(std::string_view& bytes) {
    if (remove_prefix(bytes, "\xFF\xFE")) return std::endian::little;
    if (remove_prefix(bytes, "\xFE\xFF")) return std::endian::big;
    const std::string_view sample = bytes.substr(0, 1024);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == '\0' ? 1 : 0;
    if (std::max(zeros[0], zeros[1]) * 4 <= sample.size()) return std::nullopt;
    return zeros[1] > zeros[0] ? std::endian::little : std::endian::big;
}

std::string from_utf16(std::string_view bytes, std::endian order) {
    const std::size_t high = order == std::endian::little ? 1 : 0;
    const auto unit = [&](std::size_t at) -> char32_t {
        if (at + 1 >= bytes.size()) return replacement_character;
        return static_cast<unsigned char>(bytes[at + high]) << 8 |
               static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t character = unit(at);
        if ((character & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            character = 0x10000 + ((character & 0x3FF) << 10 | (unit(at) & 0x3FF));
        } else if ((character & 0xF800) == 0xD800) {
            character = replacement_character;
        }
        append_character(text, character);
    }
    return text;
}

bool is_ascii(std::string_view bytes) {
    unsigned char all_bits = 0;
    for (const unsigned char byte : bytes) all_bits |= byte;
    return all_bits < 0x80;
}

bool is_utf8(std::string_view bytes) {
    constexpr std::size_t block = 256;
    while (!bytes.empty()) {
        const std::size_t after_block = bytes.size() - std::min(block, bytes.size());
        if (is_ascii(bytes.substr(0, block))) bytes.remove_prefix(bytes.size() - after_block);
        while (bytes.size() > after_block) {
            if (!remove_prefix(bytes, "\uFFFD") && take_character(bytes) == replacement_character) {
                return false;
            }
        }
    }
    return true;
}

/// Latin-1 as Windows has it, with letters and punctuation in place of the upper control codes.
std::string from_latin1(std::string_view bytes) {
    constexpr auto upper = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ"sv;
    static_assert(upper.size() == 0x20);
    std::string text;
    text.reserve(bytes.size());
    for (const unsigned char byte : bytes) {
        append_character(text, byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte);
    }
    return text;
}

/// UTF-8 stays where it is, so that a large file is held once.
std::string to_utf8(std::string text) {
    std::string_view bytes = text;
    if (const auto order = take_utf16_order(bytes)) return from_utf16(bytes, *order);
    while (remove_prefix(bytes, "\uFEFF")) {
    }
    if (!is_utf8(bytes)) return from_latin1(bytes);
    text.erase(0, text.size() - bytes.size());
    return text;
}

/// A stray control character is a fault of one line, and is reported there.
bool is_binary(std::string_view text) {
    const std::string_view sample = text.substr(0, 4096);
    const std::size_t controls = std::ranges::count_if(
        sample, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; });
    return text.find('\0') != std::string_view::npos || controls > 4 + sample.size() / 20;
}

void normalise(std::string& text) {
    // DOS ended its files with Ctrl-Z.
    if (text.ends_with('\x1A')) text.pop_back();
    std::size_t kept = 0;
    std::size_t next_return = text.find('\r');
    std::size_t next_space = text.find("\u00A0");
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min({next_return, next_space, text.size()});
        if (kept != at) std::copy(&text[at], &text[end], &text[kept]);
        kept += end - at;
        std::string_view rest = std::string_view(text).substr(end);
        if (rest.empty()) break;
        const bool ends_line = remove_prefix(rest, "\r\r\n") || remove_prefix(rest, "\r\n") ||
                               remove_prefix(rest, "\r");
        if (!ends_line) remove_prefix(rest, "\u00A0");
        at = text.size() - rest.size();
        text[kept++] = ends_line ? '\n' : ' ';
        if (ends_line) {
            next_return = text.find('\r', at);
        } else {
            next_space = text.find("\u00A0", at);
        }
    }
    text.resize(kept);
}

/// Text copied from Markdown may bring its fence along. The two lines stay, so that places hold.
void blank_out_fence(std::string& text) {
    constexpr std::string_view fence = "```";
    std::string_view rest = trim(text);
    const std::string_view opening = take_line(rest);
    if (!opening.starts_with(fence) || !rest.ends_with(fence)) return;
    for (const std::string_view part : {opening, rest.substr(rest.size() - fence.size())}) {
        std::fill_n(text.begin() + (part.data() - text.data()), part.size(), ' ');
    }
}

bool begins_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// Removes up to `count` characters from `text`, and returns them.
std::string_view take_characters(std::string_view& text, int count) {
    const std::string_view before = text;
    for (; count > 0 && !text.empty(); --count) take_character(text);
    return before.substr(0, before.size() - text.size());
}

}  // namespace

Text::Text(std::string bytes, const std::string& file) {
    const auto not_text = [&](std::string_view kind) {
        return InputError(file, "not-text",
                          fmt::format("the file is {}; give one saved as plain text", kind));
    };
    if (const auto kind = foreign_kind(bytes)) throw not_text(*kind);
    std::string text = to_utf8(std::move(bytes));
    if (is_binary(text)) throw not_text("binary");
    normalise(text);
    blank_out_fence(text);
    if (trim(text).empty()) {
        throw InputError(file, "empty-file", "the file is empty; was the track saved?");
    }
    characters_ = std::make_shared<const std::string>(std::move(text));
}

SourcePlace Text::place_of(std::string_view part) const {
    const std::string_view before = all().substr(0, part.data() - all().data());
    const std::size_t line_start = before.rfind('\n') + 1;
    SourcePlace place;
    place.line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
    place.column =
        1 + static_cast<int>(std::ranges::count_if(before.substr(line_start), begins_character));

    constexpr int most_before = 60;
    constexpr int most_shown = 90;
    const int hidden = std::max(0, place.column - 1 - most_before);
    std::string_view rest = all().substr(line_start);
    rest = take_line(rest);
    take_characters(rest, hidden);
    // Dots would pass for road.
    place.shown = hidden > 0 ? "…" : "";
    place.shown += printable(take_characters(rest, most_shown));
    if (!rest.empty()) place.shown += "…";
    place.caret = place.column - 1 - hidden + (hidden > 0 ? 1 : 0);
    return place;
}

SourcePlace Text::line_of(std::string_view part) const {
    SourcePlace place = place_of(part);
    place.column = 0;
    return place;
}

}  // namespace racetrack
