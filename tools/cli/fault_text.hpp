// The rule that a car broke, in words.
#pragma once

#include <string>

#include "solver/race/replay.hpp"

namespace racetrack::cli {

/// The rule that a crash, a collision or an illegal move broke, and where: "hits the wall at
/// 7.5,3". Empty for any other ply.
std::string describe_fault(const Referee& referee, const Ply& ply);
std::string describe_fault(const Referee& referee, const BadStart& start);

}  // namespace racetrack::cli
