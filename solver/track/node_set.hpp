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
    explicit NodeSet(Box room)
        : room_(room), tiles_(room.empty() ? Box{} : Box{tile_of(room.min), tile_of(room.max)}) {}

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

    /// `node` lies in `room`.
    void erase(Vec node) { words_[index_of(tile_of(node))] &= ~bit_in_tile(node); }
    void flip(Vec node) { words_[index_of(tile_of(node))] ^= bit_in_tile(node); }

    /// Fills by the even-odd rule: keeps or adds each node that has an odd number of members at or
    /// left of it. Each row has an even number in all, so nothing carries over into the next.
    void fill_even_odd() {
        Word inside = 0;
        for (Word& bits : words_) {
            for (const int shift : {1, 2, 4}) bits ^= (bits << shift) & ~first_columns(shift);
            bits ^= inside;
            inside = (bits >> 7 & first_columns(1)) * 0xFF;
        }
    }

    /// Numbers `tiles` in reading order.
    std::size_t index_of(Vec tile) const {
        const Vec offset = tile - tiles_.min;
        return static_cast<std::size_t>(offset.y) * columns_ + offset.x;
    }

    std::int64_t size() const {
        std::int64_t count = 0;
        for_each_tile([&](Vec /*tile*/, Word bits) { count += std::popcount(bits); });
        return count;
    }
    /// The smallest box around the members.
    Box bounds() const {
        Box box;
        for_each_tile([&](Vec tile, Word bits) {
            Word rows = bits | bits >> 32;
            rows |= rows >> 16;
            const auto columns = static_cast<std::uint8_t>(rows | rows >> 8);
            box.include(tile * 8 + Vec{std::countr_zero(columns), std::countr_zero(bits) / 8});
            box.include(tile * 8 +
                        Vec{7 - std::countl_zero(columns), 7 - std::countl_zero(bits) / 8});
        });
        return box;
    }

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
    Box room_;
    Box tiles_;
    std::size_t columns_ = tiles_.width();
    std::vector<Word> words_ = std::vector<Word>(tiles_.area());
};

}  // namespace racetrack
