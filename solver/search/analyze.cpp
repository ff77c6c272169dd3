#include "solver/search/analyze.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "solver/graph/hash_map.hpp"

namespace racetrack {
namespace {

using Count = boost::multiprecision::cpp_int;

/// Follows all optimal lines at once, move by move, with the number that reach each state.
void trace_optimal_lines(const FinishTable& table, SearchContext& context, Analysis& analysis) {
    const Referee& referee = table.graph().referee();
    NodeSet corridor(referee.track().road.nodes.room());
    HashMap<State, Count> layer(&context.memory());
    for (const State& start : referee.starts()) {
        if (table.moves(start) == *analysis.moves) layer[start] = 1;
    }
    Charge digits(context.memory());
    std::uint64_t followed = 0;
    for (int left = *analysis.moves - 1; left >= 0; --left) {
        HashMap<State, Count> next(&context.memory());
        for (const auto& entry : layer) {
            if (++followed % 1024 == 0) context.poll();
            corridor.insert(entry.first.at);
            table.graph().for_each_move(entry.first, [&](const Verdict& verdict) {
                if (table.moves(verdict.next) == left) next[verdict.next] += entry.second;
            });
        }
        layer = std::move(next);
        digits.raise_to(2 * layer.size() * (msb(layer.begin()->second) / 8));
    }

    Count lines = 0;
    for (const auto& entry : layer) lines += entry.second;
    analysis.optimal_lines = lines.str();
    corridor.for_each([&](Vec node) { analysis.corridor.push_back(node); });
    std::ranges::sort(analysis.corridor);
}

}  // namespace

Analysis analyze(const FinishTable& table, SearchContext& context) {
    const Referee& referee = table.graph().referee();
    Analysis analysis{.reachable_states = table.reachable_states(),
                      .doomed_states = table.doomed_states()};
    for (const State& start : referee.starts()) {
        const int moves = table.moves(start);
        analysis.starts.push_back({start.at});
        if (moves == doomed) continue;
        analysis.starts.back().moves = moves;
        analysis.moves = std::min(moves, analysis.moves.value_or(moves));
    }
    if (analysis.moves) {
        context.begin("counting the optimal lines");
        trace_optimal_lines(table, context, analysis);
        analysis.line = table.best_line(referee.starts());
    }
    return analysis;
}

}  // namespace racetrack
