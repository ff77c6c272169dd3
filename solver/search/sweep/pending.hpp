// What a sweep has yet to take, block by block.
#pragma once

#include "solver/graph/arena.hpp"
#include "solver/search/sweep/space.hpp"

namespace racetrack::sweep {

/// The bits of one block. Rows of velocities before the first and after the last that can have any
/// are left out: on a narrow road, that is most of them.
struct Pending {
    /// With room, which is not cleared, for the words in `possible`. That is not zero.
    static Pending with_room(BlockId block, Word possible, Arena& arena) {
        const std::uint32_t first = std::countr_zero(possible) & ~7;
        const std::size_t count = 64 - (std::countl_zero(possible) & ~7) - first;
        Word* words = arena.peek<Word>(count);
        arena.keep<Word>(count);
        return {block, first, words};
    }

    Word& word(int index) const { return words[index - first]; }

    BlockId block = 0;
    std::uint32_t first = 0;
    Word* words = nullptr;
    Word live = 0;  ///< A bit for each word that is not zero.
};

/// A site's entries, each with a `pending`. It has few of the many possible blocks, so it keeps a
/// list. The blocks are listed apart, so that a long list is searched without reading its entries.
template <class Entry>
struct BlockList {
    explicit BlockList(std::pmr::memory_resource* memory) : ids(memory), entries(memory) {}

    /// Asks for its memory ahead of its use. GCC would drop a call, as one with no effect.
    [[gnu::always_inline]] void prefetch() const {
        constexpr std::size_t most_entries = 64;
        for (std::size_t i = 0; i < ids.size(); i += 16) __builtin_prefetch(&ids[i]);
        if (entries.size() > most_entries) return;
        for (std::size_t i = 0; i < entries.size(); i += 2) __builtin_prefetch(&entries[i]);
    }

    std::pmr::vector<BlockId> ids;
    std::pmr::vector<Entry> entries;
};

/// Finds the entry for a block, in one list at a time.
template <class Entry>
class BlockIndex {
public:
    explicit BlockIndex(const Space& space)
        : places_(space.blocks.size(), &space.context.memory()) {}

    void point_at(BlockList<Entry>& list) {
        list_ = &list;
        for (std::uint32_t i = 0; const BlockId block : list.ids) places_[block] = i++;
    }
    /// Places left over from other lists fail the second test, so none need be cleared.
    Entry* find(BlockId block) const {
        const std::uint32_t place = places_[block];
        if (place >= list_->ids.size() || list_->ids[place] != block) return nullptr;
        return &list_->entries[place];
    }
    std::uint32_t place(BlockId block) const { return places_[block]; }
    Entry& add(const Entry& entry) {
        if (list_->ids.empty()) {
            list_->ids.reserve(16);
            list_->entries.reserve(16);
        }
        places_[entry.pending.block] = list_->ids.size();
        list_->ids.push_back(entry.pending.block);
        return list_->entries.emplace_back(entry);
    }

private:
    std::pmr::vector<std::uint32_t> places_;
    BlockList<Entry>* list_ = nullptr;
};

}  // namespace racetrack::sweep
