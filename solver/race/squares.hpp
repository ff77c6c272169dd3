// The inner loops of the prover, on squares of 256 by 256 bits.
#pragma once

#include <array>
#include <cstdint>

#include "solver/rules/state.hpp"
#include "solver/track/node_set.hpp"

namespace racetrack {

inline constexpr std::size_t square_side = 256;
/// From one square to the next. With no gap, the lines of a row would all fight for one cache set.
inline constexpr std::size_t square_stride = square_side + 2;

/// One row of a square, or one column.
struct alignas(32) BitLine {
    bool has(std::size_t bit) const { return (words[bit / 64] >> bit % 64 & 1) != 0; }
    void set(std::size_t bit) { words[bit / 64] |= Word{1} << bit % 64; }

    std::array<Word, square_side / 64> words;
};

/// Where a column lies among the lines of transposed squares.
constexpr std::uint32_t line_of_column(std::uint32_t column) {
    return column / square_side * square_stride + column % 64 * 4 + column % square_side / 64;
}

/// The lines that a state's moves lead to, filled up with a line that changes nothing.
using Sources = std::array<std::uint32_t, all_accelerations.size()>;

/// Each works on a row of `width` squares, with the best instruction set of this machine.
struct SquareKernels {
    /// The rival's choice: ORs the `rows` of each of 256 `moves`, and writes that as columns.
    void (*any_move)(const BitLine* rows, const Sources* moves, std::size_t width,
                     BitLine* columns);
    /// The hero's choice: ANDs the `columns` of each of `moves`, which lie as the columns do, and
    /// writes that as squares of rows.
    void (*every_move)(const BitLine* columns, const Sources* moves, std::size_t width,
                       BitLine* squares);
};

SquareKernels choose_square_kernels();

}  // namespace racetrack
