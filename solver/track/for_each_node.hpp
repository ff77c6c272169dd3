#pragma once

#include "solver/track/geometry.hpp"

namespace racetrack {

/// Calls `visit(node)` for each node of `box`, in reading order.
template <class Visit>
void for_each_node(const Box& box, Visit&& visit) {
    for (int y = box.min.y; y <= box.max.y; ++y) {
        for (int x = box.min.x; x <= box.max.x; ++x) visit(Vec{x, y});
    }
}

}  // namespace racetrack
