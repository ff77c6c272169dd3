#pragma once

#include "racetrack/graph/arena.hpp"
#include "racetrack/graph/hash_map.hpp"
#include "racetrack/search/sweep/space.hpp"

namespace racetrack::sweep {

/// The moves of one tile and block at one stage.
struct SortedMoves {
    BitBlock plain;     ///< Legal, and the stage stays.
    BitBlock refereed;  ///< For the referee to judge, one by one. Valid if `needs_referee`.
    bool needs_referee;
};

/// Sorts moves by `MoveMasks`. Where a tile comes up at many stages, it remembers the masks.
class MoveSorter {
public:
    MoveSorter(const Space& space, const MoveMasks& masks);

    void sort(TileId tile, BlockId block, Stage stage, SortedMoves& moves);

private:
    static constexpr int walls = -1;

    /// What `gate` meets, or for `walls` what is clear. Null if that is nothing.
    const BitBlock* mask(TileId tile, BlockId block, int gate, BitBlock& scratch);

    const Space& space_;
    const MoveMasks& masks_;
    const Course& course_;
    bool remembers_;
    Arena arena_;
    HashMap<std::uint64_t, const BitBlock*> known_;
};

}  // namespace racetrack::sweep
