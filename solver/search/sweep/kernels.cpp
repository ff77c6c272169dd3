#include "solver/search/sweep/kernels.hpp"

#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/search/sweep/kernels.cpp"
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

template <int Steering>
HWY_INLINE Words neighbours(const Word* middle, std::ptrdiff_t stride) {
    if constexpr (Steering == 25) {
        Words near = hn::Zero(tag);
        for (std::ptrdiff_t row = -2; row <= 2; ++row) {
            const Word* words = middle + row * stride;
            near = hn::Or(near, hn::Or3(hn::LoadU(tag, words - 2), three_across(words),
                                        hn::LoadU(tag, words + 2)));
        }
        return near;
    }
    if constexpr (Steering == 9) {
        return hn::Or3(three_across(middle - stride), three_across(middle),
                       three_across(middle + stride));
    }
    return hn::Or3(hn::Load(tag, middle - stride), three_across(middle),
                   hn::Load(tag, middle + stride));
}

/// SVE's vectors have no size, and so no operators, and no place in an array or a struct.
HWY_INLINE Words rotate(Words words, const Shift& shift, std::size_t index) {
    const Words kept = hn::Shl(words, load(shift.columns.up, index));
    const Words wrapped = hn::Shr(words, load(shift.columns.down, index));
    const Words across = hn::Xor(kept, hn::And(hn::Xor(kept, wrapped), load(shift.wrapped, index)));
    return hn::Or(hn::Shl(across, load(shift.rows.up, index)),
                  hn::Shr(across, load(shift.rows.down, index)));
}

/// Of each lane.
HWY_INLINE Words bit_counts(Words words) {
#if HWY_TARGET == HWY_SCALAR
    return hn::PopulationCount(words);
#else
    const hn::Repartition<std::uint8_t, Tag> byte_tag;
    return hn::SumsOf8(hn::PopulationCount(hn::BitCast(byte_tag, words)));
#endif
}

/// Calls `visit(first, words)` for each quad with a bit in `occupied`: its first index in the
/// block, and its place in the plane.
template <class Visit>
HWY_INLINE void for_each_quad(const PlaneView& plane, Word* block, Word occupied, Visit visit) {
    for (Word left = quads_of(occupied); left != 0; left &= left - 1) {
        const std::size_t first = std::countr_zero(left);
        visit(first, block + plane.quads[first / 4]);
    }
}

template <int Steering>
Taken take(const PlaneView& plane, BlockId block, Word wanted, Word* open, std::size_t first_open,
           const Shift& shift, Word* quads) {
    const std::ptrdiff_t stride = plane.stride;
    const Word* const first_quad = quads;
    Word emptied = 0;
    Word occupied = 0;
    Words counts = hn::Zero(tag);
    Words corner_0 = hn::Zero(tag);
    Words corner_1 = corner_0;
    Words corner_2 = corner_0;
    Words corner_3 = corner_0;
    for_each_quad(plane, plane.slots[block].first, wanted,
                  [&](std::size_t first, const Word* words) HWY_ATTR {
                      Word empty = 0;
                      for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                          const std::size_t index = first + lane;
                          const Words near = neighbours<Steering>(words + lane, stride);
                          const Words before = hn::Load(tag, &open[index - first_open]);
                          const Words after = hn::AndNot(near, before);
                          hn::Store(after, tag, &open[index - first_open]);
                          emptied |= zero_lanes(after) << index;

                          const Words moved = rotate(hn::And(near, before), shift, index);
                          hn::Store(moved, tag, quads + lane);
                          empty |= zero_lanes(moved) << lane;
                          counts = hn::Add(counts, bit_counts(moved));
                          corner_0 = hn::OrAnd(corner_0, moved, load(shift.corners[0], index));
                          corner_1 = hn::OrAnd(corner_1, moved, load(shift.corners[1], index));
                          corner_2 = hn::OrAnd(corner_2, moved, load(shift.corners[2], index));
                          corner_3 = hn::OrAnd(corner_3, moved, load(shift.corners[3], index));
                      }
                      occupied |= (empty ^ 15) << first;
                      quads += empty == 15 ? 0 : 4;
                  });
    return {occupied, emptied, static_cast<int>(hn::GetLane(hn::SumOfLanes(tag, counts))),
            static_cast<int>(quads - first_quad) / 4,
            int{any(corner_0)} | int{any(corner_1)} << 1 | int{any(corner_2)} << 2 |
                int{any(corner_3)} << 3};
}

