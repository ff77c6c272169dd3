// Colours as users write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "racetrack/picture/picture.hpp"

namespace racetrack {

std::vector<std::string_view> colour_names();

/// By its name or six hex digits, with or without "#".
std::optional<Rgb> find_colour(std::string_view text);

/// Its name if it is close to a named colour, else "#" and its digits. `find_colour` reads both.
std::string name_of(Rgb colour);

}  // namespace racetrack
