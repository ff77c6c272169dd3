#include "solver/io/file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <utility>

#include "solver/track/file_advice.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/rules.hpp"

namespace racetrack {
namespace {

/// What the file is and what to do, if its first bytes give it away as no text.
std::optional<std::string> kind_by_signature(std::string_view bytes) {
    constexpr std::string_view office =
        "an office document; save the track from it as plain text or CSV";
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) return std::string(office);
    if (bytes.starts_with("PK\x03\x04")) {
        // The names of an archive's members are not compressed.
        for (const std::string_view member : {"[Content_Types].xml", "vnd.oasis.opendocument"}) {
            if (bytes.find(member) != std::string_view::npos) return std::string(office);
        }
    }
    constexpr std::string_view unpack = "; unpack it, and give the file inside";
    constexpr std::string_view save = "; give one saved as plain text";
    constexpr auto kinds = std::to_array<std::array<std::string_view, 3>>({
        {"PK\x03\x04", "a ZIP archive", unpack},
        {"7z\xBC\xAF", "a 7-Zip archive", unpack},
        {"Rar!\x1A", "a RAR archive", unpack},
        {"\x1F\x8B", "compressed with gzip", unpack},
        {"BZh91AY&SY", "compressed with bzip2", unpack},
        {"\xFD\x37zXZ", "compressed with xz", unpack},
        {"\x28\xB5\x2F\xFD", "compressed with zstd", unpack},
        {"\x89PNG", "a PNG picture", save},
        {"\xFF\xD8\xFF", "a JPEG picture", save},
        {"GIF8", "a GIF picture", save},
        {"%PDF-", "a PDF document", save},
        {"{\\rtf", "a rich text document", save},
    });
    for (const auto& [signature, kind, cure] : kinds) {
        if (bytes.starts_with(signature)) return fmt::format("{}{}", kind, cure);
    }
    const bool is_tar = bytes.size() > 512 && bytes[99] == '\0' && bytes.substr(257, 5) == "ustar";
    return is_tar ? std::optional(fmt::format("a tar archive{}", unpack)) : std::nullopt;
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> markup_kinds{{
    {"svg", "an SVG drawing, which is not read; export it as a PNG picture"},
    {"html", "a web page, not a track; download the raw file that the page shows or links to"},
    {"kml", "a KML map, which is not read; convert the circuit to GPX or GeoJSON"},
    {"osm", "OpenStreetMap XML, which is not read; export the circuit as GPX or GeoJSON"},
    {"trainingcenterdatabase", "a TCX recording, which is not read; export the lap as GPX"},
    {"gpx", "GPX, which only the racetrack program reads; convert it with that"},
}};

/// What a line is made of.
struct Wording {
    /// Runs of letters and digits.
    std::size_t tokens = 0;
    /// Those of letters alone, and of varied ones.
    std::set<std::u32string> words;
    std::size_t letters = 0;
    std::size_t others = 0;

    explicit Wording(std::string_view line) {
        for (std::u32string token; !line.empty() || !token.empty();) {
            const char32_t c = line.empty() ? ' ' : take_character(line);
            if (c != ' ') ++(is_alphabetic(c) ? letters : others);
            if (is_alphabetic(c) || (c >= '0' && c <= '9')) {
                token += c;
            } else if (!token.empty()) {
                ++tokens;
                const std::size_t kinds = std::set(token.begin(), token.end()).size();
                if (kinds > 1 && 3 * kinds > token.size() &&
                    std::ranges::all_of(token, is_alphabetic))
                    words.insert(token);
                token.clear();
            }
        }
    }

