#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "solver/search/sweep/kernels.hpp"

namespace racetrack::sweep {

/// One tile's frontier while it is worked on: a word for every velocity. Nearly all are zero, so
/// two sparse sets say which blocks hold bits and which lie next to them.
class Plane {
public:
    /// `blocks` reaches a whole block beyond any velocity that the plane will hold.
    Plane(const VelocityBlocks& blocks, const Kernels& kernels, std::pmr::memory_resource* memory);
    Plane(const Plane&) = delete;
    Plane& operator=(const Plane&) = delete;

    const PlaneView& view() const { return view_; }
    Word* at(BlockId id, int index) const {
        return slots_[id].first + view_.quads[index / 4] + index % 4;
    }

    /// The plane is empty before.
    void gather(const Message* chain, const Shift& shift) { kernels_.gather(chain, shift, view_); }
    void clear() { kernels_.clear(view_); }

    /// Calls `visit(id, words)` for each block that holds bits.
    template <class Visit>
    void for_each_filled(Visit&& visit) const {
        for (const BlockId id : filled()) {
            if (slots_[id].filled != 0) visit(id, slots_[id].filled);
        }
    }

    /// Clears the words that get no bit from `kept(id)`.
    template <class Kept>
    void retain(Kept&& kept) {
        for (const BlockId id : filled()) {
            const Word dropped = slots_[id].filled & ~kept(id);
            for_each_bit(dropped, [&](int index) { *at(id, index) = 0; });
            slots_[id].filled ^= dropped;
        }
    }

    /// Calls `visit(id, words)` for each block with words at or next to one that holds bits.
    template <class Visit>
    void for_each_near(Visit&& visit) {
        for (const auto& [words, id] : find_near()) visit(id, words);
    }

private:
    struct Near {
        Word words;
        BlockId id;
    };
    std::span<const BlockId> filled() const { return {view_.filled, view_.filled_count}; }
    std::span<const Near> find_near();

    Kernels kernels_;
    BlockId columns_;
    std::pmr::vector<BitBlock> words_;  ///< Only for their alignment are these blocks.
    std::pmr::vector<PlaneSlot> slots_;
    std::pmr::vector<BlockId> filled_;
    std::pmr::vector<Word> marks_;  ///< For each block. All zero outside `find_near`.
    std::pmr::vector<Near> near_;
    PlaneView view_;
};

}  // namespace racetrack::sweep
