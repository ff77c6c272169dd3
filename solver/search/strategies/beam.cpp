// Breadth-first, but each layer keeps only the states that seem nearest the finish.
#include "solver/graph/state_map.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {

std::optional<Path> search_beam(const StateGraph& graph, const SearchOptions& options,
                                SearchContext& context) {
    const Heuristic heuristic = make_heuristic(*options.heuristic, graph, context);
    StateMap<int> depths(&context.memory(), doomed);
    // Among equal bounds the slower car goes first: it is the less likely to be doomed.
    using Candidate = std::tuple<int, int, State>;
    std::pmr::vector<Candidate> layer(&context.memory());
    std::pmr::vector<Candidate> next(&context.memory());
    const auto reach = [&](const State& state, int depth) {
        if (depths[state] != doomed) return;
        depths[state] = depth;
        const int bound = heuristic(state);
        if (bound != doomed) next.emplace_back(bound, king_length(state.velocity), state);
    };

    for (const State& root : graph.roots()) reach(root, 0);
    BestFinish finish;
    for (int depth = 1; !next.empty() && !finish.move(); ++depth) {
        layer.swap(next);
        next.clear();
        std::ranges::sort(layer);
        layer.resize(std::min<std::size_t>(layer.size(), options.beam_width));
        for (const Candidate& candidate : layer) {
            expand(graph, std::get<State>(candidate), depth, context, finish, reach);
        }
    }
    return finish.walk_back(graph, context, [&](const State& state) { return depths[state]; });
}

}  // namespace racetrack
