// Lower bounds on the moves to the finish. Any search that takes one can take any.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "solver/graph/state_graph.hpp"
#include "solver/search/context.hpp"

namespace racetrack {

/// Never more than a reachable state needs: 0 for a goal, and otherwise at least 1. `doomed` if
/// the state is shown unable to finish.
using Heuristic = std::function<int(const State&)>;

struct HeuristicKind {
    std::string_view name;
    std::string_view summary;
    /// For states that are no goal, and do not wait. The graph and the context outlive the result.
    Heuristic (*make)(const StateGraph&, SearchContext&);
};

std::span<const HeuristicKind> heuristics();

/// Null if there is no such heuristic.
const HeuristicKind* find_heuristic(std::string_view name);

/// Runs `work`, which may search, and counts nothing of it but its time, as set-up.
void set_up(SearchContext& context, const std::function<void()>& work);

/// Builds one, as set-up.
Heuristic make_heuristic(const HeuristicKind& kind, const StateGraph& graph,
                         SearchContext& context);

}  // namespace racetrack
