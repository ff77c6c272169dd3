// The sweep's two inner loops, compiled for each instruction set and chosen at run time.
#pragma once

#include <cstddef>

#include "racetrack/search/sweep/batch.hpp"

namespace racetrack::sweep {

/// A block's place in a plane of words that has a row for each vy.
struct PlaneBlock {
    Word* first;
    std::ptrdiff_t stride;

    Word* at(int index) const { return first + (index >> 3) * stride + (index & 7); }
};

struct Taken {
    Word occupied = 0;  ///< The words from which something was taken.
    Word emptied = 0;   ///< The words, of the quads looked at, that have nothing left.
    int count = 0;      ///< Bits taken.
    int quads = 0;      ///< Quads written.
    int corners = 0;    ///< A bit for each corner that gets something.
};

struct Kernels {
    /// ORs into the plane the bits of `batch` that both masks let through. Returns the words that
    /// got any.
    Word (*gather)(Batch batch, const BitBlock& corner, const BitBlock& filter, PlaneBlock plane);

    /// For the quads of `wanted`: takes from `open` the bits that the plane has at the same or a
    /// neighbouring velocity, and writes them, rotated, to `quads`, which has room for 16.
    Taken (*take)(PlaneBlock plane, Word wanted, BitBlock& open, const Shift& shift, Word* quads);
};

/// Without `diagonal_steering`, a velocity has four neighbours rather than eight.
Kernels choose_kernels(bool diagonal_steering);

}  // namespace racetrack::sweep
