#include "solver/io/json.hpp"

#include <fmt/core.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {

struct Json::Document {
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

using Kind = Json::Kind;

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
    Builder(Json::Document& document, Draft& draft) : document_(document), draft_(draft) {}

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
            return fail("bad-json", "the JSON ends before its brackets close; is the file cut off?",
                        passed_);
        }
        if (follows_comma && (rest.front() == ']' || rest.front() == '}')) {
            reason = "remove the comma before this bracket";
        } else if (rest.front() == '/' || rest.front() == '#') {
            reason = "remove the comment";
        } else if (rest.front() == '\'' || rest.starts_with("“") || rest.starts_with("„")) {
            reason = "use straight double quotes";
        }
        return fail("bad-json", "broken JSON: " + reason, offset);
    }

private:
    std::size_t next_token() const {
        const std::string_view all = document_.text.all();
        const auto after_blanks = [&](std::size_t at) {
            while (at < all.size() && is_blank(all[at])) ++at;
            return at;
        };
        const std::size_t next = after_blanks(passed_);
        const bool is_separator = next < all.size() && (all[next] == ',' || all[next] == ':');
        return is_separator ? after_blanks(next + 1) : next;
    }

    std::uint32_t pass_token() {
        const std::size_t offset = next_token();
        passed_ = offset + first_token(document_.from(offset)).size();
        return offset;
    }

    bool fail(std::string code, std::string message, std::size_t offset) {
        draft_.give_up(std::move(code), std::move(message),
                       document_.text.place_of(document_.from(offset)));
        return false;
    }

    bool add() {
        const std::uint32_t offset = pass_token();
        const auto count = static_cast<std::uint32_t>(document_.nodes.size());
        document_.nodes.push_back({offset, std::exchange(key_offset_, 0), count + 1});
        return true;
    }

    bool open() {
        if (open_.size() == limits::json_depth) {
            return fail(
                "too-large",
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

    Json::Document& document_;
    Draft& draft_;
    std::size_t passed_ = 0;
    std::uint32_t key_offset_ = 0;
    std::vector<std::size_t> open_;
};

}  // namespace

Json::Json(std::shared_ptr<const Document> document, std::uint32_t index)
    : document_(std::move(document)), index_(index) {}

std::optional<Json> Json::parse(const Text& text, Draft& draft) {
    std::string_view rest = text.all();
    const std::size_t values = count_values(rest);
    if (values > most_values) {
        draft.give_up("too-large",
                      fmt::format("the limit is {} JSON values; keep one track, with fewer points",
                                  most_values),
                      text.place_of(rest));
        return std::nullopt;
    }
    auto document = std::make_shared<Document>(Document{text, {}});
    document->nodes.reserve(values);
    Builder builder(*document, draft);
    if (!nlohmann::json::sax_parse(text.all(), &builder)) return std::nullopt;
    return Json(std::move(document), 0);
}

Kind Json::kind() const {
    switch (document_->text.all()[document_->nodes[index_].offset]) {
        case '[':
            return Kind::array;
        case '{':
            return Kind::object;
        case '"':
            return Kind::string;
        case 't':
        case 'f':
            return Kind::boolean;
        case 'n':
            return Kind::null;
        default:
            return Kind::number;
    }
}

double Json::number() const {
    if (kind() != Kind::number) return 0;
    const std::string_view token = first_token(document_->from(document_->nodes[index_].offset));
    // The parser refused what is too large, and what is too small leaves the zero.
    double number = 0;
    std::from_chars(token.data(), token.data() + token.size(), number);
    return number;
}

std::string Json::text() const {
    const std::string_view rest = document_->from(document_->nodes[index_].offset);
    return kind() == Kind::string ? first_string(rest) : std::string(first_token(rest));
}

std::string Json::key() const {
    const std::uint32_t offset = document_->nodes[index_].key_offset;
    return offset == 0 ? "" : first_string(document_->from(offset));
}

std::size_t Json::size() const {
    const auto& nodes = document_->nodes;
    std::size_t size = 0;
    for (std::uint32_t item = index_ + 1; item < nodes[index_].end; item = nodes[item].end) ++size;
    return size;
}

std::vector<Json> Json::items() const {
    const auto& nodes = document_->nodes;
    std::vector<Json> items;
    items.reserve(size());
    for (std::uint32_t item = index_ + 1; item < nodes[index_].end; item = nodes[item].end) {
        items.push_back({document_, item});
    }
    return items;
}

std::optional<Json> Json::find(std::string_view key) const {
    if (kind() != Kind::object) return std::nullopt;
    for (const Json& member : items()) {
        if (member.key() == key) return member;
    }
    return std::nullopt;
}

SourcePlace Json::place() const {
    const auto& nodes = document_->nodes;
    SourcePlace place = document_->text.place_of(document_->from(nodes[index_].offset));
    for (std::uint32_t outer = 0; outer != index_;) {
        std::uint32_t inner = outer + 1;
        int position = 0;
        for (; nodes[inner].end <= index_; inner = nodes[inner].end) ++position;
        if (Json(document_, outer).kind() == Kind::array) {
            place.path += fmt::format("[{}]", position);
        } else {
            const std::string key = Json(document_, inner).key();
            place.path += fmt::format("{}{}", outer == 0 ? "" : ".", printable(key.substr(0, 40)));
        }
        outer = inner;
    }
    return place;
}

SourcePlace Json::place_of_key() const {
    SourcePlace key =
        document_->text.place_of(document_->from(document_->nodes[index_].key_offset));
    key.path = place().path;
    return key;
}

std::string to_json_string(std::string_view text) {
    return nlohmann::json(text).dump();
}

}  // namespace racetrack
