// JSON for output. It wraps nlohmann's type, which is too slow to compile in every command.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

namespace racetrack::json {

/// An object keeps its keys in the order given.
class Value {
public:
    /// Null.
    Value();
    Value(bool truth);
    Value(std::int64_t number);
    Value(std::uint64_t number);
    Value(int number) : Value(std::int64_t{number}) {}
    Value(unsigned number) : Value(std::uint64_t{number}) {}
    Value(double number);
    /// Bytes that are not UTF-8 become U+FFFD.
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    template <class Held>
    Value(const std::optional<Held>& held) : Value(held ? Value(*held) : Value()) {}

    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(Value other) noexcept;
    ~Value();

    static Value object(std::initializer_list<std::pair<std::string_view, Value>> members);
    static Value array();
    template <std::ranges::range Items, class Convert>
    static Value array(const Items& items, Convert convert) {
        Value list = array();
        for (const auto& item : items) list.push(convert(item));
        return list;
    }

    /// For an object: adds or replaces one member, or all of another object's.
    Value& set(std::string_view key, Value value);
    Value& merge(Value other);
    /// For an array.
    Value& push(Value item);

    /// On one line.
    std::string dump() const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

}  // namespace racetrack::json
