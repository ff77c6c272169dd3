#pragma once

#include "solver/graph/state_graph.hpp"
#include "solver/graph/tiling.hpp"
#include "solver/platform/machine.hpp"
#include "solver/search/context.hpp"
#include "solver/search/sweep/kernels.hpp"

namespace racetrack::sweep {

/// What all the threads of a sweep share. Each tile belongs to one part, and each part to one
/// thread at a time, so no word is ever written by two.
class Space {
public:
    Space(const StateGraph& state_graph, SearchContext& search_context);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;

    const StateGraph& graph;
    SearchContext& context;
    const Tiling tiling;
    const VelocityBlocks blocks;
    const Kernels kernels;
    const bool has_moving_root;
    /// The crash itself, and the turns that are missed.
    const int turns_of_a_crash = 1 + graph.referee().rules().penalty;
    /// If set, the forward sweep drops the words that get no bit here.
    std::function<Word(Vec tile, Vec block, Stage stage, int depth)> worth_expanding;
    /// As `FinishTable::AtFinish::drive_on`.
    bool drives_on = false;

    unsigned parts() const { return parts_; }
    unsigned part_of(TileId tile) const { return owners_[tile]; }
    /// `blocks.block`, without the division.
    Vec block(BlockId id) const { return block_of_id_[id]; }

    /// Runs `work` for each part: side by side, if `messages` are enough to be worth it.
    void for_each_part(std::size_t messages, const std::function<void(unsigned)>& work);

private:
    unsigned parts_;
    std::pmr::vector<std::uint8_t> owners_;
    std::pmr::vector<Vec> block_of_id_;
    ParallelFor in_parallel_;
};

}  // namespace racetrack::sweep
