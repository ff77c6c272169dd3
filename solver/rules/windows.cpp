#include "solver/rules/windows.hpp"

#include <new>

namespace racetrack {

Windows::Windows(const NodeSet& nodes)
    : extent_(nodes.room().grown(margin)),
      // An odd number of cache lines, so that neighbouring columns do not evict each other.
      column_(extent_.height() < 256 ? extent_.height() + 8
                                     : (extent_.height() + 8) / 128 * 128 + 192),
      // calloc leaves the pages far from any member untouched.
      bytes_(static_cast<std::uint8_t*>(std::calloc(extent_.width() * column_ + 1, 1)), std::free) {
    if (!bytes_) throw std::bad_alloc();
    nodes.for_each_tile([&](Vec tile, Word bits) {
        for (int dx = -7; dx <= 7; ++dx) {
            const Word seen =
                dx >= 0 ? bits >> dx & first_columns(8 - dx) : bits << -dx & ~first_columns(-dx);
            if (seen == 0) continue;
            std::uint8_t* target = bytes_.get() + offset(tile * 8 + Vec{dx, 0} - extent_.min);
            const Word merged = window(target) | seen;
            std::memcpy(target, &merged, sizeof merged);
        }
    });
}

}  // namespace racetrack
