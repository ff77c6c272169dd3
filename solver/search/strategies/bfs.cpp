// Boost.Graph's breadth-first search on the implicit graph.
#include <boost/graph/breadth_first_search.hpp>
#include <deque>
#include <queue>

#include "solver/graph/boost_graph.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

struct BfsRecord {
    int depth = -1;
    boost::default_color_type colour = boost::white_color;
};

/// Boost.Graph calls a queue's front its top.
struct Queue : std::queue<State, std::pmr::deque<State>> {
    using queue::queue;
    State& top() { return front(); }
    const State& top() const { return front(); }
};

struct BfsVisitor : boost::default_bfs_visitor {
    StateMap<BfsRecord>& records;
    BestFinish& finish;
    SearchContext& context;

    void examine_vertex(const State& state, const StateGraph& /*graph*/) {
        const int depth = records[state].depth;
        if (!finish.is_open_at(depth + 1)) throw SearchOver();
        context.counters.depth = depth;
        context.count_expansion(state);
    }
    void examine_edge(const Move& move, const StateGraph& graph) {
        ++context.counters.generated;
        if (graph.is_goal(move.to)) finish.offer(move, context.counters.depth + 1);
    }
    void tree_edge(const Move& move, const StateGraph& /*graph*/) {
        records[move.to].depth = context.counters.depth + 1;
    }
};

}  // namespace

std::optional<Path> search_bfs(const StateGraph& graph, const SearchOptions& /*options*/,
                               SearchContext& context) {
    StateMap<BfsRecord> records(&context.memory());
    for (const State& root : graph.roots()) records[root].depth = 0;
    Queue queue{std::pmr::deque<State>(&context.memory())};
    BestFinish finish;
    try {
        boost::breadth_first_visit(graph, graph.roots().begin(), graph.roots().end(), queue,
                                   BfsVisitor{{}, records, finish, context},
                                   member_map(records, &BfsRecord::colour));
    } catch (const SearchOver&) {  // NOLINT(bugprone-empty-catch): `finish` holds the answer.
    }
    return finish.walk_back(graph, context,
                            [&](const State& state) { return records[state].depth; });
}

}  // namespace racetrack
