#include "solver/search/heuristics/axis_time.hpp"

#include <cmath>

namespace racetrack {

int moves_to_cover(std::int64_t distance, int velocity, std::optional<int> max_speed) {
    if (distance <= 0) return 1;
    const auto covered = [&](std::int64_t n) { return velocity * n + n * (n + 1) / 2; };
    if (max_speed) {
        const int to_top = std::max(0, *max_speed - velocity);
        if (covered(to_top) < distance) {
            const std::int64_t moves = to_top + ceil_div(distance - covered(to_top), *max_speed);
            // A lower bound may be lowered, and this leaves room to add a depth to it.
            return static_cast<int>(std::min(moves, std::int64_t{1} << 30));
        }
    }
    // The root is only a first guess, from below.
    const double half = velocity + 0.5;
    auto n = static_cast<int>(std::sqrt(half * half + 2 * static_cast<double>(distance)) - half);
    while (covered(n) < distance) ++n;
    return n;
}

int axis_time(const Referee& referee, const State& state) {
    const Rules& rules = referee.rules();
    const auto towards = [&](int distance, int velocity) {
        const int moves = moves_to_cover(distance, velocity, rules.max_speed);
        if (velocity >= 0 || !referee.crashes_stop()) return moves;
        // A car that is driving away may turn sooner by a crash, and best by one at once.
        return std::min(moves, 1 + rules.penalty + moves_to_cover(distance, 0, rules.max_speed));
    };
    const auto along = [&](int position, int velocity, int low, int high) {
        return position < low ? towards(low - position, velocity)
                              : towards(position - high, -velocity);
    };
    const Course& course = referee.course();
    int moves = 1;
    for (int index = 0; const Gate& gate : course.gates()) {
        if (!course.is_ahead(state.stage, index++)) continue;
        const Box& box = gate.bounds;
        moves = std::max({moves, along(state.at.x, state.velocity.x, box.min.x, box.max.x),
                          along(state.at.y, state.velocity.y, box.min.y, box.max.y)});
    }
    return moves;
}

}  // namespace racetrack
