// Always goes on from the state that seems nearest the finish.
#include "solver/search/strategies/best_first.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {

std::optional<Path> search_greedy(const StateGraph& graph, const SearchOptions& options,
                                  SearchContext& context) {
    return best_first<false>(graph, options, context,
                             [](int /*depth*/, int bound) { return bound; });
}

}  // namespace racetrack
