// Dense numbers for the tiles of the road and for the blocks of velocities.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "solver/track/node_set.hpp"

namespace racetrack {

using TileId = std::uint32_t;

/// Numbers the tiles that hold road.
class Tiling {
public:
    static constexpr TileId none = ~TileId{0};

    Tiling(const NodeSet& road, std::pmr::memory_resource* memory)
        : box_(road.tiles()),
          columns_(box_.width()),
          ids_(box_.area(), none, memory),
          tiles_(memory) {
        road.for_each_tile([&](Vec tile, Word /*bits*/) {
            ids_[index_of(tile)] = tiles_.size();
            tiles_.push_back(tile);
        });
    }

    std::size_t size() const { return tiles_.size(); }
    TileId id(Vec tile) const { return box_.contains(tile) ? ids_[index_of(tile)] : none; }
    Vec tile(TileId id) const { return tiles_[id]; }

private:
    std::size_t index_of(Vec tile) const {
        return static_cast<std::size_t>(tile.y - box_.min.y) * columns_ + (tile.x - box_.min.x);
    }

    Box box_;
    std::size_t columns_;
    std::pmr::vector<TileId> ids_;
    std::pmr::vector<Vec> tiles_;
};

using BlockId = std::uint32_t;

/// Numbers the 8×8 blocks that cover a box of velocities, row by row.
class VelocityBlocks {
public:
    explicit VelocityBlocks(const Box& velocities)
        : box_{tile_of(velocities.min), tile_of(velocities.max)}, columns_(box_.width()) {}

    std::size_t size() const { return box_.area(); }
    int columns() const { return columns_; }
    bool contains(Vec block) const { return box_.contains(block); }
    BlockId id(Vec block) const {
        return (block.y - box_.min.y) * columns_ + (block.x - box_.min.x);
    }
    Vec block(BlockId id) const {
        return box_.min + Vec{static_cast<int>(id) % columns_, static_cast<int>(id) / columns_};
    }

private:
    Box box_;
    int columns_;
};

}  // namespace racetrack
