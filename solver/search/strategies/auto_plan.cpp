#include "solver/search/strategies/auto_plan.hpp"

namespace racetrack {

std::vector<Attempt> plan_attempts(const StateGraph& graph) {
    const Referee& referee = graph.referee();
    const int free_checkpoints = referee.course().any_order() ? referee.course().finish_index() : 0;
    // With fewer, the tour is too short to prune what it costs.
    if (free_checkpoints >= 6) return {{find_strategy("guided-sweep")}};
    if (free_checkpoints >= 2) return {{find_strategy("sweep")}};

    // On open ground the bound along the axes is sharp, and A* is done at once. Elsewhere it is
    // doomed, so it gets about a tenth of the time that a sweep of this much road would take.
    const auto nodes = static_cast<std::uint64_t>(referee.track().road.nodes.size());
    return {{find_strategy("bucket-astar"),
             {.heuristic = find_heuristic("axis"), .most_expansions = nodes / 8}},
            {find_strategy("sweep")}};
}

}  // namespace racetrack
