// Small random tracks under random rule options, for property tests.
#pragma once

#include <cstdint>
#include <string>

#include "solver/track/track.hpp"

namespace racetrack::testing {

/// Open ground with scattered walls and zones, or a ring with a finish line. No side is longer
/// than `size`, which is at least 7.
Track random_grid(std::uint64_t seed, int size = 12);

/// A ring with spurs and gate lines. Coordinates are often whole or half squares, so that moves
/// graze corners and run along walls.
Track random_outline(std::uint64_t seed, int size = 12);

/// Either kind.
Track random_track(std::uint64_t seed, int size = 12);

/// One of those, mostly with a crash that stops the car or a round that is played out.
Track random_house_track(std::uint64_t seed, int size = 12);

/// The same game with x reversed, or with x and y exchanged.
Track mirrored(const Track& track);
Track transposed(const Track& track);

/// Enough to rebuild the track by hand when a test fails.
std::string show(const Track& track);

}  // namespace racetrack::testing
