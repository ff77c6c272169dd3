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

/// The token that `rest` begins with. The parser has found it sound.
std::string_view first_token(std::string_view rest) {
    const char first = rest.front();
    if (first == '[' || first == ']' || first == '{' || first == '}') return rest.substr(0, 1);
    if (first != '"') {
        const auto ends_it = [](char c) { return c == ',' || c == ']' || c == '}' || is_blank(c); };
        return {rest.begin(), std::ranges::find_if(rest, ends_it)};
    }
    std::size_t end = 1;
    while (rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
    return rest.substr(0, end + 1);
}

std::string first_string(std::string_view rest) {
    return nlohmann::json::parse(first_token(rest)).get<std::string>();
}

/// How many values `rest` holds if it is sound, at far less cost than parsing. It stops at the
/// first one past the limit, and leaves `rest` there.
std::size_t count_values(std::string_view& rest) {
    std::size_t count = 0;
    bool is_due = true;
    bool is_in_string = false;
    std::size_t at = 0;
    for (; at < rest.size(); ++at) {
        const char c = rest[at];
        if (is_in_string) {
            if (c == '\\') ++at;
            is_in_string = c != '"';
        } else if (!is_blank(c)) {
            if (is_due && c != ']' && c != '}' && ++count > most_values) break;
            is_due = c == ',' || c == '[' || c == '{';
            is_in_string = c == '"';
        }
    }
    rest.remove_prefix(std::min(at, rest.size()));
    return count;
}

/// The parser's reason, without its numbering, its place and its echo of the input.
std::string reason_for(const std::exception& error) {
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    if (dash == std::string_view::npos) return "this number is too large";
    reason.remove_prefix(dash + 3);
    return std::string(reason.substr(0, reason.find("; last read")));
}

/// Takes the parser's events. These carry no places, so it follows along in the text.
class Builder {
public:
    explicit Builder(JsonValue::Document& document) : document_(document) {}

    bool null() { return add(); }
    bool boolean(bool /*value*/) { return add(); }
    bool number_integer(std::int64_t /*value*/) { return add(); }
    bool number_unsigned(std::uint64_t /*value*/) { return add(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return add(); }
    bool string(std::string& /*value*/) { return add(); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool key(std::string& /*key*/) {
        key_offset_ = pass_token();
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool start_array(std::size_t /*size*/) { return open(); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const std::exception& error) {
        const std::size_t offset = next_token();
        const std::string_view rest = document_.from(offset);
        const bool follows_comma = trim_end(document_.text.all().substr(0, offset)).ends_with(',');
        std::string reason = reason_for(error);
        if (rest.empty()) {
            fail("bad-json", "the JSON ends before its brackets close; is the file cut off?",
                 passed_);
        }
        if (follows_comma && (rest.front() == ']' || rest.front() == '}')) {
            reason = "remove the comma before this bracket";
        } else if (rest.front() == '/' || rest.front() == '#') {
            reason = "remove the comment";
        } else if (rest.front() == '\'' || rest.starts_with("“") || rest.starts_with("„")) {
            reason = "use straight double quotes";
        }
        fail("bad-json", "broken JSON: " + reason, offset);
    }

private:
    std::size_t next_token() const {
        const std::string_view text = document_.text.all();
        std::string_view::iterator next =
            std::find_if_not(text.begin() + passed_, text.end(), is_blank);
        if (next != text.end() && (*next == ',' || *next == ':')) ++next;
        return std::find_if_not(next, text.end(), is_blank) - text.begin();
    }

    std::uint32_t pass_token() {
        const std::size_t offset = next_token();
        passed_ = offset + first_token(document_.from(offset)).size();
        return offset;
    }

    [[noreturn]] void fail(std::string code, std::string message, std::size_t offset) const {
        const Text& text = document_.text;
        text.fail(std::move(code), std::move(message), text.place_of(document_.from(offset)));
    }

    bool add() {
        const std::uint32_t offset = pass_token();
        const auto count = static_cast<std::uint32_t>(document_.nodes.size());
        document_.nodes.push_back({offset, std::exchange(key_offset_, 0), count + 1});
        return true;
    }

    bool open() {
        if (open_.size() == limits::json_depth) {
            fail("too-large",
                 fmt::format(
                     "brackets nest deeper than the limit of {}; check that this is the right file",
                     open_.size()),
                 next_token());
        }
        open_.push_back(document_.nodes.size());
        return add();
    }

    bool close() {
        pass_token();
        document_.nodes[open_.back()].end = document_.nodes.size();
        open_.pop_back();
        return true;
    }

    JsonValue::Document& document_;
    std::size_t passed_ = 0;
    std::uint32_t key_offset_ = 0;
    std::vector<std::size_t> open_;
};

}  // namespace

JsonValue JsonValue::parse(const Text& text) {
    std::string_view rest = text.all();
    const std::size_t values = count_values(rest);
    if (values > most_values) {
        text.fail("too-large",
                  fmt::format("the limit is {} JSON values; keep one track, with fewer points",
                              most_values),
                  text.place_of(rest));
    }
    auto document = std::make_shared<Document>(Document{text, {}});
    document->nodes.reserve(values);
    Builder builder(*document);
    nlohmann::json::sax_parse(text.all(), &builder);
    return {std::move(document), 0};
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
    return to_number<double>(first_token(onwards())).value_or(0);
}

std::string JsonValue::text() const {
    return kind() == Kind::string ? first_string(onwards()) : std::string(first_token(onwards()));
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

void JsonValue::check_version(std::string code) const {
    if (number() > 1) {
        fail("newer-version",
             fmt::format("the file is in version {} of the format, and this program reads version "
                         "1; use a newer release of racetrack",
                         number()));
    }
    if (number() != 1) fail(std::move(code), "expected the format's version, the number 1");
}

std::string to_json_string(std::string_view text) {
    return nlohmann::json(text).dump();
}

}  // namespace racetrack
