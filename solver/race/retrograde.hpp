// Works out each round from the one after it.
//
// Few blockers stop anything, so only their rows exist, and going back a round looks only at their
// predecessors. Most of those are far from the hero, and have the same choices as a neighbour: so
// equal rows are stored once, and a row is worked out once for each set of rows that it comes from.
#pragma once

#include "solver/platform/machine.hpp"
#include "solver/race/losses.hpp"

namespace racetrack {

class Retrograde {
public:
    Retrograde(const RaceGraph& graph, SearchContext& context);
    Retrograde(const Retrograde&) = delete;
    Retrograde& operator=(const Retrograde&) = delete;
    ~Retrograde();

    /// Fills in `now`, which has its heroes: each can finish at once, or has a successor in `next`.
    /// The rivals are `racers`, and the blockers whose `most_moves` are enough.
    void step_back(const Losses& next, Losses& now, std::span<const StateId> racers,
                   std::span<const int> most_moves);

    /// So far, in lines of matrix. With several threads, that on the lines varies a little.
    struct Work {
        std::uint64_t on_rivals = 0;
        std::uint64_t on_lines = 0;
    };
    Work work() const { return {work_on_rivals_, work_on_lines_}; }

private:
    class Worker;

    void index(const Losses& next, bool present);
    void list_options(const Losses& next, const Losses& now);
    void list_blockers(const Losses& next, std::span<const int> most_moves);

    const RaceGraph& graph_;
    SearchContext& context_;
    SquareKernels kernels_ = choose_square_kernels();
    ParallelFor in_parallel_;
    /// By state, its first line in the next round; or 0, which changes nothing.
    std::pmr::vector<std::uint32_t> column_of_;
    std::pmr::vector<std::uint32_t> row_of_;
    std::pmr::vector<Sources> options_;
    /// Of the heroes of the next round, and of this one.
    std::array<std::pmr::vector<NodeId>, 2> nodes_;
    /// For each thread, a bit for each blocker that may need a row.
    std::pmr::vector<std::pmr::vector<Word>> marked_;
    StateList candidates_;
    /// By a hash of its bits, a row that has been stored; or 0. A later one may replace it.
    std::pmr::vector<std::uint32_t> stored_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::atomic<std::size_t> candidates_taken_ = 0;
    std::atomic<std::uint32_t> lines_used_ = 0;
    std::uint64_t work_on_rivals_ = 0;
    std::atomic<std::uint64_t> work_on_lines_ = 0;
};

}  // namespace racetrack
