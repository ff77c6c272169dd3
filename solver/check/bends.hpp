#pragma once

#include "solver/check/check.hpp"

namespace racetrack::checking {

/// A bend ends where the line turns the other way, or where it is fastest between two brakings.
std::vector<Bend> find_bends(const Path& line);

}  // namespace racetrack::checking
