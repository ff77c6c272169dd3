// The sweep under a limit of moves, dropping every word whose states cannot finish within it by
// the bound of `ShortTour`. The limit rises until a line fits, so the first line found is optimal.
#include "solver/search/heuristics/short_tour.hpp"
#include "solver/search/strategies/strategies.hpp"
#include "solver/search/sweep/forward.hpp"

namespace racetrack {

std::optional<Path> search_guided_sweep(const StateGraph& graph, const SearchOptions& options,
                                        SearchContext& context) {
    if (!ShortTour::suits(graph.referee().course())) return search_sweep(graph, options, context);
    // Its trial sweeps may find the line, so they count as search.
    const ShortTour tour(graph, context, ShortTour::Until::optimal_line);
    if (tour.optimal_line()) return tour.optimal_line();
    int least = doomed;
    for (const State& root : graph.roots()) least = std::min(least, tour(root));
    if (least == doomed) return std::nullopt;

    sweep::Space space(graph, context);
    int stride = 1 + least / 12;
    std::uint64_t last_cost = 0;
    for (int slack = 0;; slack += stride) {
        // Far above the bound, the limit drops too little to pay for another round.
        const bool is_last = slack > 2 * least;
        const int limit = is_last ? doomed - 1 : least + slack;
        space.worth_expanding = [&](Vec tile, Vec block, Stage stage, int depth) {
            return tour.velocities_within(tile, block, stage, limit - depth);
        };
        const std::uint64_t made = context.counters.generated;
        auto line = sweep::find_line(space);
        // Rounds of like cost would add up to more than an unguided sweep.
        const std::uint64_t cost = context.counters.generated - made;
        if (cost < 6 * last_cost) stride += (stride + 1) / 2;
        last_cost = cost;
        if (line || is_last) return line;
    }
}

}  // namespace racetrack
