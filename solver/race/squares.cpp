#include "solver/race/squares.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/race/squares.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<Word, 4>;
using Words = hn::Vec<Tag>;
using Square = std::array<BitLine, square_side>;
constexpr Tag tag;

/// Swaps the upper `Bits` of each 2 * `Bits` in `first` with the lower ones in `second`.
template <int Bits>
HWY_INLINE void swap_bits(Words& first, Words& second) {
    const Words lower = hn::Set(tag, ~Word{0} / ((Word{1} << Bits) + 1));
    const Words change = hn::And(hn::Xor(hn::ShiftRight<Bits>(first), second), lower);
    first = hn::Xor(first, hn::ShiftLeft<Bits>(change));
    second = hn::Xor(second, change);
}

/// Three of the six steps that transpose each 64 by 64 bits, on lines `Step` apart. SVE's vectors
/// have no size, and so no place in an array.
template <int Step>
HWY_INLINE void transpose_half(const BitLine* from, BitLine* to) {
    for (std::size_t eight = 0; eight < square_side / 8; ++eight) {
        const std::size_t first = eight / Step * Step * 8 + eight % Step;
        for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
            const auto load = [&](std::size_t i) HWY_ATTR {
                return hn::Load(tag, &from[first + i * Step].words[lane]);
            };
            const auto finish = [&](std::size_t i, Words& even, Words& odd) HWY_ATTR {
                swap_bits<Step>(even, odd);
                hn::Store(even, tag, &to[first + i * Step].words[lane]);
                hn::Store(odd, tag, &to[first + (i + 1) * Step].words[lane]);
            };
            // NOLINTBEGIN(readability-isolate-declaration)
            Words a = load(0), b = load(1), c = load(2), d = load(3);
            Words e = load(4), f = load(5), g = load(6), h = load(7);
            // NOLINTEND(readability-isolate-declaration)
            swap_bits<4 * Step>(a, e);
            swap_bits<4 * Step>(b, f);
            swap_bits<4 * Step>(c, g);
            swap_bits<4 * Step>(d, h);
            swap_bits<2 * Step>(a, c);
            swap_bits<2 * Step>(b, d);
            swap_bits<2 * Step>(e, g);
            swap_bits<2 * Step>(f, h);
            finish(0, a, b);
            finish(2, c, d);
            finish(4, e, f);
            finish(6, g, h);
        }
    }
}

void any_move(const BitLine* rows, const Sources* moves, std::size_t width, BitLine* columns) {
    // Row by row, which is how they lie in memory.
    for (std::size_t line = 0; line < square_side; ++line) {
        const Sources from = moves[line];
        for (std::size_t square = 0; square < width; ++square) {
            for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                Words any = hn::Zero(tag);
                for (const std::uint32_t row : from)
                    any = hn::Or(any, hn::Load(tag, &rows[row + square].words[lane]));
                hn::Store(any, tag, &columns[square * square_stride + line].words[lane]);
            }
        }
    }
    for (BitLine* first = columns; first != columns + width * square_stride;
         first += square_stride) {
        Square square;
        transpose_half<8>(first, square.data());
        transpose_half<1>(square.data(), square.data());
        for (std::size_t line = 0; line < 64; ++line) {
            for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                const auto load = [&](std::size_t quarter) HWY_ATTR {
                    return hn::Load(tag, &square[quarter * 64 + line].words[lane]);
                };
                hn::StoreInterleaved4(load(0), load(1), load(2), load(3), tag,
                                      first[line * 4 + lane].words.data());
            }
        }
    }
}

void every_move(const BitLine* columns, const Sources* moves, std::size_t width, BitLine* squares) {
    for (BitLine* first = squares; first != squares + width * square_stride;
         first += square_stride) {
        for (std::size_t line = 0; line < 64; ++line) {
            std::array<BitLine, 4> four;
            for (BitLine& column : four) {
                for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                    Words every = hn::Set(tag, ~Word{0});
                    for (const std::uint32_t option : *moves)
                        every = hn::And(every, hn::Load(tag, &columns[option].words[lane]));
                    hn::Store(every, tag, &column.words[lane]);
                }
                ++moves;
            }
            for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                Words a, b, c, d;  // NOLINT(readability-isolate-declaration)
                hn::LoadInterleaved4(tag, four[lane].words.data(), a, b, c, d);
                hn::Store(a, tag, &first[line].words[lane]);
                hn::Store(b, tag, &first[64 + line].words[lane]);
                hn::Store(c, tag, &first[128 + line].words[lane]);
                hn::Store(d, tag, &first[192 + line].words[lane]);
            }
        }
        moves += square_stride - square_side;
        transpose_half<8>(first, first);
        transpose_half<1>(first, first);
    }
}

}  // namespace

SquareKernels make_square_kernels() {
    return {any_move, every_move};
}

}  // namespace racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace racetrack {

HWY_EXPORT(make_square_kernels);

SquareKernels choose_square_kernels() {
    return HWY_DYNAMIC_DISPATCH(make_square_kernels)();
}

}  // namespace racetrack
#endif
