#include "solver/search/sweep/exchange.hpp"

namespace racetrack::sweep {

Exchange::Exchange(const Space& space, const Shift& shift)
    : space_(space),
      shift_(shift),
      addresses_(&space.context.memory()),
      places_(space.tiling.size(), &space.context.memory()),
      block_steps_(space.blocks.size(), &space.context.memory()) {
    // The first block has the largest components: the velocities lie evenly about zero.
    const Vec margin = Vec{1, 1} - space.block(0);
    const Box road = space.graph.referee().track().road.nodes.tiles();
    const Box map{road.min - margin, road.max + margin};
    const auto step = [&](Vec by) { return by.y * map.width() + by.x; };
    addresses_.assign(map.area(), nowhere);
    for (TileId tile = 0; tile < places_.size(); ++tile) {
        places_[tile] = step(space.tiling.tile(tile) - map.min);
        addresses_[places_[tile]] = tile << 6 | space.part_of(tile);
    }
    for (BlockId block = 0; block < block_steps_.size(); ++block)
        block_steps_[block] = step(space.block(block)) * shift.sign;
    for (int corner = 0; corner < 4; ++corner)
        corner_steps_[corner] = step({corner & 1, corner >> 1}) * shift.sign;
    for (unsigned i = 0; i < space.parts() * space.parts(); ++i) {
        filling_.emplace_back(&space.context.memory());
        full_.emplace_back(&space.context.memory());
    }
}

std::size_t Exchange::swap_queues() {
    filling_.swap(full_);
    for (Queue& box : filling_) box.clear();
    std::size_t count = 0;
    for (Queue& box : full_) count += box.messages().size();
    return count;
}

void Exchange::Queue::grow() {
    const std::size_t size = room_.size();
    room_.reserve(size + size / 2 + 16);
    room_.resize(room_.capacity());
    end_ = room_.data() + size;
}

}  // namespace racetrack::sweep
