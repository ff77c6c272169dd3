#include "racetrack/search/sweep/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "racetrack/search/sweep/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace racetrack::sweep::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<Word, 4>;
using Words = hn::Vec<Tag>;
constexpr Tag tag;

HWY_INLINE Words load(const BitBlock& block, std::size_t index) {
    return hn::Load(tag, &block.words[index]);
}

/// A bit for each lane that is zero.
HWY_INLINE Word zero_lanes(Words words) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Eq(words, hn::Zero(tag)), bits.data());
    return bits[0];
}

HWY_INLINE bool any(Words words) {
    return !hn::AllTrue(tag, hn::Eq(words, hn::Zero(tag)));
}

HWY_INLINE Words three_across(const Word* middle) {
    return hn::Or3(hn::LoadU(tag, middle - 1), hn::Load(tag, middle), hn::LoadU(tag, middle + 1));
}

template <bool Diagonal>
HWY_INLINE Words neighbours(const Word* middle, std::ptrdiff_t stride) {
    if constexpr (Diagonal) {
        return hn::Or3(three_across(middle - stride), three_across(middle),
                       three_across(middle + stride));
    }
    return hn::Or3(hn::Load(tag, middle - stride), three_across(middle),
                   hn::Load(tag, middle + stride));
}

HWY_INLINE Words rotate(Words words, const Shift& shift, std::size_t index) {
    const Words columns = load(shift.columns, index);
    const Words wrapped = load(shift.wrapped, index);
    const Words across = hn::Or(hn::AndNot(wrapped, words << columns),
                                hn::And(wrapped, words >> hn::Sub(hn::Set(tag, 8), columns)));
    const Words rows = load(shift.rows, index);
    return hn::Or(across << rows,
                  across >> hn::And(hn::Sub(hn::Zero(tag), rows), hn::Set(tag, 63)));
}

template <bool Diagonal>
Taken take(PlaneBlock plane, Word wanted, BitBlock& open, const Shift& shift, Word* quads) {
    Taken taken;
    Words corner_0 = hn::Zero(tag);
    Words corner_1 = corner_0;
    Words corner_2 = corner_0;
    Words corner_3 = corner_0;
    for (Word left = quads_of(wanted); left != 0; left &= left - 1) {
        const int first = std::countr_zero(left);
        Word empty = 0;
        for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
            const std::size_t index = first + lane;
            const Words near = neighbours<Diagonal>(plane.at(first) + lane, plane.stride);
            const Words before = load(open, index);
            const Words after = hn::AndNot(near, before);
            hn::Store(after, tag, &open.words[index]);
            taken.emptied |= zero_lanes(after) << index;

            const Words moved = rotate(hn::And(near, before), shift, index);
            hn::Store(moved, tag, quads + lane);
            empty |= zero_lanes(moved) << lane;
            corner_0 = hn::OrAnd(corner_0, moved, load(shift.corners[0], index));
            corner_1 = hn::OrAnd(corner_1, moved, load(shift.corners[1], index));
            corner_2 = hn::OrAnd(corner_2, moved, load(shift.corners[2], index));
            corner_3 = hn::OrAnd(corner_3, moved, load(shift.corners[3], index));
        }
        for (int lane = 0; lane < 4; ++lane) taken.count += std::popcount(quads[lane]);
        taken.occupied |= (empty ^ 15) << first;
        quads += empty == 15 ? 0 : 4;
    }
    taken.quads = std::popcount(quads_of(taken.occupied));
    taken.corners = int{any(corner_0)} | int{any(corner_1)} << 1 | int{any(corner_2)} << 2 |
                    int{any(corner_3)} << 3;
    return taken;
}

Word gather(Batch batch, const BitBlock& corner, const BitBlock& filter, PlaneBlock plane) {
    Word empty = 0;
    for (Word left = quads_of(batch.occupied); left != 0; left &= left - 1, batch.quads += 4) {
        const int first = std::countr_zero(left);
        for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
            const std::size_t index = first + lane;
            const Words share = hn::And(hn::Load(tag, batch.quads + lane),
                                        hn::And(load(corner, index), load(filter, index)));
            Word* target = plane.at(first) + lane;
            hn::Store(hn::Or(hn::Load(tag, target), share), tag, target);
            empty |= zero_lanes(share) << index;
        }
    }
    return batch.occupied & ~empty;
}

}  // namespace

Kernels make_kernels(bool diagonal_steering) {
    return {gather, diagonal_steering ? take<true> : take<false>};
}

}  // namespace racetrack::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace racetrack::sweep {

HWY_EXPORT(make_kernels);

Kernels choose_kernels(bool diagonal_steering) {
    return HWY_DYNAMIC_DISPATCH(make_kernels)(diagonal_steering);
}

}  // namespace racetrack::sweep
#endif
