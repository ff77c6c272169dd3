// Parsers for the values of options. Each throws a `UsageError` that says what it expects.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/track/geometry.hpp"

namespace racetrack::cli {

std::int64_t parse_whole(std::string_view text, std::int64_t least, std::int64_t most);
/// A whole number from 0 that every reader of JSON holds exactly.
std::uint64_t parse_seed(std::string_view text);
/// A finite number above zero.
double parse_positive(std::string_view text);
/// "x,y"
Vec parse_node(std::string_view text);
/// "512M", "1.5G"
std::size_t parse_bytes(std::string_view text);
/// Anything but nothing.
std::string parse_file_name(std::string_view text);
/// One of `choices`, in either letter case.
std::string parse_choice(std::string_view text, std::span<const std::string_view> choices);

/// The items of a list, empty ones too.
std::vector<std::string_view> split_at_commas(std::string_view text);

/// "a, b or c"
std::string either_of(std::span<const std::string_view> words);

}  // namespace racetrack::cli
