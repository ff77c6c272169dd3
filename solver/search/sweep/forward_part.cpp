#include "racetrack/search/sweep/forward_part.hpp"

namespace racetrack::sweep {

ForwardPart::ForwardPart(const Space& space, const MoveMasks& masks, Post& post, unsigned number,
                         Survey* survey)
    : space_(space),
      post_(post),
      number_(number),
      survey_(survey),
      sorter_(space, masks),
      desks_{Desk(space), Desk(space)},
      sites_(space),
      index_(space),
      arena_(&space.context.memory()),
      stocks_(&space.context.memory()),
      kept_(&space.context.memory()),
      passing_{Arena(&space.context.memory()), Arena(&space.context.memory())},
      traces_(&space.context.memory()),
      layers_(&space.context.memory()) {}

void ForwardPart::send_root(const State& root) {
    struct alignas(32) Quad {
        std::array<Word, 4> words;
    };
    Quad* quad = arena_.make<Quad>();
    quad->words[root.velocity.x & 3] = bit_in_tile(root.at);
    post_.send_whole(number_, {quad->words.data(), bit_in_tile(root.velocity)},
                     space_.tiling.id(tile_of(root.at)), root.stage,
                     space_.blocks.id(tile_of(root.velocity)));
    ++states_made_;
}

void ForwardPart::doubt_move_into(const State& root) {
    const TileId tile = space_.tiling.id(tile_of(root.at - root.velocity));
    sites_.at(tile, root.stage).content.doubted.push_back(root);
}

void ForwardPart::advance(bool keeps_traces) {
    keeps_traces_ = keeps_traces;
    if (!keeps_traces) store().rewind();
    post_.read(number_, [&](Delivery& delivery) {
        sites_.receive(sites_.at(delivery.tile, delivery.stage), delivery);
    });
    sites_.work_through(
        desks_, post_.shift(), space_.context, [&](Site& site, Desk& desk) { plan(site, desk); },
        [&](Site& site, const Plane& plane, const Errand& errand) { run(site, plane, errand); });
    ++depth_;

    Trace* layer = std::pmr::polymorphic_allocator<Trace>(&arena_).allocate(traces_.size());
    std::ranges::copy(traces_, layer);
    layers_.emplace_back(layer, traces_.size());
    traces_.clear();
}

bool ForwardPart::made_move(int depth, TileId tile, const State& state) const {
    const BlockId block = space_.blocks.id(tile_of(state.velocity));
    return std::ranges::any_of(std::ranges::equal_range(layers_[depth], tile, {}, &Trace::tile),
                               [&](const Trace& trace) {
                                   return trace.block == block && trace.to == state.stage &&
                                          trace.batch.has(state.velocity, state.at);
                               });
}

void ForwardPart::plan(Site& site, Desk& desk) {
    if (space_.worth_expanding) {
        desk.plane.retain([&](BlockId block) {
            return space_.worth_expanding(space_.tiling.tile(site.tile), space_.block(block),
                                          site.stage, depth_);
        });
    }
    if (survey_ != nullptr) survey_->add_states(site.tile, site.stage, desk.plane);
    if (space_.context.on_expansion) report_states(site, desk.plane);
    index_.point_at(site.content.untried);
    desk.plane.for_each_near([&](BlockId block, Word wanted) {
        const Untried* untried = index_.find(block);
        if (untried == nullptr) untried = &index_.add(open_block(site, block));
        if ((wanted & untried->plain.live) != 0 || untried->at_gates != nullptr)
            desk.add(index_.place(block), block, wanted, untried->plain);
    });
}

void ForwardPart::run(Site& site, const Plane& plane, const Errand& errand) {
    Untried& untried = site.content.untried[errand.entry];
    if ((errand.wanted & untried.plain.live) != 0)
        move_on(site, plane, errand, untried.plain, site.stage);
    for (GateMoves* moves = untried.at_gates; moves != nullptr; moves = moves->next) {
        if ((errand.wanted & moves->stock.live) == 0) continue;
        if (moves->to == MoveClass::undecided) {
            referee_moves(site, plane, errand, moves->stock);
        } else {
            move_on(site, plane, errand, moves->stock, moves->to);
        }
    }
}

void ForwardPart::report_states(const Site& site, const Plane& plane) const {
    plane.for_each_filled([&](BlockId block, Word words) {
        for_each_bit(words, [&](int index) {
            for_each_bit(*plane.at(block, index), [&](int node) {
                space_.context.on_expansion(place_in_tile(space_.tiling.tile(site.tile), node));
            });
        });
    });
}

ForwardPart::Untried ForwardPart::open_block(const Site& site, BlockId block) {
    const auto classes = sorter_.sort(site.tile, block, site.stage);
    Untried untried{block, stock_of(*classes.front().moves)};
    for (const auto& [moves, to] : classes.subspan(1)) {
        const Stock stock = stock_of(*moves);
        if (stock.live != 0) untried.at_gates = arena_.make(GateMoves{stock, to, untried.at_gates});
    }
    if (survey_ == nullptr) return untried;

    const bool is_doubted = std::ranges::any_of(site.content.doubted, [&](const State& root) {
        return tile_of(root.velocity) == space_.block(block);
    });
    if (classes.size() == 1 && !is_doubted) return untried;
    for (const auto& [moves, to] : classes) {
        if (to == site.stage || (to != MoveClass::undecided && moves->occupied() != 0)) {
            survey_->add_passage(site.tile, block, site.stage, to, *moves);
        }
    }
    return untried;
}

Stock ForwardPart::stock_of(const BitBlock& bits) {
    BitBlock* room = stocks_.peek<BitBlock>(1);
    const Word live = space_.kernels.copy(bits, *room);
    if (live == 0) return {};
    stocks_.keep<BitBlock>(1);
    return {room, live};
}

void ForwardPart::move_on(const Site& site, const Plane& plane, const Errand& errand, Stock& stock,
                          Stage to) {
    const Parcel parcel = take(space_, plane, errand, stock, post_.shift(), store());
    if (parcel.count == 0) return;
    states_made_ += parcel.count;
    post_.send_to_corners(number_, parcel.batch, parcel.corners, site.tile, errand.block, to);
    if (keeps_traces_) traces_.emplace_back(parcel.batch, site.tile, errand.block, to);
}

void ForwardPart::referee_moves(const Site& site, const Plane& plane, const Errand& errand,
                                Stock& stock) {
    const BlockId block = errand.block;
    const Referee& referee = space_.graph.referee();
    const Vec tile = space_.tiling.tile(site.tile);

    // Only the stock's loss matters here; the quads are dropped.
    BitBlock before = *stock.bits;
    BitBlock dropped;
    const Taken taken = space_.kernels.take(plane.view(), block, errand.wanted & stock.live,
                                            *stock.bits, post_.shift(), dropped.words.data());
    stock.live &= ~taken.emptied;

    by_stage_.clear();
    const auto moves_to = [&](Stage stage) -> BitBlock& {
        const auto known = std::ranges::find(by_stage_, stage, &std::pair<Stage, BitBlock>::first);
        return (known != by_stage_.end() ? *known : by_stage_.emplace_back(stage, BitBlock{}))
            .second;
    };
    for_each_bit(taken.occupied, [&](int index) {
        const Vec velocity = place_in_tile(space_.block(block), index);
        for_each_bit(before.words[index] ^ stock.bits->words[index], [&](int node) {
            const Verdict verdict = referee.drive(place_in_tile(tile, node), velocity, site.stage);
            if (!verdict.survives()) return;
            if (verdict.outcome == Outcome::finish) {
                const FinishingMove move{!verdict.stays_on_road, verdict.next};
                finish_ = std::min(move, finish_.value_or(move));
                if (space_.drives_on && verdict.stays_on_road)
                    moves_to(verdict.next.stage - 1).words[index] |= Word{1} << node;
            }
            moves_to(verdict.next.stage).words[index] |= Word{1} << node;
        });
    });

    for (auto& [stage, moves] : by_stage_) {
        if (survey_ != nullptr) survey_->add_passage(site.tile, block, site.stage, stage, moves);
        if (stage == referee.course().finished()) continue;
        Stock judged{&moves, taken.occupied};
        move_on(site, plane, errand, judged, stage);
    }
}

}  // namespace racetrack::sweep