template <int Steering>
Word nodes_near(const PlaneView& plane, BlockId block, Word wanted, const Word* open,
                std::size_t first_open) {
    Words nodes = hn::Zero(tag);
    for_each_quad(plane, plane.slots[block].first, wanted,
                  [&](std::size_t first, const Word* words) HWY_ATTR {
                      for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                          nodes = hn::OrAnd(nodes, neighbours<Steering>(words + lane, plane.stride),
                                            hn::Load(tag, &open[first + lane - first_open]));
                      }
                  });
    std::array<Word, 4> lanes{};
    hn::StoreU(nodes, tag, lanes.data());
    return lanes[0] | lanes[1] | lanes[2] | lanes[3];
}

void gather(const Message* chain, const Shift& shift, PlaneView& plane) {
    PlaneSlot* const slots = plane.slots;
    BlockId* const filled = plane.filled;
    std::size_t count = 0;
    for (; chain != nullptr; chain = chain->next) {
        PlaneSlot& slot = slots[chain->block];
        // Without a branch: which blocks are new cannot be predicted.
        filled[count] = chain->block;
        count += static_cast<std::size_t>(slot.filled == 0);
        slot.filled |= chain->batch.occupied;

        const BitBlock& corner = shift.corners[chain->corner];
        const Word* quads = chain->batch.quads;
        for_each_quad(
            plane, slot.first, chain->batch.occupied, [&](std::size_t first, Word* words) HWY_ATTR {
                for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
                    const Words share =
                        hn::And(hn::Load(tag, quads + lane), load(corner, first + lane));
                    hn::Store(hn::Or(hn::Load(tag, words + lane), share), tag, words + lane);
                }
                quads += 4;
            });
    }
    plane.filled_count = count;

    // Some words went to other corners only.
    for (const BlockId block : std::span(filled, count)) {
        Word empty = 0;
        for_each_quad(plane, slots[block].first, slots[block].filled,
                      [&](std::size_t first, const Word* words) HWY_ATTR {
                          for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag))
                              empty |= zero_lanes(hn::Load(tag, words + lane)) << (first + lane);
                      });
        slots[block].filled &= ~empty;
    }
}

void clear(PlaneView& plane) {
    for (const BlockId block : std::span(plane.filled, std::exchange(plane.filled_count, 0))) {
        PlaneSlot& slot = plane.slots[block];
        for_each_quad(plane, slot.first, std::exchange(slot.filled, 0),
                      [](std::size_t /*first*/, Word* words) HWY_ATTR {
                          for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag))
                              hn::Store(hn::Zero(tag), tag, words + lane);
                      });
    }
}

Word occupied(const BitBlock& bits) {
    Word empty = 0;
    for (std::size_t index = 0; index < 64; index += hn::Lanes(tag))
        empty |= zero_lanes(load(bits, index)) << index;
    return ~empty;
}

}  // namespace

Kernels make_kernels(std::size_t accelerations) {
    if (accelerations == 5) return {gather, clear, occupied, take<5>, nodes_near<5>};
    if (accelerations == 9) return {gather, clear, occupied, take<9>, nodes_near<9>};
    return {gather, clear, occupied, take<25>, nodes_near<25>, true};
}

}  // namespace racetrack::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace racetrack::sweep {

HWY_EXPORT(make_kernels);

Kernels choose_kernels(std::size_t accelerations) {
    return HWY_DYNAMIC_DISPATCH(make_kernels)(accelerations);
}

}  // namespace racetrack::sweep
#endif
