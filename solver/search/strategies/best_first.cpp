// Best-first search with a bucket queue: priorities are small whole numbers, so no heap is needed.

#include "solver/graph/state_map.hpp"
#include "solver/search/solve.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

/// A stack for each priority. Last in, first out takes the deepest of equals first.
template <class T>
class BucketQueue {
public:
    explicit BucketQueue(std::pmr::memory_resource* memory) : buckets_(memory) {}

    void push(std::size_t priority, const T& value) {
        if (priority >= buckets_.size()) buckets_.resize(priority + 1);
        buckets_[priority].push_back(value);
        lowest_ = std::min(lowest_, priority);
    }
    /// The lowest priority with its newest value.
    std::optional<std::pair<int, T>> pop() {
        for (; lowest_ < buckets_.size(); ++lowest_) {
            auto& bucket = buckets_[lowest_];
            if (bucket.empty()) {
                bucket.shrink_to_fit();
                continue;
            }
            const T value = bucket.back();
            bucket.pop_back();
            return std::pair(static_cast<int>(lowest_), value);
        }
        return std::nullopt;
    }

private:
    std::pmr::vector<std::pmr::vector<T>> buckets_;
    std::size_t lowest_ = std::numeric_limits<std::size_t>::max();
};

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
    BucketQueue<std::pair<State, int>> queue(&context.memory());
    BestFinish finish;

    const auto reach = [&](const State& state, int depth) {
        if (!improves<Exact>(depth, records[state].depth)) return;
        if (const int bound = heuristic(state); bound != doomed)
            queue.push(priority(depth, bound), {state, depth});
    };
    const auto expand = [&](const State& state, int depth) {
        context.count_expansion(state);
        const auto is_untried = [&](Vec velocity) {
            return improves<Exact>(depth,
                                   records[{state.at + velocity, velocity, state.stage}].tried_at);
        };
        const auto visit = [&](const Verdict& move) {
            ++context.counters.generated;
            if (move.outcome == Outcome::ok) return reach(move.next, depth + 1);
            finish.offer({state, move.next, move.stays_on_road}, depth + 1);
        };
        graph.for_each_move(state, visit, is_untried);
    };

    for (const State& root : graph.roots()) reach(root, 0);
    while (const auto next = queue.pop()) {
        const auto& [state, depth] = next->second;
        if (Exact ? !finish.is_open_at(next->first) : finish.move().has_value()) break;
        if (Exact) context.counters.depth = std::max(context.counters.depth, next->first - 1);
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
