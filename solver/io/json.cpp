#include "solver/io/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {

struct JsonValue::Document {
    /// Values lie in the order of the text, each followed by all that it holds.
    struct Node {
        std::uint32_t offset = 0;      ///< Into the text.
        std::uint32_t key_offset = 0;  ///< Zero unless this is a member of an object.
        std::uint32_t end = 0;         ///< The first node that is not within this one.
    };

    std::string_view from(std::size_t offset) const { return text.all().substr(offset); }

    Text text;
    std::vector<Node> nodes;
};

namespace {

using Kind = JsonValue::Kind;

/// A point takes three values, and a wall of one point four.
constexpr std::size_t most_values = 5 * limits::wall_points;

constexpr bool is_blank(char c) {
    return c == ' ' || c == '\n' || c == '\t';
}

constexpr bool is_mark(char c) {
    return c == '[' || c == ']' || c == '{' || c == '}' || c == ',' || c == ':';
}

constexpr bool ends_word(char c) {
    return is_blank(c) || is_mark(c) || c == '"';
}

/// Removes the blanks and the token that `rest` begins with. The token need not be sound.
std::string_view take_token(std::string_view& rest) {
    rest = {std::ranges::find_if_not(rest, is_blank), rest.end()};
    std::size_t size = 1;
    if (rest.starts_with('"')) {
        while (size < rest.size() && rest[size] != '"') size += rest[size] == '\\' ? 2 : 1;
        ++size;
    } else if (!rest.empty() && !is_mark(rest.front())) {
        size = std::ranges::find_if(rest, ends_word) - rest.begin();
    }
    const std::string_view token = rest.substr(0, size);
    rest.remove_prefix(token.size());
    return token;
}

std::string first_string(std::string_view rest) {
    return nlohmann::json::parse(take_token(rest)).get<std::string>();
}

/// How many values the text holds if it is sound, at far less cost than parsing.
std::size_t count_values(const Text& text) {
    std::size_t count = 0;
    for (std::string_view rest = trim(text.all()); !rest.empty();) {
        const std::string_view token = take_token(rest);
        if (token == ":" && count > 0) --count;  // That was a key.
        if (token == "," || token == ":" || token == "]" || token == "}" || ++count <= most_values)
            continue;
        text.fail("too-large",
                  fmt::format("the limit is {} JSON values; keep one track, with fewer points",
                              most_values),
                  text.place_of(token));
    }
    return count;
}

/// Hears the parser out, and keeps nothing but its complaint.
struct Syntax {
    std::string_view text;
    std::size_t fault_end = std::string_view::npos;  ///< Into the text.
    std::string reason;

    static bool null() { return true; }
    static bool boolean(bool /*value*/) { return true; }
    static bool number_integer(std::int64_t /*value*/) { return true; }
    static bool number_unsigned(std::uint64_t /*value*/) { return true; }
    static bool number_float(double /*value*/, const std::string& /*token*/) { return true; }
    static bool string(const std::string& /*value*/) { return true; }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return true; }
    static bool start_object(std::size_t /*size*/) { return true; }
    static bool key(const std::string& /*key*/) { return true; }
    static bool end_object() { return true; }
    static bool start_array(std::size_t /*size*/) { return true; }
    static bool end_array() { return true; }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const std::exception& error) {
        // Without its numbering, its place and its echo of the input.
        const std::string what = error.what();
        const std::size_t dash = what.find(" - ");
        reason = dash == std::string::npos ? "this number is too large" : what.substr(dash + 3);
        reason = reason.substr(0, reason.find("; last read"));
        // To find a word too short, the parser reads a character past it.
        const bool is_past = reason.starts_with("invalid") && position <= text.size() &&
                             ends_word(text[position - 1]);
        fault_end = is_past ? position - 1 : position;
        return false;
    }
};

[[noreturn]] void fail_at(const Text& text, std::string_view token, std::string reason) {
    const std::string_view before = trim_end({text.all().begin(), token.begin()});
    if (token.empty()) {
        text.fail("bad-json", "the JSON ends before its brackets close; is the file cut off?",
                  text.place_of(before.substr(before.size())));
    }
    if (before.ends_with(',') && (token == "]" || token == "}")) {
        reason = "remove the comma before this bracket";
    } else if (token.starts_with('/') || token.starts_with('#')) {
        reason = "remove the comment";
    } else if (token.starts_with('\'') || token.starts_with("“") || token.starts_with("„")) {
        reason = "use straight double quotes";
    }
    text.fail("bad-json", "broken JSON: " + reason, text.place_of(token));
}

}  // namespace

