// A driver who sees a few moves ahead, makes the first move of the best line in sight, and never
// takes a move back. It can drive into a bend too fast.
#include "solver/graph/hash_map.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {

std::optional<Path> search_look_ahead(const StateGraph& graph, const SearchOptions& options,
                                      SearchContext& context) {
    struct Route {
        State first;
        State last;
    };
    const Heuristic heuristic = make_heuristic(*options.heuristic, graph, context);
    HashMap<State, bool> driven(&context.memory());
    HashMap<State, bool> seen(&context.memory());
    const auto finishes = [&](const Route& line) { return graph.is_goal(line.last); };
    const auto promise = [&](const Route& line) {
        return std::pair(heuristic(line.last), king_length(line.last.velocity));
    };
    // Breadth-first to the edge of sight. States already driven are shunned, so the race ends.
    const auto choose = [&](const State& now) -> std::optional<State> {
        seen.clear();
        std::pmr::vector<Route> lines({{now, now}}, &context.memory());
        for (int depth = 0; depth < options.look_ahead; ++depth) {
            std::pmr::vector<Route> longer(&context.memory());
            for (const Route& line : lines) {
                context.count_expansion(line.last);
                graph.for_each_move(line.last, [&](const Verdict& move) {
                    ++context.counters.generated;
                    if (!driven.contains(move.next) && seen.try_emplace(move.next, true).second)
                        longer.push_back({depth == 0 ? move.next : line.first, move.next});
                });
            }
            lines = std::move(longer);
            if (lines.empty()) return std::nullopt;
            const auto finishing = std::ranges::find_if(lines, finishes);
            if (finishing != lines.end()) return finishing->first;
        }
        return std::ranges::min(lines, {}, promise).first;
    };

    if (graph.roots().empty()) return std::nullopt;
    Path path{std::ranges::min(graph.roots(), {}, std::cref(heuristic))};
    while (!graph.is_goal(path.back())) {
        driven[path.back()] = true;
        const auto next = choose(path.back());
        if (!next) return std::nullopt;
        path.push_back(*next);
    }
    return path;
}

}  // namespace racetrack
