// Best-first search with a bucket queue: priorities are small whole numbers, so no heap is needed.

#include "solver/graph/state_map.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

/// Lowers `known` to `depth`. Unless `Exact`, only the first depth counts.
template <bool Exact>
bool improves(int depth, int& known) {
    if (Exact ? depth >= known : known != doomed) return false;
    known = depth;
    return true;
}

/// Expands states by rising `priority(depth, bound)`. If `Exact`, that is a lower bound on the
/// whole line, and a state that is reached again sooner is expanded again. Otherwise each state is
/// seen once, and the first finish stands.
template <bool Exact, class Priority>
std::optional<Path> best_first(const StateGraph& graph, const SearchOptions& options,
                               SearchContext& context, Priority&& priority) {
    struct Record {
        int depth = doomed;
        /// Of the state from which the move that is filed here was tried. Neighbours share moves.
        int tried_at = doomed;
    };
    const Heuristic heuristic = make_heuristic(*options.heuristic, graph, context);
    StateMap<Record> records(&context.memory());
    // A stack for each priority. Last in, first out takes the deepest of equals first.
    std::pmr::vector<std::pmr::vector<std::pair<State, int>>> buckets(&context.memory());
    int lowest = doomed;
    BestFinish finish;

    const auto reach = [&](const State& state, int depth) {
        if (!improves<Exact>(depth, records[state].depth)) return;
        const int bound = heuristic(state);
        if (bound == doomed) return;
        const int rank = priority(depth, bound);
        if (rank >= std::ssize(buckets)) buckets.resize(rank + std::size_t{1});
        buckets[rank].emplace_back(state, depth);
        lowest = std::min(lowest, rank);
    };
    const auto expand = [&](const State& state, int depth) {
        context.count_expansion(state);
        const auto is_untried = [&](Vec velocity) {
            return improves<Exact>(depth,
                                   records[{state.at + velocity, velocity, state.stage}].tried_at);
        };
        const auto visit = [&](const Verdict& move) {
            ++context.counters.generated;
            if (move.outcome != Outcome::finish) return reach(move.next, depth + 1);
            finish.offer({state, move.next, move.stays_on_road}, depth + 1);
        };
        graph.for_each_move(state, visit, is_untried);
    };

    for (const State& root : graph.roots()) reach(root, 0);
    while (lowest < std::ssize(buckets)) {
        if (buckets[lowest].empty()) {
            buckets[lowest++].shrink_to_fit();
            continue;
        }
        const auto [state, depth] = buckets[lowest].back();
        buckets[lowest].pop_back();
        if (Exact ? !finish.is_open_at(lowest) : finish.move().has_value()) break;
        if (Exact) context.counters.depth = std::max(context.counters.depth, lowest - 1);
        if (context.counters.expanded >= options.most_expansions)
            throw LimitReached(Limit::gave_up);
        if (depth == records[state].depth) expand(state, depth);
    }
    return finish.walk_back(graph, context,
                            [&](const State& state) { return records[state].depth; });
}

}  // namespace

std::optional<Path> search_bucket_astar(const StateGraph& graph, const SearchOptions& options,
                                        SearchContext& context) {
    return best_first<true>(graph, options, context,
                            [](int depth, int bound) { return depth + bound; });
}

// A* that trusts its heuristic more than it may: sooner done, and often longer.
std::optional<Path> search_weighted_astar(const StateGraph& graph, const SearchOptions& options,
                                          SearchContext& context) {
    return best_first<false>(graph, options, context, [&](int depth, int bound) {
        return static_cast<int>(std::min<double>(depth + options.weight * bound, doomed));
    });
}

// Always goes on from the state that seems nearest the finish.
std::optional<Path> search_greedy(const StateGraph& graph, const SearchOptions& options,
                                  SearchContext& context) {
    return best_first<false>(graph, options, context,
                             [](int /*depth*/, int bound) { return bound; });
}

}  // namespace racetrack
