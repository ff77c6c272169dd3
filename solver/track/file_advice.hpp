#pragma once

#include <string>
#include <utility>

#include "solver/track/finding.hpp"

namespace racetrack {

/// What helps only someone with a file and a terminal, such as a character, a key or a command. As
/// the source of a finding it has no line: `describe` prints it below the message, and JSON lacks
/// it.
inline SourcePlace file_advice(std::string advice) {
    return {.shown = std::move(advice)};
}

}  // namespace racetrack
