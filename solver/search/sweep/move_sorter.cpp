#include "racetrack/search/sweep/move_sorter.hpp"

namespace racetrack::sweep {

MoveSorter::MoveSorter(const Space& space, const MoveMasks& masks)
    : space_(space),
      masks_(masks),
      course_(space.graph.referee().course()),
      remembers_(course_.finished() > Course::first_stage + 1),
      arena_(&space.context.memory()),
      known_(&space.context.memory()) {}

const BitBlock* MoveSorter::mask(TileId tile, BlockId block, int gate, BitBlock& scratch) {
    const Vec place = space_.tiling.tile(tile);
    if (gate != walls && !masks_.may_meet(gate, place, space_.block(block))) return nullptr;
    const auto compute = [&] {
        if (gate == walls) {
            masks_.find_clear(place, space_.block(block), scratch);
        } else {
            masks_.find_meeting(gate, place, space_.block(block), scratch);
        }
    };
    if (!remembers_) {
        compute();
        return &scratch;
    }
    const std::uint64_t key =
        (std::uint64_t{tile} * space_.blocks.size() + block) * (course_.gates().size() + 1) +
        (gate + 1);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    compute();
    return known_[key] = scratch.occupied() == 0 ? nullptr : arena_.make(scratch);
}

void MoveSorter::sort(TileId tile, BlockId block, Stage stage, SortedMoves& moves) {
    const BitBlock* clear = mask(tile, block, walls, moves.plain);
    if (clear != &moves.plain) moves.plain = clear != nullptr ? *clear : BitBlock{};

    BitBlock scratch;
    moves.needs_referee = false;
    for (int gate = 0; gate <= course_.finish_index(); ++gate) {
        const BitBlock* due =
            course_.is_due(stage, gate) ? mask(tile, block, gate, scratch) : nullptr;
        if (due == nullptr) continue;
        if (!std::exchange(moves.needs_referee, true)) moves.refereed = {};
        for (int i = 0; i < 64; ++i) moves.refereed.words[i] |= due->words[i];
    }
    if (!moves.needs_referee) return;

    // A move that is not clear has one hope: that the race is over before it hits the wall.
    const BitBlock* finishing = mask(tile, block, course_.finish_index(), scratch);
    for (int i = 0; i < 64; ++i) {
        moves.refereed.words[i] &=
            moves.plain.words[i] | (finishing != nullptr ? finishing->words[i] : 0);
        moves.plain.words[i] &= ~moves.refereed.words[i];
    }
}

}  // namespace racetrack::sweep
