// The clear moves of a grid: the AND of the road's windows at the cells that a velocity touches.
#pragma once

#include <array>
#include <vector>

#include "solver/rules/bit_block.hpp"
#include "solver/rules/block_cache.hpp"
#include "solver/rules/walls.hpp"

namespace racetrack {

/// Velocities of like direction touch mostly the same cells. So a block's 64 are put in order of
/// direction as the leaves of a binary tree, and each cell is looked at where a whole subtree has
/// it in common. That is a third of the work, as one list of steps without a branch.
class CellMasks {
public:
    explicit CellMasks(const GridWalls& walls) : walls_(&walls), plans_(walls.blocks()) {}

    /// Some move from `tile` by `block` ends within the road's room.
    void find_clear(Vec tile, Vec block, BitBlock& clear) const;

private:
    /// words[to] = words[from] & the three windows. The first 64 words are the result.
    struct Step {
        std::array<std::int32_t, 3> windows;
        std::uint16_t from;
        std::uint16_t to;
    };

    std::vector<Step> plan_steps(Vec block) const;

    const GridWalls* walls_;
    BlockCache<std::vector<Step>> plans_;
};

}  // namespace racetrack
