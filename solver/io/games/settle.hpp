#pragma once

#include "solver/rules/match.hpp"
#include "solver/track/finding.hpp"

namespace racetrack {

/// The game that a typed list means. Adds to `findings` how a doubtful list was read, and throws an
/// `InputError` about `file` if there is no telling.
Game settle(const Referee& referee, TypedGame typed, const std::string& file,
            std::vector<Finding>& findings);

}  // namespace racetrack
