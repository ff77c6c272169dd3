// Which cells of a grid a move touches, and when.
#pragma once

#include <cstdlib>

#include "solver/track/geometry.hpp"
#include "solver/track/rules.hpp"

namespace racetrack {

/// Calls `visit(offset, instant)` for each cell that a move by `velocity` touches, in order of
/// time, until it returns false. Offsets count from the move's origin.
template <class Visit>
void for_each_touched_cell(Vec velocity, Touch touch, Visit&& visit) {
    const Vec size{std::abs(velocity.x), std::abs(velocity.y)};
    const auto at = [&](int x, int y, Instant when) {
        return visit(Vec{velocity.x < 0 ? -x : x, velocity.y < 0 ? -y : y}, when);
    };
    const int steps = king_length(velocity);
    if (touch == Touch::landing || steps == 0) {
        at(size.x, size.y, {1, 1});
        return;
    }
    if (touch == Touch::bresenham) {
        for (int i = 1; i <= steps; ++i) {
            const auto half_down = [&](int length) {
                return (2 * i * length + steps - 1) / (2 * steps);
            };
            if (!at(half_down(size.x), half_down(size.y), {i, steps})) return;
        }
        return;
    }

    // The line leaves column x at (2x + 1) / (2 size.x), and row y likewise.
    Vec cell;
    Instant when;
    while (at(cell.x, cell.y, when) && cell != size) {
        const int lead = (2 * cell.x + 1) * size.y - (2 * cell.y + 1) * size.x;
        when =
            lead <= 0 ? Instant{2 * cell.x + 1, 2 * size.x} : Instant{2 * cell.y + 1, 2 * size.y};
        const bool grazes = lead == 0 && touch == Touch::closed;
        if (grazes && !(at(cell.x + 1, cell.y, when) && at(cell.x, cell.y + 1, when))) return;
        cell = cell + Vec{lead <= 0 ? 1 : 0, lead >= 0 ? 1 : 0};
    }
}

}  // namespace racetrack
