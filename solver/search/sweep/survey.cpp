#include "solver/search/sweep/survey.hpp"

namespace racetrack::sweep {

Survey::Survey(const Space& space)
    : sites(space), index(space), arena(&space.context.memory()), quads(&space.context.memory()) {}

void Survey::add_states(TileId tile, Stage stage, const Plane& plane) {
    index.point_at(sites.at(tile, stage).content.reached);
    plane.for_each_filled([&](BlockId block, Word words) {
        Reached* reached = index.find(block);
        if (reached == nullptr) reached = &index.add({block, {arena.make<BitBlock>()}});
        reached->unlabelled.live |= words;
        for_each_bit(quads_of(words), [&](int first) {
            const Word* states = plane.at(block, first);
            for (int i = 0; i < 4; ++i) reached->unlabelled.bits->words[first + i] |= states[i];
        });
    });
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