    bool could_be_row() const { return 2 * words.size() < tokens || letters < others; }
};

bool is_all_prose(std::string_view text) {
    std::set<std::u32string> words;
    std::size_t lines = 0;
    std::size_t rows = 0;
    std::size_t widest = 0;
    // Lines of equally many words may be a matrix of them.
    std::size_t even_lines = 0;
    std::size_t last_width = 0;
    for (std::string_view rest = text; !rest.empty() && lines <= limits::header_lines;) {
        const std::string_view line = trim(take_line(rest)).substr(0, 1000);
        const bool is_date = line.size() <= 10 && std::ranges::count(line, '.') == 2 &&
                             line.find_first_not_of("0123456789.") == std::string_view::npos;
        if (is_date || line.find_first_not_of("-=`") == std::string_view::npos) continue;
        ++lines;
        Wording wording(line);
        if (wording.could_be_row() || std::ranges::count(line, '\t') > 1 ||
            rule_options().find(tidy_key(line.substr(0, line.find(':')))) != nullptr)
            ++rows;
        const bool is_bare = line.find_first_of(".!?") == std::string_view::npos;
        const std::size_t width = is_bare ? wording.tokens : 0;
        if (std::exchange(last_width, width) == width && is_bare) ++even_lines;
        widest = std::max(widest, wording.tokens);
        words.merge(wording.words);
    }
    // A long document has its examples and figures.
    if (words.size() >= 200 && lines <= limits::header_lines && 4 * (rows + even_lines) < lines)
        return true;
    if (rows > 0 || lines > limits::header_lines || widest < 4 || 4 * even_lines >= lines)
        return false;
    const bool ends_sentence = std::string_view(".!?").find(trim_end(text).back()) < 3;
    return words.size() >= (ends_sentence ? 4 : 20);
}

}  // namespace

bool is_alphabetic(char32_t c) {
    if (c < 0x80) return std::isalpha(static_cast<int>(c)) != 0;
    return (c >= 0xC0 && c < 0x2000) || (c >= 0x3040 && c < 0xD800);
}

std::string_view xml_root_of(const Text& text) {
    std::string_view rest = trim(text.all());
    while (rest.starts_with("<?") || rest.starts_with("<!")) {
        const std::size_t end = rest.starts_with("<!--") ? rest.find("-->") : 1;
        rest.remove_prefix(std::min(rest.find('<', end), rest.size()));
    }
    if (!take_prefix(rest, "<") || rest.find('>') == std::string_view::npos) return {};
    const std::string_view name = rest.substr(0, rest.find_first_of(" \t\n/>"));
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == ':' || c == '_' || c == '-';
    };
    return std::ranges::all_of(name, is_plain) ? name.substr(name.find(':') + 1) : "";
}

void refuse_by_signature(std::string_view bytes, const std::string& file) {
    if (const auto kind = kind_by_signature(bytes))
        throw InputError(file, "not-text", "the file is " + *kind);
}

void refuse_markup(const Text& text) {
    const std::string_view all = trim(text.all());
    const std::string_view root = xml_root_of(text);
    const bool is_page = lower_case(all.substr(0, 14)) == "<!doctype html";
    const std::string name = is_page ? "html" : lower_case(root);
    for (const auto& [known, kind] : markup_kinds) {
        // A title above a grid may be in angle brackets too.
        if (name == known && (is_page || all.find('=') < all.size() || all.find("</") < all.size()))
            text.fail("other-kind", fmt::format("the file is {}", kind));
    }
    const std::string_view last_line = all.substr(all.rfind('\n') + 1);
    const bool is_closed = last_line.find("</") != std::string_view::npos || all.ends_with("/>");
    if (root.empty() || !(is_closed || all.starts_with("<?xml"))) return;
    text.fail("other-kind",
              fmt::format("the file is XML of a kind that is not read, {}; export the track as a "
                          "grid of characters, a PNG picture, GPX or GeoJSON",
                          in_quotes(root)));
}

void refuse_prose(const Text& text) {
    if (!is_all_prose(text.all())) return;
    text.fail("other-kind", "the file is prose, not a track; give the track's own file",
              file_advice("or type rows with # for wall, . for road, S for a start and F for the "
                          "finish"));
}

}  // namespace racetrack
