// The referee's questions about walls and gates, asked of 4096 moves at once.
#pragma once

#include <optional>
#include <vector>

#include "solver/rules/cell_masks.hpp"
#include "solver/rules/referee.hpp"

namespace racetrack {

/// These masks only sort moves into plain ones, hopeless ones and ones near a gate. What a move
/// does at a gate is for `Referee` to say. Safe to share between threads.
class MoveMasks {
public:
    explicit MoveMasks(const Referee& referee);

    /// The moves from the road in `tile`, by the velocities of `block`, that are legal from end to
    /// end. Unless such a move meets a due gate, it is ok and leaves the stage as it is.
    void find_clear(Vec tile, Vec block, BitBlock& clear) const;

    /// Whether `find_meeting` can find anything.
    bool may_meet(int gate, Vec tile, Vec block) const;
    /// The moves from the road that meet `gate` if no wall stops them.
    void find_meeting(int gate, Vec tile, Vec block, BitBlock& meeting) const;

    /// Those that the rule options make illegal: no moves, and so no crashes.
    Word forbidden_velocities(Vec block) const;

private:
    void clear_of_pieces(Vec tile, Vec block, BitBlock& clear) const;

    const Referee* referee_;
    BlockCache<Word> forbidden_;                 ///< For the slow blocks, where speed caps lie.
    std::optional<CellMasks> cells_;             ///< On a grid.
    std::vector<std::optional<Windows>> zones_;  ///< For each gate that is a zone.
};

}  // namespace racetrack
