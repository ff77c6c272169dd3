#include "solver/track/strings.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <sstream>

namespace racetrack {

constexpr std::string_view blanks = " \t\n";

std::string_view take_line(std::string_view& rest) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    return line;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string_view trim_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view trim(std::string_view text) {
    text = trim_end(text);
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    text = trim(text);
    Number number{};
#ifndef __cpp_lib_to_chars
    // libc++ reads only whole numbers that way.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    if (text.starts_with('+') || !(stream >> number) || !stream.eof()) return std::nullopt;
#else
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
#endif
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

template std::optional<int> to_number(std::string_view);
template std::optional<std::int64_t> to_number(std::string_view);
template std::optional<double> to_number(std::string_view);

}  // namespace racetrack
