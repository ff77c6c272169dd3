// A JSON document whose values remember their places, for findings.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/io/text.hpp"
#include "solver/track/spot.hpp"

namespace racetrack {

/// One value of a document, which it keeps alive.
class JsonValue {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };
    struct Document;

    /// The root. Throws `InputError` for broken syntax and passed limits.
    static JsonValue parse(const Text& text);

    Kind kind() const;
    /// Zero unless the value is a number.
    double number() const;
    /// A string's characters; for another value, its first token as it was written.
    std::string text() const;
    /// The key, for a member of an object.
    std::string key() const;

    /// The numbers of an array that begins with two.
    std::optional<Spot> first_pair() const;
    /// The number of `items`, without the memory to hold them. At depth 2, that of their items.
    std::size_t size(int depth = 1) const;
    /// An array's items or an object's members, repeated keys included.
    std::vector<JsonValue> items() const;
    /// The first member with this key.
    std::optional<JsonValue> find(std::string_view key) const;

    /// These search the document, so they are for findings only.
    SourcePlace place() const;
    SourcePlace place_of_key() const;
    /// Throws an `InputError` about this value.
    [[noreturn]] void fail(std::string code, std::string message) const;
    /// Fails unless this is 1, the version of our formats; with `code` if it is no later one.
    void check_version(std::string code, int latest = 1) const;

private:
    JsonValue(std::shared_ptr<const Document> document, std::uint32_t index)
        : document_(std::move(document)), index_(index) {}

    /// The text from the value on.
    std::string_view onwards() const;

    std::shared_ptr<const Document> document_;
    std::uint32_t index_;
};

/// `text` is UTF-8.
std::string to_json_string(std::string_view text);

}  // namespace racetrack
