#include "racetrack/search/sweep/plane.hpp"

namespace racetrack::sweep {

Plane::Plane(const VelocityBlocks& blocks, const Kernels& kernels,
             std::pmr::memory_resource* memory)
    : kernels_(kernels),
      columns_(blocks.columns()),
      // An odd number of cache lines keeps a block's rows in different cache sets.
      stride_((columns_ | 1) * 8),
      // A spare row of blocks above and below, since `take` reads around its block.
      words_((blocks.size() / columns_ + 2) * (columns_ | 1), memory),
      slots_(blocks.size(), memory),
      filled_{std::pmr::vector<BlockId>(blocks.size() + 1, memory)},
      near_{std::pmr::vector<BlockId>(blocks.size() + 1, memory)} {
    auto* words = reinterpret_cast<Word*>(words_.data());
    for (BlockId id = 0; id < slots_.size(); ++id) {
        slots_[id].first = words + (id / columns_ + 1) * 8 * stride_ + id % columns_ * 8;
    }
}

}  // namespace racetrack::sweep
