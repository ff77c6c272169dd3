// The sweep's inner loops, compiled for each instruction set and chosen at run time.
#pragma once

#include <cstddef>

#include "solver/search/sweep/batch.hpp"

namespace racetrack::sweep {

/// What a plane knows of one block.
struct PlaneSlot {
    Word* first = nullptr;
    Word filled = 0;  ///< A bit for each word that is not zero.
};

/// A plane of words with a row for each vy, as the kernels see it.
struct PlaneView {
    PlaneSlot* slots;  ///< For each block.
    BlockId* filled;   ///< Those that may hold bits, with room for one more than there are.
    std::size_t filled_count;
    std::ptrdiff_t stride;
    std::array<std::ptrdiff_t, 16> quads;  ///< Where each lies from its block's first word.
};

struct Taken {
    Word occupied = 0;  ///< The words from which something was taken.
    Word emptied = 0;   ///< The words, of the quads looked at, that have nothing left.
    int count = 0;      ///< Bits taken.
    int quads = 0;      ///< Quads written.
    int corners = 0;    ///< A bit for each corner that gets something.
};

struct Kernels {
    /// ORs a chain of messages into an empty plane.
    void (*gather)(const Message* chain, const Shift& shift, PlaneView& plane);
    void (*clear)(PlaneView& plane);
    /// As `BitBlock::occupied`.
    Word (*occupied)(const BitBlock& bits);

    /// For the quads of `wanted`: takes from `open` the bits that the plane has at the same or a
    /// neighbouring velocity, and writes them, rotated, to `quads`, which has room for 16.
    Taken (*take)(const PlaneView& plane, BlockId block, Word wanted, Word* open,
                  std::size_t first_open, const Shift& shift, Word* quads);
    /// The OR of the words that `take` would take, before they are rotated.
    Word (*nodes_near)(const PlaneView& plane, BlockId block, Word wanted, const Word* open,
                       std::size_t first_open);
    /// A velocity's neighbours are up to two away.
    bool reach_two = false;
};

/// For a steering of 5, 9 or 25 `accelerations`.
Kernels choose_kernels(std::size_t accelerations);

}  // namespace racetrack::sweep
