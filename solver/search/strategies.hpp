// The searches behind `strategies()`, one a file. Each returns an optimal line, or nothing if
// there is none, and prefers a line whose last move stays on the road.
#pragma once

#include <optional>

#include "racetrack/graph/state_graph.hpp"
#include "racetrack/search/context.hpp"

namespace racetrack {

std::optional<Path> search_bfs(const StateGraph& graph, SearchContext& context);
std::optional<Path> search_astar(const StateGraph& graph, SearchContext& context);
std::optional<Path> search_flat_bfs(const StateGraph& graph, SearchContext& context);
std::optional<Path> search_sweep(const StateGraph& graph, SearchContext& context);

}  // namespace racetrack
