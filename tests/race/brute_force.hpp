// The two-car game over all joint states, on the naive rules, by plain value iteration.
#pragma once

#include <vector>

#include "solver/race/value.hpp"
#include "tests/support/naive_solver.hpp"

namespace racetrack::testing {

class BruteForceDuel {
public:
    BruteForceDuel(std::vector<NaiveNode> nodes, const Rules& rules)
        : nodes_(std::move(nodes)), size_(nodes_.size()), rules_(rules) {
        // The score of (mover, other) is for the mover: `win` less the turns until someone
        // finishes, its negative for a loss, and 0 while neither has been shown to win.
        for (auto& scores : scores_) scores.assign(size_ * size_, 0);
        const int seats = rules.turns == Turns::equal ? 2 : 1;
        for (bool changed = true; std::exchange(changed, false);) {
            for (int seat = 0; seat < seats; ++seat) {
                for (std::size_t pair = 0; pair < size_ * size_; ++pair) {
                    const int score = best_score(seat, nodes_[pair / size_], pair % size_);
                    changed |= std::exchange(scores_[seat][pair], score) != score;
                }
            }
        }
    }

    /// The cars are indexes of nodes.
    Value value(std::size_t first, std::size_t second, int to_move = 0) const {
        const int score = to_move == 0 ? score_of(0, first, second) : score_of(1, second, first);
        if (score == 0) return {};
        return {score > 0 ? to_move : 1 - to_move, (win - std::abs(score) + 1) / 2};
    }

private:
    static constexpr int win = 1'000'000;

    int score_of(int seat, std::size_t mover, std::size_t other) const {
        return scores_[rules_.turns == Turns::equal ? seat : 0][mover * size_ + other];
    }

    int best_score(int seat, const NaiveNode& mover, std::size_t other) const {
        const bool is_answered =
            rules_.turns == Turns::equal && seat == 0 && nodes_[other].finishing_moves > 0;
        if (mover.finishing_moves > 0 && !is_answered) return win - 1;
        // Leaving the track is never better than any move, so it may always be offered.
        const auto alone = nodes_[other].moves_to_finish;
        int best = alone && mover.finishing_moves == 0 ? 2 * *alone - win : 0;
        for (const int next : mover.next) {
            if (nodes_[next].car.at == nodes_[other].car.at) continue;
            const int reply = score_of(1 - seat, other, next);
            best = std::max(best, reply == 0 ? 0 : -reply + (reply > 0 ? 1 : -1));
        }
        return best;
    }

    std::vector<NaiveNode> nodes_;
    std::size_t size_;
    Rules rules_;
    /// By the mover's seat, which matters only where the round is played out.
    std::array<std::vector<int>, 2> scores_;
};

}  // namespace racetrack::testing
