#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "racetrack/graph/state_graph.hpp"

namespace racetrack {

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

    /// The whole line, given `depth_of(state)`: the moves from a root to a state, where known.
    template <class DepthOf>
    std::optional<Path> walk_back(const StateGraph& graph, DepthOf&& depth_of) const {
        if (!move_) return std::nullopt;
        Path path{move_->to, move_->from};
        for (int depth = moves_ - 2; depth >= 0; --depth) {
            const auto moves = graph.moves_into(path.back());
            path.push_back(std::ranges::find_if(moves, [&](const Move& move) {
                               return depth_of(move.from) == depth;
                           })->from);
        }
        std::ranges::reverse(path);
        return path;
    }

private:
    std::optional<Move> move_;
    int moves_ = std::numeric_limits<int>::max();
};

/// Boost.Graph's algorithms end early only by an exception.
struct SearchOver : std::exception {};

}  // namespace racetrack
