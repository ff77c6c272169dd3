#include "solver/search/sweep/move_sorter.hpp"

namespace racetrack::sweep {
namespace {

constexpr BitBlock nothing{};

}  // namespace

MoveSorter::MoveSorter(const Space& space, const MoveMasks& masks)
    : space_(space),
      masks_(masks),
      course_(space.graph.referee().course()),
      remembers_(course_.finished() > Course::first_stage + 1),
      kept_(&space.context.memory()),
      scratch_(&space.context.memory()),
      known_(&space.context.memory()) {}

const BitBlock* MoveSorter::mask(TileId tile, BlockId block, int gate) {
    const Vec place = space_.tiling.tile(tile);
    if (gate != walls && !masks_.may_meet(gate, place, space_.block(block))) return nullptr;
    const auto compute = [&] {
        BitBlock* bits = scratch_.peek<BitBlock>(1);
        scratch_.keep<BitBlock>(1);
        if (gate == walls) {
            masks_.find_clear(place, space_.block(block), *bits);
        } else {
            masks_.find_meeting(gate, place, space_.block(block), *bits);
        }
        return bits;
    };
    if (!remembers_) return compute();
    const std::uint64_t key =
        (std::uint64_t{tile} * space_.blocks.size() + block) * (course_.gates().size() + 1) +
        (gate + 1);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const BitBlock* bits = compute();
    return known_[key] = bits->occupied() == 0 ? nullptr : kept_.make(*bits);
}

std::span<const MoveClass> MoveSorter::sort(TileId tile, BlockId block, Stage stage) {
    scratch_.rewind();
    const BitBlock* clear = mask(tile, block, walls);
    classes_.assign(1, {clear != nullptr ? clear : &nothing, stage});
    met_.clear();
    const auto [first, last] = course_.maybe_due(stage);
    for (int gate = first; gate < last; ++gate) {
        if (!course_.is_due(stage, gate)) continue;
        if (const BitBlock* meeting = mask(tile, block, gate)) met_.emplace_back(gate, meeting);
    }
    if (!met_.empty()) sort_near_gates(tile, block, stage);
    return classes_;
}

const BitBlock& MoveSorter::crashes(BlockId block, Word nodes) {
    BitBlock& rest = *scratch_.make(*classes_.front().moves);
    for (const MoveClass& other : std::span(classes_).subspan(1)) rest |= *other.moves;
    for (Word& moves : rest.words) moves = ~moves & nodes;
    for_each_bit(masks_.forbidden_velocities(space_.block(block)),
                 [&](int index) { rest.words[index] = 0; });
    return rest;
}

/// A clear move that meets one due gate, and no other gate that could count, passes just that gate.
/// The end of the race has rules of its own, and so do several gates in one move.
void MoveSorter::sort_near_gates(TileId tile, BlockId block, Stage stage) {
    const BitBlock& clear = *classes_.front().moves;
    BitBlock due{};
    BitBlock several{};
    for (const auto& [gate, meeting] : met_) {
        several |= due & *meeting;
        due |= *meeting;
    }
    const BitBlock* finishing = mask(tile, block, course_.finish_index());
    const auto note_if_next = [&](Stage after, int gate) {
        if (course_.is_due(stage, gate) || !course_.is_due(after, gate)) return;
        if (const BitBlock* meeting = mask(tile, block, gate)) several |= *meeting;
    };

    // A move that is not clear has one hope: that the race is over before it hits the wall.
    BitBlock undecided = due & (clear | (finishing != nullptr ? *finishing : nothing));
    classes_.front().moves = scratch_.make(clear & ~due);
    for (const auto& [gate, meeting] : met_) {
        const Stage after = course_.after(stage, gate);
        if (after == course_.finished()) continue;
        const auto [first, last] = course_.maybe_due(after);
        for (int next = first; next < last; ++next) note_if_next(after, next);
        const BitBlock* passing = scratch_.make(clear & *meeting & ~several);
        classes_.push_back({passing, after});
        undecided = undecided & ~*passing;
    }
    classes_.push_back({scratch_.make(undecided), MoveClass::undecided});
}

}  // namespace racetrack::sweep
