#pragma once

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "solver/track/node_set.hpp"

namespace racetrack {

/// A set of nodes laid out so that any 8×8 window of it is one load.
///
/// The byte of node (x, y) holds the eight nodes from (x, y) rightwards, and the bytes of a column
/// are adjacent. So the eight bytes from a node on are the window whose top left corner it is.
class Windows {
public:
    /// Nodes this far outside the set's room still have a byte, and a window.
    static constexpr int margin = 16;

    explicit Windows(const NodeSet& nodes);

    const Box& extent() const { return extent_; }
    /// `node` lies in `extent`.
    const std::uint8_t* address(Vec node) const {
        return bytes_.get() + offset(node - extent_.min);
    }
    /// What a step adds to an address.
    std::ptrdiff_t offset(Vec step) const { return step.x * column_ + step.y; }

    static Word window(const std::uint8_t* address) {
        static_assert(std::endian::native == std::endian::little);
        Word bits = 0;
        std::memcpy(&bits, address, sizeof bits);
        return bits;
    }
    /// Anywhere.
    Word window_at(Vec corner) const {
        return extent_.contains(corner) ? window(address(corner)) : 0;
    }

private:
    Box extent_;
    std::ptrdiff_t column_;
    std::unique_ptr<std::uint8_t, void (*)(void*)> bytes_;
};

}  // namespace racetrack
