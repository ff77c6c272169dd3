// The searches and the table on a real-sized circuit. Each run starts from the loaded track, so it
// includes the referee's set-up, the masks and the path.
#include <fmt/core.h>

#include <deque>
#include <unordered_map>

#include "bench/workloads.hpp"
#include "solver/graph/hash_map.hpp"
#include "solver/io/load.hpp"
#include "solver/search/finish_table.hpp"
#include "solver/search/solve.hpp"

namespace racetrack::bench {
namespace {

/// The search that most people write first, with a good hash and the same referee.
std::optional<Path> search_unordered_map(const StateGraph& graph, const SearchOptions& /*options*/,
                                         SearchContext& context) {
    std::unordered_map<State, State, Hash> parents;
    std::deque<State> queue(graph.roots().begin(), graph.roots().end());
    for (const State& root : queue) parents.emplace(root, root);
    for (; !queue.empty() && !graph.is_goal(queue.front()); queue.pop_front()) {
        const State state = queue.front();
        context.count_expansion(state);
        graph.for_each_move(state, [&](const Verdict& move) {
            if (parents.try_emplace(move.next, state).second) queue.push_back(move.next);
        });
    }
    if (queue.empty()) return std::nullopt;
    Path path{queue.front()};
    while (parents.at(path.back()) != path.back()) path.push_back(parents.at(path.back()));
    std::ranges::reverse(path);
    return path;
}

void report_memory(benchmark::State& state, std::uint64_t states, std::size_t bytes) {
    state.counters["states"] = static_cast<double>(states);
    if (bytes != 0)
        state.counters["bytes_per_state"] =
            static_cast<double>(bytes) / static_cast<double>(states);
}

void add_search(const Strategy& strategy, double metres, Shape shape, unsigned threads = 1,
                Crash crash = Crash::out) {
    std::string name = fmt::format("{}/{}", strategy.name, circuit_name(metres, shape));
    if (threads > 1) name += fmt::format("/{}-threads", threads);
    if (crash == Crash::stop) name += "/crash-stop";
    add(name, [=](benchmark::State& state) {
        Track track = circuit(metres, shape);
        track.rules.crash = crash;
        Solution solution;
        for (auto _ : state) {
            const Referee referee(track);
            SearchContext context({.threads = threads});
            solution = solve(StateGraph(referee), strategy, context);
        }
        if (solution.limit == Limit::gave_up) {
            state.SetLabel("gave up");
        } else if (!Referee(track).is_finishing_line(solution.path)) {
            state.SkipWithError("no legal lap");
        }
        state.counters["moves"] = solution.moves();
        report_memory(state, solution.stats.counters.expanded, solution.stats.peak_bytes);
    });
}

void add_table(const std::string& name, const std::function<Track()>& load) {
    add("table/" + name, [=](benchmark::State& state) {
        const Track track = load();
        for (auto _ : state) {
            const Referee referee(track);
            SearchContext context({.threads = 1});
            const FinishTable table(StateGraph(referee), context);
            report_memory(state, table.reachable_states(), context.memory().peak());
        }
    });
}

}  // namespace

void add_search_benchmarks() {
    add_search({"unordered-map", "", search_unordered_map, true}, 1, Shape::grid);
    for (const double metres : {2, 1}) add_search(*find_strategy("flat-bfs"), metres, Shape::grid);
    for (const Strategy& strategy : strategies()) add_search(strategy, 4, Shape::outline);

    const Strategy& sweep = *find_strategy("sweep");
    add_search(*find_strategy("flat-bfs"), 0.5, Shape::grid);
    for (const Shape shape : {Shape::grid, Shape::outline}) {
        add_search(sweep, 0.5, shape);
        add_search(sweep, 0.5, shape, 2);
        add_search(sweep, 0.5, shape, 1, Crash::stop);
        add_table(circuit_name(0.5, shape), [=] { return circuit(0.5, shape); });
        add_search(sweep, 0.25, shape);
    }
    add_table("thin-strip", [] {
        const std::string row = 'S' + std::string(39'998, '.') + "F\n";
        return make_track(parse_draft(row + row, "strip"));
    });
}

}  // namespace racetrack::bench
