#include "solver/rules/walls.hpp"

#include "solver/rules/touch.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

/// A car may be set down at `limits::speed`, and gain from there.
Box possible_blocks(const Grid& grid) {
    const Vec most{std::min(grid.width(), 2 * limits::speed),
                   std::min(grid.height(), 2 * limits::speed)};
    return Box{tile_of(-most), tile_of(most)}.grown(1);
}

}  // namespace

GridWalls::GridWalls(const Track& track)
    : grid_(track.grid()),
      touch_(track.rules.touch),
      road_(track.road.nodes),
      footprints_(possible_blocks(*grid_)) {}

const GridWalls::Footprints& GridWalls::trace(Vec block) const {
    Footprints traced;
    for (int index = 0; index < 64; ++index) {
        std::size_t count = 0;
        for_each_touched_cell(place_in_tile(block, index), touch_, [&](Vec cell, Instant /*when*/) {
            if (count % 4 == 0) traced.offsets.emplace_back();
            Cells& cells = traced.offsets.back();
            std::fill(cells.begin() + count++ % 4, cells.end(), road_.offset(cell));
            return true;
        });
        traced.first[index + 1] = traced.offsets.size();
    }
    return footprints_.keep(block, std::move(traced));
}

std::optional<Instant> GridWalls::first_contact(Vec from, Vec velocity) const {
    std::optional<Instant> contact;
    for_each_touched_cell(velocity, touch_, [&](Vec cell, Instant when) {
        if (grid_->at(from + cell) == Cell::wall) contact = when;
        return !contact;
    });
    return contact;
}

Walls::Walls(const Track& track) {
    if (const Outline* outline = track.outline()) {
        pieces_ = SegmentIndex(outline->pieces());
    } else {
        cells_ = std::make_unique<GridWalls>(track);
    }
}

std::optional<Instant> Walls::first_contact(Vec from, Vec velocity) const {
    return cells_ ? cells_->first_contact(from, velocity)
                  : pieces_.first_contact(line_of_move(from, velocity));
}

}  // namespace racetrack
