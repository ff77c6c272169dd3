#include "solver/io/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "solver/io/file_kind.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// Removes a byte-order mark. Without one, UTF-16 shows by the zero halves of plain characters.
const char* take_utf16_encoding(std::string_view& bytes) {
    if (take_prefix(bytes, "\xFF\xFE")) return "UTF-16LE";
    if (take_prefix(bytes, "\xFE\xFF")) return "UTF-16BE";
    const std::string_view sample = bytes.substr(0, 1024);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == '\0' ? 1 : 0;
    if (std::max(zeros[0], zeros[1]) * 4 <= sample.size()) return nullptr;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/// To UTF-8. Each faulty code unit, of `unit` bytes, becomes U+FFFD.
std::string converted(std::string_view bytes, const char* encoding, std::size_t unit) {
    const iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw std::system_error(errno, std::generic_category(), encoding);
    }
    const std::shared_ptr<void> closer(opened, iconv_close);
    std::string text;
    std::array<char, 1 << 16> buffer{};
    while (!bytes.empty()) {
        char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
        char* out = buffer.data();
        std::size_t left = bytes.size();
        std::size_t room = buffer.size();
        const bool is_faulty = iconv(opened, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
        text.append(buffer.data(), out).append(is_faulty ? "\uFFFD" : "");
        bytes.remove_prefix(std::min(bytes.size() - left + (is_faulty ? unit : 0), bytes.size()));
    }
    return text;
}

bool is_utf8(std::string_view bytes) {
    while (true) {
        bytes = {std::ranges::find_if(bytes, [](unsigned char c) { return c >= 0x80; }),
                 bytes.end()};
        if (bytes.empty()) return true;
        if (!take_prefix(bytes, "\uFFFD") && take_character(bytes) == replacement_character)
            return false;
    }
}

/// UTF-8 stays where it is, so that a large file is held once.
std::string to_utf8(std::string text) {
    std::string_view bytes = text;
    if (const char* encoding = take_utf16_encoding(bytes)) return converted(bytes, encoding, 2);
    while (take_prefix(bytes, "\uFEFF")) {
    }
    if (!is_utf8(bytes)) return converted(bytes, "WINDOWS-1252", 1);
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
    replace_each(text, "\u00A0", ' ');
    // A line end that was converted twice. Until the others are done, a zero keeps it apart.
    replace_each(text, "\r\r\n", '\0');
    replace_each(text, "\r\n", '\n');
    replace_each(text, "\r", '\n');
    replace_each(text, {"\0", 1}, '\n');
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

std::string_view unquoted(std::string_view field) {
    field = trim(field);
    const bool is_quoted = field.size() >= 2 && field.front() == field.back() &&
                           (field.front() == '"' || field.front() == '\'');
    return is_quoted ? trim(field.substr(1, field.size() - 2)) : field;
}

}  // namespace

Text::Text(std::string bytes, std::string file, std::function<SourcePlace(int)> outer_place)
    : file_(std::move(file)), outer_place_(std::move(outer_place)) {
    refuse_by_signature(bytes, file_);
    std::string text = to_utf8(std::move(bytes));
    if (is_binary(text)) fail("not-text", "the file is binary; give one saved as plain text");
    normalise(text);
    blank_out_fence(text);
    if (trim(text).empty()) fail("empty-file", "the file is empty; was it saved?");
    characters_ = std::make_shared<const std::string>(std::move(text));
}

SourcePlace Text::place_of(std::string_view part) const {
    const std::string_view before = all().substr(0, part.data() - all().data());
    const std::size_t line_start = before.rfind('\n') + 1;
    SourcePlace place;
    place.line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
    place.column = 1 + static_cast<int>(count_characters(before.substr(line_start)));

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
    if (outer_place_) {
        const SourcePlace outer = outer_place_(place.line);
        place = {outer.line, outer.column, place.shown, place.caret, outer.path};
    }
    return place;
}

SourcePlace Text::line_of(std::string_view part) const {
    SourcePlace place = place_of(part);
    place.column = 0;
    return place;
}

void Text::fail(std::string code, std::string message, std::optional<SourcePlace> place,
                Cures cures) const {
    throw InputError(file_, {{std::move(code), Severity::error, std::move(message), std::nullopt,
                              std::move(place), std::move(cures)}});
}

std::string tidy_name(std::string_view name) {
    std::string line(name);
    replace_each(line, "\u00A0", ' ');
    return std::string(trim(printable(line)));
}

std::string tidy_key(std::string_view key) {
    std::string tidy = lower_case(trim(key));
    std::ranges::replace_if(tidy, [](char c) { return c == ' ' || c == '_'; }, '-');
    return tidy;
}

std::string letters_of(std::string_view word, std::string_view ignored) {
    std::string letters = lower_case(word);
    std::erase_if(letters, [&](char c) { return ignored.find(c) != std::string_view::npos; });
    return letters;
}

bool is_among(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, ' '), word) > 0;
}

std::int64_t count_characters(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

bool take_prefix(std::string_view& rest, std::string_view prefix) {
    if (!rest.starts_with(prefix)) return false;
    rest.remove_prefix(prefix.size());
    return true;
}

std::string_view take_any(std::string_view& rest, std::string_view characters) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(characters));
    rest.remove_prefix(taken.size());
    return taken;
}

void replace_each(std::string& text, std::string_view pattern, char replacement) {
    std::size_t kept = 0;
    std::string_view rest = text;
    for (std::size_t at = 0; (at = rest.find(pattern)) != std::string_view::npos; kept += at + 1) {
        std::char_traits<char>::move(&text[kept], &rest.front(), at);
        text[kept + at] = replacement;
        rest.remove_prefix(at + pattern.size());
    }
    text.erase(kept, text.size() - rest.size() - kept);
}

CsvRow take_csv_row(std::string_view& rest, char separator) {
    CsvRow row;
    std::size_t start = 0;
    std::size_t at = 0;
    // A quote opens a field, or goes on after a doubled one. The mark in 5" does neither.
    bool may_open = true;
    for (; at < rest.size() && (row.has_open_quote || rest[at] != '\n'); ++at) {
        const bool is_quote = rest[at] == '"' && (row.has_open_quote || may_open);
        row.has_open_quote ^= is_quote;
        may_open = is_quote || (may_open && (rest[at] == ' ' || rest[at] == '\t'));
        if (rest[at] != separator || row.has_open_quote) continue;
        row.fields.push_back(unquoted(rest.substr(start, at - start)));
        start = at + 1;
        may_open = true;
    }
    row.fields.push_back(unquoted(rest.substr(start, at - start)));
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return row;
}

}  // namespace racetrack
