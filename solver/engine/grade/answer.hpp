// What an agent may say.
#pragma once

#include <optional>
#include <string_view>

#include "solver/track/geometry.hpp"

namespace racetrack::grade {

/// "x,y" or "ax,ay". Nothing for any other line.
std::optional<Vec> read_answer(std::string_view line);

}  // namespace racetrack::grade
