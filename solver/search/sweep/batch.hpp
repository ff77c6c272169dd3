// How the sweep stores the bits that it sends from tile to tile.
//
// A move by velocity (8a + i, 8b + j) shifts a tile's word by (a, b) tiles and (i, j) nodes, so
// the 64 velocities of a block all end in the same four tiles, the "corners". A word is stored
// rotated by (i, j) as on a torus: each bit is then already in its place within the tile where it
// ends, and a corner's share is one AND.
//
//      tile      rotated
//     A A B      D C C      A stays in corner 0, B crosses into corner 1,
//     A A B  ->  B A A      C into corner 2 below, and D into corner 3.
//     C C D      B A A
//
// Words go in quads, four neighbouring velocities of one row: a vector register. Empty quads are
// left out.
#pragma once

#include <array>
#include <bit>

#include "solver/graph/tiling.hpp"
#include "solver/rules/bit_block.hpp"
#include "solver/rules/state.hpp"

namespace racetrack::sweep {

/// The lowest bit of each quad in which `words` has a bit.
constexpr Word quads_of(Word words) {
    words |= words >> 2;
    return (words | words >> 1) & 0x1111111111111111;
}

/// The words of one tile and block.
struct Batch {
    const Word* quads = nullptr;
    Word occupied = 0;  ///< A bit for each word that is not zero.

    /// `index` is occupied.
    Word word(int index) const {
        const int quads_before =
            std::popcount(quads_of(occupied) & ((Word{1} << (index & ~3)) - 1));
        return quads[quads_before * 4 + (index & 3)];
    }
    /// Whether the bit is set that ends on `node`.
    bool has(Vec velocity, Vec node) const {
        return (occupied & bit_in_tile(velocity)) != 0 &&
               (word(index_in_tile(velocity)) & bit_in_tile(node)) != 0;
    }
};

/// A batch on its way to one corner.
struct Message {
    /// In place of a corner: all of the batch.
    static constexpr int whole = 4;

    Batch batch;
    const Message* next;  ///< To the same tile and stage. The receiver fills it in.
    TileId tile;
    Stage stage;
    BlockId block;
    int corner;
};

/// The tables for shifting words by their velocity (forwards) or against it (backwards).
struct Shift {
    explicit Shift(int direction);

    /// A rotation, as the two shifts that make it up.
    struct Rotation {
        BitBlock up;
        BitBlock down;
    };

    Rotation columns;  ///< Of each row of nodes, to the right.
    BitBlock wrapped;  ///< The columns that this brings in from the other side.
    Rotation rows;     ///< Of the whole word.
    std::array<BitBlock, Message::whole + 1> corners;
    int sign;
};

const Shift& forwards();
const Shift& backwards();

}  // namespace racetrack::sweep
