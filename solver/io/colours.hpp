// Colours as users write them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace racetrack {

/// Red, green and blue.
using Rgb = std::array<std::uint8_t, 3>;

std::vector<std::string> colour_names();

/// By its name or six hex digits, with or without "#".
std::optional<Rgb> find_colour(std::string_view text);

/// Its name if it is close to a named colour, else "#" and its digits. `find_colour` reads both.
std::string name_of(Rgb colour);

}  // namespace racetrack
