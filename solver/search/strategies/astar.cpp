// Boost.Graph's A* on the implicit graph.
#include <boost/graph/astar_search.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "solver/graph/boost_graph.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

/// Costs are moves in the high half. The low half holds the heuristic again, so that among equal
/// estimates the state nearest the finish goes first.
using Cost = std::int64_t;
constexpr Cost one_move = Cost{1} << 32;
constexpr Cost unreached = std::numeric_limits<Cost>::max();

int moves_in(Cost cost) {
    return static_cast<int>(cost / one_move);
}

struct AstarRecord {
    Cost distance = unreached;
    Cost estimate = unreached;
    boost::default_color_type colour = boost::white_color;
    std::uint32_t number = 0;  ///< In order of discovery: Boost's heap files states by it.
};

struct AstarVisitor : boost::default_astar_visitor {
    StateMap<AstarRecord>& records;
    BestFinish& finish;
    SearchContext& context;
    Charge& heap;
    std::uint32_t discovered = 0;

    void discover_vertex(const State& state, const StateGraph& /*graph*/) {
        if (discovered == ~std::uint32_t{0}) throw LimitReached(Limit::memory);
        records[state].number = discovered++;
        if (discovered % 4096 == 0)
            heap.raise_to(2 * (sizeof(State) + sizeof(std::size_t)) * discovered);
    }
    void examine_vertex(const State& state, const StateGraph& graph) {
        if (state == null_vertex) return;
        const int estimate = moves_in(records[state].estimate);
        if (estimate == doomed || !finish.is_open_at(estimate)) throw SearchOver();
        context.counters.depth = std::max(context.counters.depth, estimate - 1);
        if (!graph.is_goal(state)) context.count_expansion(state);
    }
    void examine_edge(const Move& move, const StateGraph& graph) {
        if (move.from == null_vertex) return;
        ++context.counters.generated;
        if (graph.is_goal(move.to)) finish.offer(move, moves_in(records[move.from].distance) + 1);
    }
};

}  // namespace

std::optional<Path> search_astar(const StateGraph& graph, const SearchOptions& options,
                                 SearchContext& context) {
    StateMap<AstarRecord> records(&context.memory());
    BestFinish finish;
    Charge heap(context.memory());
    records[null_vertex] = {.distance = 0, .estimate = 0};

    const Heuristic bound = make_heuristic(*options.heuristic, graph, context);
    const auto heuristic = [&](const State& state) {
        const int moves = bound(state);
        return moves == doomed ? unreached : moves * (one_move + 1);
    };
    const auto weight = [](const Move& move) { return move.from == null_vertex ? 0 : one_move; };
    try {
        boost::astar_search_no_init(
            graph, null_vertex, heuristic, AstarVisitor{{}, records, finish, context, heap},
            boost::dummy_property_map(), member_map(records, &AstarRecord::estimate),
            member_map(records, &AstarRecord::distance),
            boost::make_function_property_map<Move>(weight),
            member_map(records, &AstarRecord::colour), member_map(records, &AstarRecord::number),
            std::less<>(), boost::closed_plus<Cost>(unreached), unreached, Cost{0});
    } catch (const SearchOver&) {  // NOLINT(bugprone-empty-catch): `finish` holds the answer.
    }
    return finish.walk_back(graph, context,
                            [&](const State& state) { return moves_in(records[state].distance); });
}

}  // namespace racetrack
