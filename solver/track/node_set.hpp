#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "solver/track/geometry.hpp"

namespace racetrack {

/// One bit for each place of an 8×8 square, row by row: bit 8y + x.
using Word = std::uint64_t;

/// The 8×8 square that holds a node (or a velocity). Squares are aligned to multiples of 8.
constexpr Vec tile_of(Vec node) {
    return {node.x >> 3, node.y >> 3};
}
constexpr int index_in_tile(Vec node) {
    return (node.y & 7) * 8 + (node.x & 7);
}
constexpr Word bit_in_tile(Vec node) {
    return Word{1} << index_in_tile(node);
}
constexpr Vec place_in_tile(Vec tile, int index) {
    return {tile.x * 8 + (index & 7), tile.y * 8 + (index >> 3)};
}

/// The first `count` columns of a tile; `count` is 0 to 8.
constexpr Word first_columns(int count) {
    return Word{0x0101010101010101} * ((1U << count) - 1);
}

/// Calls `visit(index)` for each set bit, lowest first.
template <class Visit>
constexpr void for_each_bit(Word bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// A set of nodes within a fixed box, a word a tile.
class NodeSet {
public:
    NodeSet() = default;
    explicit NodeSet(Box room);

    /// The box that the set was made for.
    const Box& room() const { return room_; }
    /// The tiles that cover `room`.
    const Box& tiles() const { return tiles_; }

    /// Zero outside `tiles`.
    Word word(Vec tile) const { return tiles_.contains(tile) ? words_[index_of(tile)] : 0; }
    bool contains(Vec node) const { return (word(tile_of(node)) & bit_in_tile(node)) != 0; }

    /// `node` lies in `room`. True if it is new.
    bool insert(Vec node) {
        Word& bits = words_[index_of(tile_of(node))];
        const bool is_new = (bits & bit_in_tile(node)) == 0;
        bits |= bit_in_tile(node);
        return is_new;
    }

    std::int64_t size() const;
    /// The smallest box around the members.
    Box bounds() const;

    /// Calls `visit(tile, word)` for each tile that has members.
    template <class Visit>
    void for_each_tile(Visit&& visit) const {
        const Word* bits = words_.data();
        for (int y = tiles_.min.y; y <= tiles_.max.y; ++y) {
            for (int x = tiles_.min.x; x <= tiles_.max.x; ++x, ++bits) {
                if (*bits != 0) visit(Vec{x, y}, *bits);
            }
        }
    }

    /// Calls `visit(node)` for each member, tile by tile.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for_each_tile([&](Vec tile, Word bits) {
            for_each_bit(bits, [&](int index) { visit(place_in_tile(tile, index)); });
        });
    }

private:
    std::size_t index_of(Vec tile) const {
        const Vec offset = tile - tiles_.min;
        return static_cast<std::size_t>(offset.y) * columns_ + offset.x;
    }

    Box room_;
    Box tiles_;
    std::size_t columns_ = 0;
    std::vector<Word> words_;
};

}  // namespace racetrack
