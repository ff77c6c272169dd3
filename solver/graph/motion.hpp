#pragma once

#include <cstdint>
#include <limits>

#include "solver/rules/state.hpp"

namespace racetrack {

/// A car's velocity and the turns that it has to miss, in four bytes. One that waits is at rest.
class Motion {
public:
    Motion() = default;
    explicit Motion(Vec velocity, int wait = 0)
        : y_(static_cast<std::int16_t>(wait > 0 ? waiting : velocity.y)),
          x_(static_cast<std::int16_t>(wait > 0 ? wait : velocity.x)) {}

    State state(Vec at, Stage stage) const {
        return y_ == waiting ? State{at, {}, stage, x_} : State{at, {x_, y_}, stage};
    }

    friend auto operator<=>(const Motion&, const Motion&) = default;

private:
    static constexpr int waiting = std::numeric_limits<std::int16_t>::max();

    std::int16_t y_;
    std::int16_t x_;
};

}  // namespace racetrack
