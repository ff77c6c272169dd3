#pragma once

#include <array>

#include "solver/track/node_set.hpp"

namespace racetrack {

/// A bit for each of a tile's 8×8 nodes with each of a block's 8×8 velocities: a word a velocity.
struct alignas(64) BitBlock {
    std::array<Word, 64> words;

    /// A bit for each word that is not zero.
    Word occupied() const {
        Word bits = 0;
        for (int i = 0; i < 64; ++i) bits |= static_cast<Word>(words[i] != 0) << i;
        return bits;
    }

    BitBlock& operator|=(const BitBlock& other) {
        for (int i = 0; i < 64; ++i) words[i] |= other.words[i];
        return *this;
    }
    friend BitBlock operator|(const BitBlock& a, const BitBlock& b) { return BitBlock(a) |= b; }
    friend BitBlock operator&(const BitBlock& a, const BitBlock& b) {
        BitBlock both;
        for (int i = 0; i < 64; ++i) both.words[i] = a.words[i] & b.words[i];
        return both;
    }
    BitBlock operator~() const {
        BitBlock rest;
        for (int i = 0; i < 64; ++i) rest.words[i] = ~words[i];
        return rest;
    }
};

}  // namespace racetrack
