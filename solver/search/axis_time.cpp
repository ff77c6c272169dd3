#include "racetrack/search/axis_time.hpp"

#include <cmath>

namespace racetrack {
namespace {

/// The least n with velocity * n + n (n + 1) / 2 >= distance, for a positive distance.
int moves_to_cover(std::int64_t distance, std::int64_t velocity) {
    const auto covers = [&](std::int64_t n) { return velocity * n + n * (n + 1) / 2 >= distance; };
    const double half = static_cast<double>(velocity) + 0.5;
    auto n = static_cast<int>(std::sqrt(half * half + 2 * static_cast<double>(distance)) - half);
    while (!covers(n)) ++n;
    return n;
}

}  // namespace

int moves_to_span(int position, int velocity, int low, int high) {
    if (position < low) return moves_to_cover(low - position, velocity);
    if (position > high) return moves_to_cover(position - high, -velocity);
    return 1;
}

int AxisTime::operator()(const State& state) const {
    if (state.stage == course_->finished()) return 0;
    int moves = 1;
    for (int index = 0; const Gate& gate : course_->gates()) {
        if (!course_->is_ahead(state.stage, index++)) continue;
        const Box& box = gate.bounds;
        moves = std::max({moves, moves_to_span(state.at.x, state.velocity.x, box.min.x, box.max.x),
                          moves_to_span(state.at.y, state.velocity.y, box.min.y, box.max.y)});
    }
    return moves;
}

}  // namespace racetrack
