#include "solver/track/node_set.hpp"

namespace racetrack {

NodeSet::NodeSet(Box room)
    : room_(room),
      tiles_(room.empty() ? Box{} : Box{tile_of(room.min), tile_of(room.max)}),
      columns_(tiles_.width()),
      words_(tiles_.area()) {}

std::int64_t NodeSet::size() const {
    std::int64_t count = 0;
    for_each_tile([&](Vec /*tile*/, Word bits) { count += std::popcount(bits); });
    return count;
}

Box NodeSet::bounds() const {
    Box box;
    for_each_tile([&](Vec tile, Word bits) {
        Word rows = bits | bits >> 32;
        rows |= rows >> 16;
        const auto columns = static_cast<std::uint8_t>(rows | rows >> 8);
        box.include(tile * 8 + Vec{std::countr_zero(columns), std::countr_zero(bits) / 8});
        box.include(tile * 8 + Vec{7 - std::countl_zero(columns), 7 - std::countl_zero(bits) / 8});
    });
    return box;
}

}  // namespace racetrack
