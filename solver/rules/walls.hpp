// Whether a move touches a wall, on either kind of track.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/rules/block_cache.hpp"
#include "solver/rules/windows.hpp"
#include "solver/track/segment_index.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

/// The wall cells of a grid. Safe to share between threads.
class GridWalls {
public:
    explicit GridWalls(const Track& track);

    const Windows& road() const { return road_; }
    /// Those of all velocities that fit on the grid and that a car can have.
    const Box& blocks() const { return footprints_.blocks(); }

    /// Offsets into `road`. They come in fours, so that loops over them are short.
    using Cells = std::array<std::int32_t, 4>;

    /// The cells that each of a block of 8×8 velocities touches. The landing cell fills up the last
    /// four.
    struct Footprints {
        std::array<std::uint32_t, 65> first{};
        std::vector<Cells> offsets;

        std::span<const Cells> of(int index) const {
            return {offsets.data() + first[index], offsets.data() + first[index + 1]};
        }
    };
    /// `block` holds a velocity that leads from one cell of the grid to another.
    const Footprints& footprints(Vec block) const {
        const Footprints* known = footprints_.find(block);
        return known != nullptr ? *known : trace(block);
    }

    bool is_clear(Vec from, Vec velocity) const {
        if (!grid_->bounds().contains(from + velocity)) return false;
        const std::uint8_t* origin = road_.address(from);
        unsigned all_road = 1;
        for (const Cells& cells : footprints(tile_of(velocity)).of(index_in_tile(velocity))) {
            all_road &=
                (origin[cells[0]] & origin[cells[1]]) & (origin[cells[2]] & origin[cells[3]]);
        }
        return all_road != 0;
    }
    std::optional<Instant> first_contact(Vec from, Vec velocity) const;

private:
    const Footprints& trace(Vec block) const;

    const Grid* grid_;
    Touch touch_;
    Windows road_;
    BlockCache<Footprints> footprints_;
};

class Walls {
public:
    explicit Walls(const Track& track);

    /// `from` is on the road.
    bool is_clear(Vec from, Vec velocity) const {
        return cells_ ? cells_->is_clear(from, velocity) : !first_contact(from, velocity);
    }
    std::optional<Instant> first_contact(Vec from, Vec velocity) const;

    /// Null for an outline.
    const GridWalls* cells() const { return cells_.get(); }
    /// Empty for a grid.
    const SegmentIndex& pieces() const { return pieces_; }

private:
    std::unique_ptr<GridWalls> cells_;
    SegmentIndex pieces_;
};

/// The straight line of a move.
constexpr Segment line_of_move(Vec from, Vec velocity) {
    return {to_point(from), to_point(from + velocity)};
}

}  // namespace racetrack
