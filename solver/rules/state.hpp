// The vocabulary of driving.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "solver/track/geometry.hpp"

namespace racetrack {

/// The gates passed so far, as `Course` numbers them. Passing a gate always raises it.
using Stage = std::uint32_t;

struct State {
    Vec at;
    Vec velocity;
    Stage stage = 0;
    /// The turns that it has yet to miss after a crash. Each is a move, so all moves cost the same.
    int wait = 0;

    friend constexpr auto operator<=>(const State&, const State&) = default;
};

/// A start, then the state after each move. After a finishing move, that is where the move would
/// end, which may be off the road. After a crash that stops the car, it is the car at rest.
using Path = std::vector<State>;

/// In place of the moves to the finish: no line finishes. Larger than any number of moves.
inline constexpr int doomed = std::numeric_limits<int>::max();

/// All nine, in reading order.
inline constexpr std::array<Vec, 9> all_accelerations{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

}  // namespace racetrack
