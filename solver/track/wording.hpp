// Numbers and lists as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace racetrack {

/// "1,234,567" from decimal digits.
std::string grouped(std::string digits);

/// "1 move", "1,200 moves"
std::string counted(std::uint64_t count, std::string_view noun);

/// "12 ms", "3.4 s"
std::string as_duration(double seconds);

/// "512 MB", counted in 1024s.
std::string as_size(std::size_t bytes);

/// "a, b or c"
std::string either_of(const std::vector<std::string>& words);

}  // namespace racetrack
