#include "solver/search/sweep/survey.hpp"

namespace racetrack::sweep {

Survey::Survey(const Space& space)
    : sites(space),
      index(space),
      arena(&space.context.memory()),
      quads(&space.context.memory()),
      rows(&space.context.memory()),
      space_(space) {}

/// A car comes from the road, so a velocity needs a row of road where it starts and where it ends.
/// A root may come from anywhere. Some car has arrived with this block, so some row is possible.
Reached Survey::make_room(TileId tile, BlockId block) {
    const NodeSet& road = space_.graph.referee().track().road.nodes;
    // A bit in the first column for each row of the tile that has road.
    const auto rows_of = [&](Vec place) {
        Word nodes = road.word(place);
        for (const int shift : {4, 2, 1}) nodes |= nodes >> shift;
        return nodes & first_columns(1);
    };
    const Vec end = space_.tiling.tile(tile);
    const Vec start = end - space_.block(block);
    // The moves start in two rows of two tiles. Each row of velocities shifts those by one more.
    const Word level = rows_of(start) | rows_of(start - Vec{1, 0});
    const Word above = rows_of(start - Vec{0, 1}) | rows_of(start - Vec{1, 1});
    Word possible = space_.has_moving_root ? ~Word{0} : 0;
    for (int y = 0; y < 64; y += 8) {
        if (((level << y | above >> 1 >> (63 - y)) & rows_of(end)) != 0) possible |= Word{1} << y;
    }
    const Pending pending = Pending::with_room(block, possible, rows);
    std::fill(pending.words, &pending.word((63 - std::countl_zero(possible)) | 7) + 1, 0);
    return {pending};
}

void Survey::add_states(TileId tile, Stage stage, const Plane& plane) {
    index.point_at(sites.at(tile, stage).content.blocks);
    plane.for_each_filled([&](BlockId block, Word words) {
        Reached* reached = index.find(block);
        Pending& pending =
            (reached != nullptr ? *reached : index.add(make_room(tile, block))).pending;
        pending.live |= words;
        for_each_bit(quads_of(words), [&](int first) {
            const Word* states = plane.at(block, first);
            for (int i = 0; i < 4; ++i) pending.word(first + i) |= states[i];
        });
    });
}

void Survey::add_crashes(TileId tile, BlockId block, Stage stage, const BitBlock& moves) {
    if (space_.kernels.occupied(moves) != 0)
        sites.at(tile, stage).content.crashes.emplace_back(block, arena.make(moves));
}

void Survey::add_passage(TileId tile, BlockId block, Stage from, Stage to, const BitBlock& moves) {
    auto& passages = sites.at(tile, to).content.passages;
    const auto known = std::ranges::find_if(passages, [&](const Passage& passage) {
        return passage.block == block && passage.from == from;
    });
    if (known == passages.end()) {
        passages.push_back({block, from, arena.make(moves)});
        return;
    }
    *known->moves |= moves;
}

}  // namespace racetrack::sweep
