// A* that trusts its heuristic more than it may: sooner done, and often longer.
#include "solver/search/strategies/best_first.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {

std::optional<Path> search_weighted_astar(const StateGraph& graph, const SearchOptions& options,
                                          SearchContext& context) {
    return best_first<false>(graph, options, context, [&](int depth, int bound) {
        return static_cast<int>(std::min<double>(depth + options.weight * bound, doomed));
    });
}

}  // namespace racetrack
