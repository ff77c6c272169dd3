// What a walk round the course tells, without a search of the cars' states.
#pragma once

#include <optional>

#include "solver/rules/referee.hpp"
#include "solver/track/finding.hpp"

namespace racetrack {

/// A warning, with the cause, if a lap can leave out nearly all of the road. It is for every track
/// that is opened: of a sound one it visits a few thousand nodes at most.
std::optional<Finding> find_trivial_race(const Referee& referee);

/// For a track on which no line finishes: whether a car that could stop dead, as in a crash, would.
/// Also true if the course is too long to tell.
bool needs_a_crash(const Referee& referee);

}  // namespace racetrack
