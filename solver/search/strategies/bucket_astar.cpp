// A* with a bucket queue.
#include "solver/search/strategies/best_first.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {

std::optional<Path> search_bucket_astar(const StateGraph& graph, const SearchOptions& options,
                                        SearchContext& context) {
    return best_first<true>(graph, options, context,
                            [](int depth, int bound) { return depth + bound; });
}

}  // namespace racetrack
