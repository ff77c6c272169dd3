// The two-car game over all joint states, on the naive rules, by plain value iteration.
#pragma once

#include <vector>

#include "solver/race/value.hpp"
#include "tests/support/naive_solver.hpp"

namespace racetrack::testing {

class BruteForceDuel {
public:
    explicit BruteForceDuel(std::vector<NaiveNode> nodes)
        : nodes_(std::move(nodes)), size_(nodes_.size()) {
        // The score of (mover, other) is for the mover: `win` less the turns until someone
        // finishes, its negative for a loss, and 0 while neither has been shown to win.
        scores_.assign(size_ * size_, 0);
        for (bool changed = true; std::exchange(changed, false);) {
            for (std::size_t pair = 0; pair < scores_.size(); ++pair) {
                const int score = best_score(nodes_[pair / size_], pair % size_);
                changed |= std::exchange(scores_[pair], score) != score;
            }
        }
    }

    /// The cars are indexes of nodes, and seat 0 is to move.
    Value value(std::size_t first, std::size_t second) const {
        const int score = scores_[first * size_ + second];
        if (score == 0) return {};
        return {score > 0 ? 0 : 1, (win - std::abs(score) + 1) / 2};
    }

private:
    static constexpr int win = 1'000'000;

    int best_score(const NaiveNode& mover, std::size_t other) const {
        if (mover.finishing_moves > 0) return win - 1;
        // Driving into a wall is always possible, and leaves the other to finish alone.
        const auto alone = nodes_[other].moves_to_finish;
        int best = alone ? 2 * *alone - win : 0;
        for (const int next : mover.next) {
            if (nodes_[next].car.at == nodes_[other].car.at) continue;
            const int reply = scores_[other * size_ + next];
            best = std::max(best, reply == 0 ? 0 : -reply + (reply > 0 ? 1 : -1));
        }
        return best;
    }

    std::vector<NaiveNode> nodes_;
    std::size_t size_;
    std::vector<int> scores_;
};

}  // namespace racetrack::testing
