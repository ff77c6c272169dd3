// Where a road that is not enclosed leaks. This only points; `find_road` decides.
#pragma once

#include <optional>
#include <vector>

#include "solver/io/validation/wall_network.hpp"

namespace racetrack {

/// A stroke that is missing, from a loose end to another wall or end.
struct Gap {
    Segment span;
    Part end;
};

/// Gaps, short ones for choice, that together would close a ring of walls round the middle of
/// `finish`, and round `start` too if that can be. Empty if no loose ends offer such a ring.
std::vector<Gap> find_leaks(const WallNetwork& walls, const Line& finish, std::optional<Vec> start);

}  // namespace racetrack
