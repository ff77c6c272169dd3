// A track's name and rule options, as files and flags spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/track/rules.hpp"

namespace racetrack {

/// A name as tracks hold it: one printable line, trimmed.
std::string tidy_name(std::string_view name);

/// A key as `rule_options` spells it: "Max speed" and "max_speed" become "max-speed".
std::string tidy_key(std::string_view key);

}  // namespace racetrack
