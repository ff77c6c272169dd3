// Exact geometry for a tile of nodes and a block of velocities at once, in vector instructions.
#pragma once

#include <array>

#include "solver/rules/bit_block.hpp"

namespace racetrack {

/// 16×16 nodes as four tiles: top left, top right, bottom left, bottom right.
using TileSquare = std::array<Word, 4>;

/// The moves from one tile by one block of velocities.
struct MoveBundle {
    Vec tile;
    Vec block;
    /// Where they may end. The top left tile is `tile` plus `block`.
    TileSquare landing{~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}};
};

/// Sets `moves` to those from the nodes `from` that end on `landing`. False if there is none.
bool find_landing(Word from, const TileSquare& landing, BitBlock& moves);

/// Whether a segment's positive side includes the segment's own straight.
enum class Edge { excluded, included };

/// Removes from `moves` those that start on the positive side of `segment`, end off that side, and
/// touch the segment. Looks only at the nodes `from`, and returns those on the positive side.
Word remove_crossing(const Segment& segment, Edge edge, const MoveBundle& bundle, Word from,
                     BitBlock& moves);

/// The same from both sides, for a wall. Returns the nodes of `from` on the segment's own straight,
/// whose moves it has not looked at.
Word remove_crossing_either_way(const Segment& segment, const MoveBundle& bundle, Word from,
                                BitBlock& moves);

}  // namespace racetrack
