// The sweep under a limit of moves, dropping every word whose states cannot finish within it by
// the bound of `ShortTour`. The limit rises until a line fits, so the first line found is optimal.
#include "racetrack/search/heuristics/short_tour.hpp"
#include "racetrack/search/strategies.hpp"
#include "racetrack/search/sweep/forward.hpp"

namespace racetrack {

std::optional<Path> search_guided_sweep(const StateGraph& graph, const SearchOptions& options,
                                        SearchContext& context) {
    if (!ShortTour::suits(graph.referee().course())) return search_sweep(graph, options, context);
    std::optional<ShortTour> tour;
    set_up(context, [&] { tour.emplace(graph, context); });
    int least = hopeless;
    for (const State& root : graph.roots()) least = std::min(least, (*tour)(root));
    if (least == hopeless) return std::nullopt;

    sweep::Space space(graph, context);
    Counters total = context.counters;
    const int stride = 1 + least / 25;
    for (int slack = 0;; slack += stride + slack / 4) {
        // Far above the bound, the limit drops too little to pay for another round.
        const int limit = slack > least ? hopeless - 1 : least + slack;
        space.worth_expanding = [&](Vec tile, Vec block, Stage stage, int depth) {
            return tour->velocities_within(tile, block, stage, limit - depth);
        };
        auto line = sweep::find_line(space);
        total.expanded += context.counters.expanded;
        total.generated += context.counters.generated;
        total.depth = context.counters.depth;
        context.counters = total;
        if (line || slack > least) return line;
    }
}

}  // namespace racetrack
