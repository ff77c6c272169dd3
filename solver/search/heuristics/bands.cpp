#include "solver/search/heuristics/bands.hpp"

#include <utility>

#include "solver/search/heuristics/axis_time.hpp"

namespace racetrack {

Bands::Bands(const StateGraph& graph, SearchContext& context)
    : referee_(graph.referee()),
      road_(graph, context),
      velocities_(graph.velocities()),
      blocks_(velocities_),
      arena_(&context.memory()),
      pages_(&context.memory()),
      queue_(&context.memory()) {
    const MoveMasks masks(referee_);
    referee_.track().road.nodes.for_each_tile([&](Vec tile, Word /*nodes*/) {
        context.poll();
        for (BlockId block = 0; block < blocks_.size(); ++block)
            add_moves(masks, tile, blocks_.block(block));
    });
    for (std::size_t done = 1; !queue_.empty(); ++done) {
        if (done % 65536 == 0) context.poll();
        const auto [band, velocity] = queue_.front();
        queue_.pop_front();
        const Entry entry = page(band, tile_of(velocity))[index_in_tile(velocity)];
        for (int origin = entry.first_origin; origin <= entry.last_origin; ++origin) {
            follow_back(origin, velocity, entry.moves + 1);
        }
        if (velocity == Vec{} && referee_.crashes_stop())
            follow_crashes_back(band, entry.moves + 1);
    }
}

Bands::Page& Bands::page(int band, Vec block) {
    const std::uint64_t wanted = key(band, block);
    auto& [known, found] = recent_[(band * 4 + (block.x & 1) * 2 + (block.y & 1)) % recent_.size()];
    if (found == nullptr || known != wanted) {
        Page*& slot = pages_[wanted];
        if (slot == nullptr) slot = arena_.make<Page>();
        known = wanted;
        found = slot;
    }
    return *found;
}

void Bands::add_moves(const MoveMasks& masks, Vec tile, Vec block) {
    BitBlock clear;
    masks.find_clear(tile, block, clear);
    BitBlock finishing{};
    const int finish = referee_.course().finish_index();
    if (masks.may_meet(finish, tile, block)) masks.find_meeting(finish, tile, block, finishing);

    for (int index = 0; index < 64; ++index) {
        const Vec velocity = place_in_tile(block, index);
        for_each_bit(clear.words[index] | finishing.words[index], [&](int node) {
            const Vec from = place_in_tile(tile, node);
            const int origin = road_.steps_to_finish(from);
            if (origin == doomed) return;
            if ((finishing.words[index] >> node & 1) != 0) {
                // The masks do not say whether a wall comes first.
                const bool is_clear = (clear.words[index] >> node & 1) != 0;
                const Stage last = referee_.course().finished() - 1;
                if (is_clear || referee_.drive(from, velocity, last).survives())
                    follow_back(origin, velocity, 1);
            } else if (const int band = road_.steps_to_finish(from + velocity); band != doomed) {
                Entry& entry = page(band, block)[index];
                entry.first_origin = std::min(entry.first_origin, origin);
                entry.last_origin = std::max(entry.last_origin, origin);
            }
        });
    }
}

/// The move from `band` by `velocity` finishes in `moves`, and so does each state that can make it.
void Bands::follow_back(int band, Vec velocity, int moves) {
    if (std::exchange(page(band, tile_of(velocity))[index_in_tile(velocity)].has_left, true))
        return;
    for (const Vec acceleration : referee_.accelerations()) {
        const Vec before = velocity - acceleration;
        if (!velocities_.contains(before)) continue;
        Entry& entry = page(band, tile_of(before))[index_in_tile(before)];
        if (entry.moves != doomed) continue;
        entry.moves = moves;
        queue_.emplace_back(band, before);
    }
}

/// In this game a car may crash at will, and misses no turn for it.
void Bands::follow_crashes_back(int band, int moves) {
    for (BlockId id = 0; id < blocks_.size(); ++id) {
        const auto found = pages_.find(key(band, blocks_.block(id)));
        if (found == pages_.end()) continue;
        for (int index = 0; Entry & entry : *found->second) {
            const Vec velocity = place_in_tile(blocks_.block(id), index++);
            if (entry.moves != doomed) continue;
            entry.moves = moves;
            queue_.emplace_back(band, velocity);
        }
    }
}

int Bands::operator()(const State& state) const {
    const int band = road_.steps_to_finish(state.at);
    if (band == doomed) return doomed;
    const auto moves_at = [&](Vec velocity) {
        const auto found = pages_.find(key(band, tile_of(velocity)));
        return found == pages_.end() ? doomed : (*found->second)[index_in_tile(velocity)].moves;
    };
    int moves = moves_at(state.velocity);
    if (referee_.crashes_stop()) moves = std::min(moves - 1, moves_at({})) + 1;
    return std::max({moves, road_(state), axis_time(referee_, state)});
}

}  // namespace racetrack
