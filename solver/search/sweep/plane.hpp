#pragma once

#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "racetrack/graph/tiling.hpp"
#include "racetrack/search/sweep/kernels.hpp"

namespace racetrack::sweep {

/// One tile's frontier while it is worked on: a word for every velocity. Nearly all are zero, so
/// two sparse sets say which blocks hold bits and which lie next to them.
class Plane {
public:
    /// `blocks` reaches a whole block beyond any velocity that the plane will hold.
    Plane(const VelocityBlocks& blocks, const Kernels& kernels, std::pmr::memory_resource* memory);

    PlaneBlock block(BlockId id) const { return {slots_[id].first, stride_}; }

    void gather(BlockId id, Batch batch, const BitBlock& corner, const BitBlock& filter) {
        const Word words = kernels_.gather(batch, corner, filter, block(id));
        mark(filled_, slots_[id].filled, id, words);
    }

    /// Calls `visit(id, words)` for each block that holds bits.
    template <class Visit>
    void for_each_filled(Visit&& visit) const {
        for (const BlockId id : filled_.ids()) visit(id, slots_[id].filled);
    }

    /// Clears the words that get no bit from `kept(id)`.
    template <class Kept>
    void retain(Kept&& kept) {
        for (const BlockId id : filled_.ids()) {
            const Word dropped = slots_[id].filled & ~kept(id);
            for_each_bit(dropped, [&](int index) { *block(id).at(index) = 0; });
            slots_[id].filled ^= dropped;
        }
    }

    /// Calls `visit(id, words)` for each block with words at or next to one that holds bits, and
    /// then clears the plane.
    template <class Visit>
    void consume(Visit&& visit) {
        for (const BlockId id : filled_.ids()) mark_neighbours(id, slots_[id].filled);
        for (const BlockId id : near_.ids()) visit(id, std::exchange(slots_[id].near, 0));
        for (const BlockId id : filled_.ids()) {
            for_each_bit(quads_of(std::exchange(slots_[id].filled, 0)),
                         [&](int index) { std::fill_n(block(id).at(index), 4, 0); });
        }
        filled_.count = near_.count = 0;
    }

private:
    struct Slot {
        Word* first = nullptr;
        Word filled = 0;
        Word near = 0;
    };
    struct List {
        std::pmr::vector<BlockId> storage;
        std::size_t count = 0;

        std::span<const BlockId> ids() const { return {storage.data(), count}; }
    };

    /// Without a branch: which blocks are new cannot be predicted.
    static void mark(List& list, Word& marked, BlockId id, Word words) {
        list.storage[list.count] = id;
        list.count += static_cast<std::size_t>(marked == 0) & static_cast<std::size_t>(words != 0);
        marked |= words;
    }

    void mark_neighbours(BlockId id, Word words) {
        const auto mark_column = [&](BlockId middle, Word row) {
            const auto near = [&](BlockId at, Word bits) {
                mark(near_, slots_[at].near, at, bits);
            };
            near(middle - columns_, row << 56);
            near(middle, row | row << 8 | row >> 8);
            near(middle + columns_, row >> 56);
        };
        const Word left = words & first_columns(1);
        const Word right = words & ~first_columns(7);
        mark_column(id, words | (words ^ left) >> 1 | (words ^ right) << 1);
        mark_column(id - 1, left << 7);
        mark_column(id + 1, right >> 7);
    }

    Kernels kernels_;
    BlockId columns_;
    std::ptrdiff_t stride_;
    std::pmr::vector<BitBlock> words_;  ///< Only for their alignment are these blocks.
    std::pmr::vector<Slot> slots_;
    List filled_;
    List near_;
};

}  // namespace racetrack::sweep
