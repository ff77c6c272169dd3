// Always goes on from the state that seems nearest the finish.
#include "racetrack/search/best_first.hpp"
#include "racetrack/search/strategies.hpp"

namespace racetrack {

std::optional<Path> search_greedy(const StateGraph& graph, const SearchOptions& options,
                                  SearchContext& context) {
    return best_first<false>(graph, options, context,
                             [](int /*depth*/, int bound) { return bound; });
}

}  // namespace racetrack