JsonValue JsonValue::parse(const Text& text) {
    std::vector<Document::Node> nodes;
    nodes.reserve(count_values(text));
    Syntax syntax{.text = text.all()};
    const bool is_sound = nlohmann::json::sax_parse(text.all(), &syntax);

    // The parser tells no places, so the values are listed from the tokens, as far as it got.
    std::vector<std::size_t> open;
    std::uint32_t key_offset = 0;
    std::string_view rest = text.all();
    take_prefix(rest, "\uFEFF");  // As the parser does.
    do {
        const std::string_view token = take_token(rest);
        const std::uint32_t offset = token.data() - text.all().data();
        if (token.empty() || offset + token.size() >= syntax.fault_end)
            fail_at(text, token, syntax.reason);
        if (token == ":") {
            key_offset = nodes.back().offset;
            nodes.pop_back();
        } else if (token == "]" || token == "}") {
            nodes[open.back()].end = nodes.size();
            open.pop_back();
        } else if (token != ",") {
            if (token == "[" || token == "{") open.push_back(nodes.size());
            nodes.push_back({offset, std::exchange(key_offset, 0),
                             static_cast<std::uint32_t>(nodes.size() + 1)});
        }
        if (open.size() > limits::json_depth) {
            text.fail(
                "too-large",
                fmt::format(
                    "brackets nest deeper than the limit of {}; check that this is the right file",
                    limits::json_depth),
                text.place_of(token));
        }
    } while (!open.empty() || !is_sound);
    return {std::make_shared<Document>(Document{text, std::move(nodes)}), 0};
}

std::string_view JsonValue::onwards() const {
    return document_->from(document_->nodes[index_].offset);
}

Kind JsonValue::kind() const {
    const char first = onwards().front();
    if (first == '[') return Kind::array;
    if (first == '{') return Kind::object;
    if (first == '"') return Kind::string;
    if (first == 't' || first == 'f') return Kind::boolean;
    return first == 'n' ? Kind::null : Kind::number;
}

double JsonValue::number() const {
    // The parser refused what is too large, and what is too small counts as zero.
    std::string_view rest = onwards();
    return to_number<double>(take_token(rest)).value_or(0);
}

std::string JsonValue::text() const {
    std::string_view rest = onwards();
    return kind() == Kind::string ? first_string(rest) : std::string(take_token(rest));
}

std::string JsonValue::key() const {
    const std::uint32_t offset = document_->nodes[index_].key_offset;
    return offset == 0 ? "" : first_string(document_->from(offset));
}

std::optional<Spot> JsonValue::first_pair() const {
    if (kind() != Kind::array || document_->nodes[index_].end < index_ + 3) return std::nullopt;
    const JsonValue x(document_, index_ + 1);
    const JsonValue y(document_, index_ + 2);
    if (x.kind() != Kind::number || y.kind() != Kind::number) return std::nullopt;
    return Spot{x.number(), y.number()};
}

std::size_t JsonValue::size(int depth) const {
    const auto& nodes = document_->nodes;
    std::size_t size = 0;
    for (std::uint32_t item = index_ + 1; item < nodes[index_].end; item = nodes[item].end) {
        size += depth == 1 ? 1 : JsonValue(document_, item).size(depth - 1);
    }
    return size;
}

std::vector<JsonValue> JsonValue::items() const {
    const auto& nodes = document_->nodes;
    std::vector<JsonValue> items;
    items.reserve(size());
    for (std::uint32_t item = index_ + 1; item < nodes[index_].end; item = nodes[item].end) {
        items.push_back({document_, item});
    }
    return items;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    if (kind() != Kind::object) return std::nullopt;
    for (const JsonValue& member : items()) {
        if (member.key() == key) return member;
    }
    return std::nullopt;
}

SourcePlace JsonValue::place() const {
    const auto& nodes = document_->nodes;
    SourcePlace place = document_->text.place_of(onwards());
    for (std::uint32_t outer = 0; outer != index_;) {
        std::uint32_t inner = outer + 1;
        int position = 0;
        for (; nodes[inner].end <= index_; inner = nodes[inner].end) ++position;
        if (JsonValue(document_, outer).kind() == Kind::array) {
            place.path += fmt::format("[{}]", position);
        } else {
            const std::string key = JsonValue(document_, inner).key();
            place.path += fmt::format("{}{}", outer == 0 ? "" : ".", printable(key.substr(0, 40)));
        }
        outer = inner;
    }
    return place;
}

SourcePlace JsonValue::place_of_key() const {
    SourcePlace key =
        document_->text.place_of(document_->from(document_->nodes[index_].key_offset));
    key.path = place().path;
    return key;
}

void JsonValue::fail(std::string code, std::string message) const {
    document_->text.fail(std::move(code), std::move(message), place());
}

void JsonValue::check_version(std::string code, int latest) const {
    if (number() > latest) {
        fail("newer-version",
             fmt::format("the file is in version {} of the format, and this program reads version "
                         "{}; use a newer release of racetrack",
                         number(), latest));
    }
    if (number() < 1 || number() != std::floor(number()))
        fail(std::move(code), "expected the format's version, such as the number 1");
}

std::string to_json_string(std::string_view text) {
    return nlohmann::json(text).dump();
}

}  // namespace racetrack
