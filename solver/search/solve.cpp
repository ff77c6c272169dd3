#include "racetrack/search/solve.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "racetrack/search/strategies.hpp"

namespace racetrack {
namespace {

constexpr std::array all_strategies{
    Strategy{"auto", "The exact strategy that suits the track", nullptr},
    Strategy{"sweep", "Breadth-first, 64 states a word", search_sweep},
    Strategy{"flat-bfs", "Breadth-first, one state at a time over a bit set", search_flat_bfs},
    Strategy{"bfs", "Boost.Graph's breadth-first search", search_bfs},
    Strategy{"astar", "Boost.Graph's A*, guided by the exact time along one axis", search_astar},
};

}  // namespace

std::string_view to_string(Status status) {
    if (status == Status::solved) return "solved";
    return status == Status::unsolvable ? "unsolvable" : "limit";
}

std::span<const Strategy> strategies() {
    return all_strategies;
}

const Strategy* find_strategy(std::string_view name) {
    const auto* found = std::ranges::find(all_strategies, name, &Strategy::name);
    return found == all_strategies.end() ? nullptr : found;
}

Solution solve(const StateGraph& graph, const Strategy& strategy, SearchContext& context) {
    const Strategy& chosen = strategy.search != nullptr ? strategy : *find_strategy("sweep");
    Solution solution;
    const double started = context.seconds();
    context.counters = {};
    try {
        context.begin("searching");
        context.check();
        auto path = chosen.search(graph, context);
        solution.status = path ? Status::solved : Status::unsolvable;
        solution.optimal = path.has_value();
        if (path) solution.path = std::move(*path);
    } catch (const LimitReached& reached) {
        solution.limit = reached.limit();
    } catch (const std::bad_alloc&) {
        solution.limit = Limit::memory;
    }
    solution.stats = {chosen.name, context.counters, context.seconds() - started,
                      context.memory().peak()};
    return solution;
}

Solution solve(const Referee& referee, SearchContext& context) {
    return solve(StateGraph(referee), all_strategies.front(), context);
}

}  // namespace racetrack
