// The sweep in reverse: from the finishing moves, over the reachable states.
//
// Shifting the states that are n moves from the finish against their velocity gives the moves into
// them. ORing those into their neighbours gives the states that can make them, and the ones still
// unlabelled are n + 1 moves away.
#pragma once

#include <memory>
#include <span>

#include "solver/search/sweep/survey.hpp"

namespace racetrack::sweep {

/// Labels every state of `surveys` that can finish, and returns how many there are.
std::uint64_t label_everything(Space& space, std::span<const std::unique_ptr<Survey>> surveys);

}  // namespace racetrack::sweep
