#include "solver/search/sweep/forward_part.hpp"

namespace racetrack::sweep {

ForwardPart::ForwardPart(const Space& space, const MoveMasks& masks, Exchange& exchange,
                         unsigned number, Survey* survey)
    : space_(space),
      exchange_(exchange),
      number_(number),
      survey_(survey),
      sorter_(space, masks),
      buffers_{WorkBuffer(space), WorkBuffer(space)},
      sites_(space),
      index_(space),
      arena_(&space.context.memory()),
      pending_sets_(&space.context.memory()),
      kept_(&space.context.memory()),
      passing_{Arena(&space.context.memory()), Arena(&space.context.memory())},
      traces_(&space.context.memory()),
      layers_(&space.context.memory()),
      waiting_(&space.context.memory()) {}

void ForwardPart::send_root(const State& root) {
    Site& site = sites_.at(space_.tiling.id(tile_of(root.at)), root.stage);
    if (root.wait > 0) return stop(site, bit_in_tile(root.at), root.wait);
    send_state(site, root.velocity, bit_in_tile(root.at));
}

void ForwardPart::send_state(const Site& site, Vec velocity, Word nodes) {
    struct alignas(32) Quad {
        std::array<Word, 4> words;
    };
    Quad* quad = arena_.make<Quad>();
    quad->words[velocity.x & 3] = nodes;
    exchange_.send_whole(number_, {quad->words.data(), bit_in_tile(velocity)}, site.tile,
                         site.stage, space_.blocks.id(tile_of(velocity)));
    states_made_ += std::popcount(nodes);
}

void ForwardPart::stop(Site& site, Word nodes, int depth) {
    Content& content = site.content;
    nodes &= ~content.crashed;
    if (nodes == 0) return;
    content.crashed |= nodes;
    if (survey_ != nullptr) survey_->sites.at(site.tile, site.stage).content.crashed |= nodes;
    if (content.stops == nullptr || content.stops->depth != depth) {
        content.stops = arena_.make(Stop{0, depth, content.stops});
        waiting_.emplace_hint(waiting_.end(), depth, std::pair(&site, content.stops));
    }
    content.stops->nodes |= nodes;
}

void ForwardPart::doubt_move_into(const State& root) {
    const TileId tile = space_.tiling.id(tile_of(root.at - root.velocity));
    sites_.at(tile, root.stage).content.doubted.push_back(root);
}

void ForwardPart::advance(bool keeps_traces) {
    keeps_traces_ = keeps_traces;
    if (!keeps_traces) store().rewind();
    exchange_.read(number_, [&](Message& message) {
        sites_.receive(sites_.at(message.tile, message.stage), message);
    });
    sites_.work_through(
        buffers_, exchange_.shift(), space_.context,
        [&](Site& site, WorkBuffer& buffer) { plan(site, buffer); },
        [&](Site& site, const Plane& plane, const Lookup& lookup) { run(site, plane, lookup); });
    ++depth_;
    for (; !waiting_.empty() && waiting_.begin()->first == depth_;
         waiting_.erase(waiting_.begin())) {
        const auto [site, stop] = waiting_.begin()->second;
        send_state(*site, {}, stop->nodes);
    }

    Trace* layer = std::pmr::polymorphic_allocator<Trace>(&arena_).allocate(traces_.size());
    std::ranges::copy(traces_, layer);
    layers_.emplace_back(layer, traces_.size());
    traces_.clear();
}

bool ForwardPart::made_move(int depth, TileId tile, const State& state) const {
    if (const Site* site = state.velocity == Vec{} ? sites_.find(tile, state.stage) : nullptr) {
        for (const Stop* stop = site->content.stops; stop != nullptr; stop = stop->next) {
            if (stop->depth == depth + 1 + state.wait && (stop->nodes & bit_in_tile(state.at)) != 0)
                return true;
        }
    }
    if (state.wait > 0) return false;
    const BlockId block = space_.blocks.id(tile_of(state.velocity));
    return std::ranges::any_of(std::ranges::equal_range(layers_[depth], tile, {}, &Trace::tile),
                               [&](const Trace& trace) {
                                   return trace.block == block && trace.to == state.stage &&
                                          trace.batch.has(state.velocity, state.at);
                               });
}

void ForwardPart::plan(Site& site, WorkBuffer& buffer) {
    if (space_.worth_expanding) {
        buffer.plane.retain([&](BlockId block) {
            return space_.worth_expanding(space_.tiling.tile(site.tile), space_.block(block),
                                          site.stage, depth_);
        });
        std::uint64_t left = 0;
        buffer.plane.for_each_filled([&](BlockId block, Word words) {
            for_each_bit(words,
                         [&](int index) { left += std::popcount(*buffer.plane.at(block, index)); });
        });
        std::atomic_ref(space_.context.counters.expanded) += left;
    }
    if (survey_ != nullptr) survey_->add_states(site.tile, site.stage, buffer.plane);
    if (space_.context.on_expansion) report_states(site, buffer.plane);
    index_.point_at(site.content.blocks);
    buffer.plane.for_each_near([&](BlockId block, Word wanted) {
        const Untried* untried = index_.find(block);
        if (untried == nullptr) untried = &index_.add(open_block(site, block));
        if ((wanted & untried->pending.live) != 0 || untried->others != nullptr)
            buffer.add(index_.place(block), wanted, untried->pending);
    });
}

void ForwardPart::run(Site& site, const Plane& plane, const Lookup& lookup) {
    Untried& untried = site.content.blocks.entries[lookup.entry];
    if ((lookup.wanted & untried.pending.live) != 0)
        move_on(site, plane, lookup, untried.pending, site.stage);
    for (OtherMoves* moves = untried.others; moves != nullptr; moves = moves->next) {
        if ((lookup.wanted & moves->pending.live) == 0) continue;
        if (moves->to == MoveClass::undecided) {
            referee_moves(site, plane, lookup, moves->pending);
        } else if (moves->to == MoveClass::crashing) {
            const Pending& crashes = moves->pending;
            stop(site,
                 space_.kernels.nodes_near(plane.view(), lookup.block, lookup.wanted & crashes.live,
                                           crashes.words, crashes.first),
                 depth_ + space_.turns_of_a_crash);
        } else {
            move_on(site, plane, lookup, moves->pending, moves->to);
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
    Untried untried{pending_of(block, *classes.front().moves)};
    const auto add = [&](const BitBlock& moves, Stage to) {
        const Pending pending = pending_of(block, moves);
        if (pending.live != 0)
            untried.others = arena_.make(OtherMoves{pending, to, untried.others});
    };
    for (const auto& [moves, to] : classes.subspan(1)) add(*moves, to);
    const Referee& referee = space_.graph.referee();
    const Word road =
        referee.crashes_stop() ? referee.track().road.nodes.word(space_.tiling.tile(site.tile)) : 0;
    if (const Word nodes = road & ~site.content.crashed; nodes != 0)
        add(sorter_.crashes(block, nodes), MoveClass::crashing);
    if (survey_ == nullptr) return untried;

    if (road != 0) survey_->add_crashes(site.tile, block, site.stage, sorter_.crashes(block, road));
    // Like a root, a car that has crashed is at rest without a move that led there.
    const bool is_doubted = (road != 0 && space_.block(block) == Vec{}) ||
                            std::ranges::any_of(site.content.doubted, [&](const State& root) {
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

Pending ForwardPart::pending_of(BlockId block, const BitBlock& bits) {
    const Word live = space_.kernels.occupied(bits);
    if (live == 0) return {block};
    Pending pending = Pending::with_room(block, live, pending_sets_);
    pending.live = live;
    std::copy(&bits.words[pending.first], bits.words.data() + 64 - (std::countl_zero(live) & ~7),
              pending.words);
    return pending;
}

void ForwardPart::move_on(const Site& site, const Plane& plane, const Lookup& lookup,
                          Pending& pending, Stage to) {
    const TakenBatch taken = take(space_, plane, lookup, pending, exchange_.shift(), store());
    if (taken.count == 0) return;
    states_made_ += taken.count;
    exchange_.send_to_corners(number_, taken.batch, taken.corners, site.tile, lookup.block, to);
    if (keeps_traces_) traces_.emplace_back(taken.batch, site.tile, lookup.block, to);
}

/// Files the move under each stage that it leads to.
void ForwardPart::referee_move(Vec from, Vec velocity, Stage stage) {
    const Referee& referee = space_.graph.referee();
    const auto file_under = [&](Stage to) {
        const auto known = std::ranges::find(by_stage_, to, &std::pair<Stage, BitBlock>::first);
        BitBlock& moves =
            (known != by_stage_.end() ? *known : by_stage_.emplace_back(to, BitBlock{})).second;
        moves.words[index_in_tile(velocity)] |= bit_in_tile(from);
    };
    // This is then the last layer, and only a better finish matters.
    if (finish_ && survey_ == nullptr &&
        *finish_ < FinishingMove{!referee.track().road.nodes.contains(from + velocity),
                                 {from + velocity, velocity, finish_->to.stage}})
        return;
    const Verdict verdict = referee.drive(from, velocity, stage);
    const bool crashes = verdict.outcome == Outcome::crash ||
                         (space_.drives_on && verdict.survives() && !verdict.stays_on_road);
    if (crashes && referee.crashes_stop()) file_under(MoveClass::crashing);
    if (!verdict.survives()) return;
    if (verdict.outcome == Outcome::finish) {
        const FinishingMove move{!verdict.stays_on_road, verdict.next};
        finish_ = std::min(move, finish_.value_or(move));
        if (space_.drives_on && verdict.stays_on_road) file_under(verdict.next.stage - 1);
    }
    file_under(verdict.next.stage);
}

void ForwardPart::referee_moves(Site& site, const Plane& plane, const Lookup& lookup,
                                Pending& pending) {
    const BlockId block = lookup.block;
    const Referee& referee = space_.graph.referee();
    const Vec tile = space_.tiling.tile(site.tile);

    // Only the loss of pending bits matters here; the quads are dropped.
    BitBlock before;
    for_each_bit(pending.live, [&](int index) { before.words[index] = pending.word(index); });
    BitBlock dropped;
    const Taken taken =
        space_.kernels.take(plane.view(), block, lookup.wanted & pending.live, pending.words,
                            pending.first, exchange_.shift(), dropped.words.data());
    pending.live &= ~taken.emptied;

    by_stage_.clear();
    for_each_bit(taken.occupied, [&](int index) {
        const Vec velocity = place_in_tile(space_.block(block), index);
        for_each_bit(before.words[index] ^ pending.word(index), [&](int node) {
            referee_move(place_in_tile(tile, node), velocity, site.stage);
        });
    });

    for (auto& [stage, moves] : by_stage_) {
        if (stage == MoveClass::crashing) {
            if (survey_ != nullptr) survey_->add_crashes(site.tile, block, site.stage, moves);
            for (const Word nodes : moves.words)
                stop(site, nodes, depth_ + space_.turns_of_a_crash);
            continue;
        }
        if (survey_ != nullptr) survey_->add_passage(site.tile, block, site.stage, stage, moves);
        if (stage == referee.course().finished()) continue;
        Pending judged{block, 0, moves.words.data(), taken.occupied};
        move_on(site, plane, lookup, judged, stage);
    }
}

}  // namespace racetrack::sweep
