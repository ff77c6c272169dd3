#pragma once

#include "solver/search/sweep/part.hpp"

namespace racetrack::sweep {

/// States that are the same number of moves from the finish, rotated backwards.
struct Label {
    Batch batch;
    const Label* next;
    int moves;
};

/// The reachable states of one tile, stage and block.
struct Reached {
    Pending pending;  ///< Not yet labelled. When the backward sweep is done: the doomed states.
    const Label* labels = nullptr;
};

/// Moves of one tile and block, near a gate, that lead from one stage to one stage.
struct Passage {
    BlockId block;
    Stage from;
    BitBlock* moves;
};

/// What one part's forward sweep leaves for the backward one.
class Survey {
public:
    struct Content {
        explicit Content(std::pmr::memory_resource* memory)
            : blocks(memory), passages(memory), crashes(memory) {}

        BlockList<Reached> blocks;
        /// Those that lead to this site's stage. A block with no passage from this same stage is
        /// far from any due gate: every move that can be seen to arrive is a plain one.
        std::pmr::vector<Passage> passages;
        /// Where crashes stop the car: the moves that are crashes, and the nodes that had one.
        std::pmr::vector<std::pair<BlockId, const BitBlock*>> crashes;
        Word crashed = 0;
    };

    explicit Survey(const Space& space);

    /// Adds the states in `plane`.
    void add_states(TileId tile, Stage stage, const Plane& plane);
    void add_passage(TileId tile, BlockId block, Stage from, Stage to, const BitBlock& moves);
    void add_crashes(TileId tile, BlockId block, Stage stage, const BitBlock& moves);

    Sites<Content> sites;
    BlockIndex<Reached> index;
    Arena arena;
    Arena quads;  ///< Of the labels.
    Arena rows;   ///< Of the pending bits.

private:
    Reached make_room(TileId tile, BlockId block);

    const Space& space_;
};

}  // namespace racetrack::sweep
