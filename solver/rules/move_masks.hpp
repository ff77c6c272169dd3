// The referee's questions about walls and gates, asked of 4096 moves at once.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "racetrack/rules/referee.hpp"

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

/// These masks only sort moves into plain ones, hopeless ones and ones near a gate. What a move
/// does at a gate is for `Referee` to say. Safe to share between threads.
class MoveMasks {
public:
    explicit MoveMasks(const Referee& referee);

    /// The moves from the road in `tile`, by the velocities of `block`, that are legal from end to
    /// end. Unless such a move meets a due gate, it is ok and leaves the stage as it is.
    void find_clear(Vec tile, Vec block, BitBlock& clear) const;

    /// Whether `find_meeting` can find anything.
    bool may_meet(int gate, Vec tile, Vec block) const;
    /// The moves from the road that meet `gate` if no wall stops them.
    void find_meeting(int gate, Vec tile, Vec block, BitBlock& meeting) const;

private:
    void clear_of_cells(Vec tile, Vec block, BitBlock& clear) const;
    void clear_of_pieces(Vec tile, Vec block, BitBlock& clear) const;

    const Referee* referee_;
    std::vector<std::optional<Windows>> zones_;  ///< For each gate that is a zone.
};

}  // namespace racetrack
