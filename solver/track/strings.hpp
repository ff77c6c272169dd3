// Taking text apart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace racetrack {

/// Removes the first line from `rest`, and returns it without its '\n'.
std::string_view take_line(std::string_view& rest);

/// The parts between the separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Without spaces, tabs and line ends. Even an empty result is a view into `text`.
std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);

/// Changes only A to Z.
std::string lower_case(std::string_view text);

/// The finite number that is all of `text`, but for blanks at its ends. `Number` is `int`,
/// `std::int64_t` or `double`.
template <class Number>
std::optional<Number> to_number(std::string_view text);

}  // namespace racetrack
