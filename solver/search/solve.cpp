#include "solver/search/solve.hpp"

#include <algorithm>
#include <array>

#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

constexpr bool exact = true;
constexpr bool inexact = false;

constexpr std::array all_strategies{
    Strategy{"auto", "The exact strategy that suits the track", nullptr, exact},
    Strategy{"sweep", "Breadth-first, 64 states a word", search_sweep, exact},
    Strategy{"guided-sweep", "The sweep, pruned by a tour of some checkpoints", search_guided_sweep,
             exact},
    Strategy{"flat-bfs", "Breadth-first, one state at a time over a bit set", search_flat_bfs,
             exact},
    Strategy{"bfs", "Boost.Graph's breadth-first search", search_bfs, exact},
    Strategy{"bidirectional", "Breadth-first from both ends", search_bidirectional, exact},
    Strategy{"astar", "Boost.Graph's A*", search_astar, exact, "axis"},
    Strategy{"bucket-astar", "A* with a bucket queue", search_bucket_astar, exact, "axis"},
    Strategy{"ida-star", "Iterative deepening A*", search_ida_star, exact, "axis"},
    Strategy{"weighted-astar", "A* with its heuristic overweighted", search_weighted_astar, inexact,
             "road"},
    Strategy{"greedy", "Best-first by the heuristic alone", search_greedy, inexact, "road"},
    Strategy{"beam", "Breadth-first over the most promising states", search_beam, inexact, "bands"},
    Strategy{"look-ahead", "A driver who sees a few moves ahead", search_look_ahead, inexact,
             "bands"},
};

struct Attempt {
    const Strategy* strategy;
    SearchOptions options;
};

/// What "auto" tries in turn: exact searches. All but the last may give up. The choice rests on
/// counts, never on the clock, so a track always gets the same line.
std::vector<Attempt> plan_attempts(const StateGraph& graph) {
    const Referee& referee = graph.referee();
    const int free_checkpoints = referee.course().any_order() ? referee.course().finish_index() : 0;
    // With fewer, the tour is too short to prune what it costs.
    if (free_checkpoints >= 6) return {{find_strategy("guided-sweep")}};
    if (free_checkpoints >= 2) return {{find_strategy("sweep")}};

    // On open ground the bound along the axes is sharp, and A* is done at once. Elsewhere it is
    // hopeless, so it gets about a tenth of the time that a sweep of this much road would take,
    // and none on a road that winds through far more ground than it covers.
    const auto nodes = static_cast<std::uint64_t>(referee.track().road.nodes.size());
    const auto ground = static_cast<std::uint64_t>(referee.track().road.nodes.room().area());
    if (nodes < ground / 8) return {{find_strategy("sweep")}};
    return {{find_strategy("bucket-astar"),
             {.heuristic = find_heuristic("axis"), .most_expansions = nodes / 8}},
            {find_strategy("sweep")}};
}

Solution attempt(const StateGraph& graph, const Strategy& strategy, SearchOptions options,
                 SearchContext& context) {
    if (strategy.default_heuristic.empty()) {
        options.heuristic = nullptr;
    } else if (options.heuristic == nullptr) {
        options.heuristic = find_heuristic(strategy.default_heuristic);
    }
    Solution solution;
    solution.stats.strategy = strategy.name;
    if (options.heuristic != nullptr) solution.stats.heuristic = options.heuristic->name;
    solution.limit = limit_of([&] {
        context.begin("searching");
        context.check();
        auto path = strategy.search(graph, options, context);
        if (!path && !strategy.is_exact) throw LimitReached(Limit::gave_up);
        solution.status = path ? Status::solved : Status::unsolvable;
        solution.optimal = path && strategy.is_exact;
        if (path) solution.path = std::move(*path);
    });
    return solution;
}

}  // namespace

std::span<const Strategy> strategies() {
    return all_strategies;
}

const Strategy* find_strategy(std::string_view name) {
    const auto found = std::ranges::find(all_strategies, name, &Strategy::name);
    return found == all_strategies.end() ? nullptr : &*found;
}

Solution solve(const StateGraph& graph, const Strategy& strategy, SearchContext& context,
               const SearchOptions& options) {
    const double started = context.seconds();
    Solution solution;
    Counters total;
    for (const Attempt& next : strategy.search != nullptr
                                   ? std::vector<Attempt>{{&strategy, options}}
                                   : plan_attempts(graph)) {
        context.counters = {};
        solution = attempt(graph, *next.strategy, next.options, context);
        const Counters& counters = context.counters;
        total = {total.expanded + counters.expanded, total.generated + counters.generated,
                 std::max(total.depth, counters.depth),
                 total.setup_seconds + counters.setup_seconds};
        if (solution.limit != Limit::gave_up && solution.limit != Limit::memory) break;
    }
    solution.stats.counters = context.counters = total;
    solution.stats.seconds = context.seconds() - started;
    solution.stats.peak_bytes = context.memory().peak();
    return solution;
}

Solution solve(const Referee& referee, SearchContext& context) {
    return solve(StateGraph(referee), all_strategies.front(), context);
}

}  // namespace racetrack
