// The flags that decide where a track's walls and gates lie. A saved game keeps them.
#pragma once

#include <map>
#include <string>

#include "solver/engine/pictures/source.hpp"

namespace racetrack::cli {

/// Names without their dashes, and values as the flags take them.
using ShapeFlags = std::map<std::string, std::string>;

/// Those that `load` has. Equal values are spelled alike.
ShapeFlags shape_flags(const SourceOptions& load);

}  // namespace racetrack::cli
