// Iterative deepening A*. Countless lines lead to each state, so it remembers the fewest moves in
// which it has reached each: without that, it would take exponential time.
#include "solver/graph/state_map.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {

std::optional<Path> search_ida_star(const StateGraph& graph, const SearchOptions& options,
                                    SearchContext& context) {
    struct Record {
        int depth = doomed;
        int limit = 0;  ///< Of the last iteration that came here.
    };
    const Heuristic heuristic = make_heuristic(*options.heuristic, graph, context);
    StateMap<Record> records(&context.memory());
    std::pmr::vector<std::pair<State, int>> stack(&context.memory());
    BestFinish finish;

    for (int limit = 1; limit != doomed && !finish.move();) {
        context.counters.depth = limit - 1;
        int next_limit = doomed;
        const auto reach = [&](const State& state, int depth) {
            Record& record = records[state];
            if (depth > record.depth || (depth == record.depth && record.limit == limit)) return;
            record = {depth, limit};
            const int bound = heuristic(state);
            if (bound == doomed) return;
            if (depth + bound <= limit) {
                stack.emplace_back(state, depth);
            } else {
                next_limit = std::min(next_limit, depth + bound);
            }
        };
        for (const State& root : graph.roots()) reach(root, 0);
        while (!stack.empty() && finish.is_open_at(limit)) {
            const auto [state, depth] = stack.back();
            stack.pop_back();
            expand(graph, state, depth + 1, context, finish, reach);
        }
        limit = next_limit;
    }
    return finish.walk_back(graph, context,
                            [&](const State& state) { return records[state].depth; });
}

}  // namespace racetrack
