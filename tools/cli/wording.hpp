// Numbers and tables as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/track/wording.hpp"

namespace racetrack::cli {

/// Rows of ASCII cells in aligned columns. `alignment` has a `<` or a `>` for each column.
std::string as_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

}  // namespace racetrack::cli
