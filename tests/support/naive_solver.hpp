// The whole state graph, spelled out and solved in the most obvious way.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/naive_rules.hpp"

namespace racetrack::testing {

struct NaiveNode {
    NaiveCar car;
    std::vector<int> next;           ///< Where its moves lead, finishing ones apart.
    std::vector<Vec> accelerations;  ///< Of each of those.
    int finishing_moves = 0;
    bool finishes_on_road = false;
    std::optional<int> moves_to_finish;
};

struct NaiveSolution {
    /// Every reachable state, the starts first.
    std::vector<NaiveNode> nodes;
    std::optional<int> moves;
    std::string optimal_lines = "0";
    /// Whether some optimal line's last move stays on the road.
    bool finishes_on_road = false;
    std::vector<Vec> corridor;
};

NaiveSolution solve_naively(const Track& track);
/// Its `moves` alone, for which the search can end at the first finish.
std::optional<int> fewest_moves_naively(const Track& track);

}  // namespace racetrack::testing
