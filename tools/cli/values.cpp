#include "tools/cli/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "solver/io/text.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

[[noreturn]] void reject(std::string_view text, std::string_view expected) {
    throw UsageError(fmt::format("expected {}, not {}", expected, in_quotes(text)));
}

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    text = trim(text);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    if (!std::isfinite(number)) return std::nullopt;
    return number;
}

}  // namespace

std::int64_t parse_whole(std::string_view text, std::int64_t least, std::int64_t most) {
    const auto number = to_number<std::int64_t>(text);
    if (!number || *number < least || *number > most) {
        reject(text, fmt::format("a whole number from {} to {}", least, most));
    }
    return *number;
}

std::uint64_t parse_seed(std::string_view text) {
    return parse_whole(text, 0, (std::int64_t{1} << 53) - 1);
}

double parse_positive(std::string_view text) {
    const auto number = to_number<double>(text);
    if (!number || *number <= 0) reject(text, "a number above 0, such as 2 or 0.5");
    return *number;
}

Vec parse_node(std::string_view text) {
    std::string_view pair = trim(text);
    if (pair.starts_with('(') && pair.ends_with(')')) pair = pair.substr(1, pair.size() - 2);
    const std::size_t comma = pair.find(',');
    const auto x = to_number<int>(pair.substr(0, comma));
    const auto y =
        comma == std::string_view::npos ? std::nullopt : to_number<int>(pair.substr(comma + 1));
    if (!x || !y) reject(text, "two whole numbers x,y, such as 4,1");
    if (!Box::spanning({}, {}).grown(limits::coordinate).contains({*x, *y})) {
        reject(text, fmt::format("coordinates from -{0} to {0}", limits::coordinate));
    }
    return {*x, *y};
}

std::size_t parse_bytes(std::string_view text) {
    const std::string size = lower_case(trim(text));
    const std::size_t digits = std::min(size.find_first_not_of("0123456789. "), size.size());
    const auto number = to_number<double>(std::string_view(size).substr(0, digits));
    const std::string unit = size.substr(digits);
    double factor = 1;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        const bool fits = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
        // A small bare number is far more likely a forgotten unit than a count of bytes.
        const double least = unit.empty() ? 65536 : 1;
        if (fits && number && *number * factor >= least) {
            return static_cast<std::size_t>(std::min(*number * factor, 0x1p62));
        }
        factor *= 1024;
    }
    reject(text, "a size with its unit, such as 512M or 4G");
}

std::string parse_file_name(std::string_view text) {
    if (text.empty()) reject(text, "the name of a file");
    return std::string(text);
}

std::string parse_choice(std::string_view text, std::span<const std::string_view> choices) {
    std::string word = lower_case(trim(text));
    if (std::ranges::find(choices, word) == choices.end()) reject(text, either_of(choices));
    return word;
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
    std::vector<std::string_view> items;
    for (std::size_t comma = 0; (comma = text.find(',')) != std::string_view::npos;) {
        items.push_back(text.substr(0, comma));
        text.remove_prefix(comma + 1);
    }
    items.push_back(text);
    return items;
}

std::string either_of(std::span<const std::string_view> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
        text += words[i];
    }
    return text;
}

}  // namespace racetrack::cli
