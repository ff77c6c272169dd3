#pragma once

#include <vector>

#include "solver/graph/arena.hpp"
#include "solver/graph/hash_map.hpp"
#include "solver/rules/move_masks.hpp"
#include "solver/search/sweep/space.hpp"

namespace racetrack::sweep {

/// Moves of one tile and block that end at the same stage.
struct MoveClass {
    /// The stage of moves that the referee must judge one by one.
    static constexpr Stage undecided = ~Stage{0};
    /// That of the moves that are sure to be crashes.
    static constexpr Stage crashing = undecided - 1;

    const BitBlock* moves;
    Stage to;
};

/// Sorts moves by `MoveMasks`. Where a tile comes up at many stages, it remembers the masks.
class MoveSorter {
public:
    MoveSorter(const Space& space, const MoveMasks& masks);

    /// The first class is the plain moves, which keep the stage. There are others only near a due
    /// gate. They hold until the next call.
    std::span<const MoveClass> sort(TileId tile, BlockId block, Stage stage);
    /// The crashes from `nodes`, among the moves that were sorted last.
    const BitBlock& crashes(BlockId block, Word nodes);

private:
    static constexpr int walls = -1;

    /// What `gate` meets, or for `walls` what is clear. Null if that is nothing.
    const BitBlock* mask(TileId tile, BlockId block, int gate);
    void sort_near_gates(TileId tile, BlockId block, Stage stage);

    const Space& space_;
    const MoveMasks& masks_;
    const Course& course_;
    bool remembers_;
    Arena kept_;
    Arena scratch_;
    HashMap<std::uint64_t, const BitBlock*> known_;
    std::vector<std::pair<int, const BitBlock*>> met_;
    std::vector<MoveClass> classes_;
};

}  // namespace racetrack::sweep
