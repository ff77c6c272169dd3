// Crossing a gate's line, and which side of the finish line a node is on.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/rules/walls.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

struct Crossing {
    Instant when;
    bool forwards = true;
};

std::optional<Crossing> crossing(const Line& line, Vec from, Vec velocity);

/// For each node, whether legal king's steps, none across the finish line, lead from it to both
/// sides of that line, and to its back in fewer steps than to its front.
std::vector<bool> behind_the_line(const Track& track, const Walls& walls,
                                  std::span<const Vec> nodes);

/// Whether such steps lead from the finish line's front round to its back.
bool steps_lead_round(const Track& track, const Walls& walls);

}  // namespace racetrack
