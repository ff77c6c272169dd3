#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "solver/graph/state_graph.hpp"
#include "solver/search/context.hpp"

namespace racetrack {

/// A line from a root to `end`, given `depth_of(state)`: the moves to a state, where known.
template <class DepthOf>
Path line_to(const StateGraph& graph, const SearchContext& context, const State& end, int depth,
             DepthOf&& depth_of) {
    Path path{end};
    while (depth-- > 0) {
        context.check();
        const auto moves = graph.moves_into(path.back());
        const auto is_before = [&](const Move& move) { return depth_of(move.from) == depth; };
        path.push_back(std::ranges::find_if(moves, is_before)->from);
    }
    std::ranges::reverse(path);
    return path;
}

/// The best finishing move that a search has seen: the earliest, then one that stays on the road.
class BestFinish {
public:
    void offer(const Move& move, int moves) {
        if (moves < moves_ || (moves == moves_ && move.stays_on_road && !move_->stays_on_road)) {
            move_ = move;
            moves_ = moves;
        }
    }

    const std::optional<Move>& move() const { return move_; }

    /// Whether a line of at least `moves` moves could still be better.
    bool is_open_at(int moves) const {
        return moves < moves_ || (moves == moves_ && !move_->stays_on_road);
    }

    /// The whole line, as by `line_to`.
    template <class DepthOf>
    std::optional<Path> walk_back(const StateGraph& graph, const SearchContext& context,
                                  DepthOf&& depth_of) const {
        if (!move_) return std::nullopt;
        Path path = line_to(graph, context, move_->from, moves_ - 1, depth_of);
        path.push_back(move_->to);
        return path;
    }

private:
    std::optional<Move> move_;
    int moves_ = std::numeric_limits<int>::max();
};

/// Tries the moves of `state`, each the `depth`th of its line. Those that end the race are offered
/// to `finish`, and the others go to `reach(next, depth)`.
template <class Reach>
void expand(const StateGraph& graph, const State& state, int depth, SearchContext& context,
            BestFinish& finish, Reach&& reach) {
    context.count_expansion(state);
    graph.for_each_move(state, [&](const Verdict& move) {
        ++context.counters.generated;
        if (move.outcome == Outcome::finish) {
            finish.offer({state, move.next, move.stays_on_road}, depth);
        } else {
            reach(move.next, depth);
        }
    });
}

}  // namespace racetrack
