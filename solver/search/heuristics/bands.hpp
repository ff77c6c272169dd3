// Distance alone knows nothing of braking for bends. This bound does.
//
// The nodes at one distance from the finish form a band across the road. In an easier game, a car
// has only a band and a velocity, and may make any move that some node of its band allows. Every
// real move is a move of that game, so its exact solution is a lower bound; and it has fewer states
// by about the width of the road.
#pragma once

#include <deque>

#include "solver/graph/arena.hpp"
#include "solver/graph/hash_map.hpp"
#include "solver/rules/move_masks.hpp"
#include "solver/search/heuristics/road_distance.hpp"

namespace racetrack {

/// It measures to the next meeting with the finish; for checkpoints and laps it falls back on
/// the road and the axes.
class Bands {
public:
    Bands(const StateGraph& graph, SearchContext& context);

    int operator()(const State& state) const;

private:
    /// One band with one velocity.
    struct Entry {
        /// The bands that moves into this one come from.
        int first_origin = doomed;
        int last_origin = -1;
        int moves = doomed;
        /// The move from this band by this velocity has been followed back.
        bool has_left = false;
    };
    using Page = std::array<Entry, 64>;

    std::uint64_t key(int band, Vec block) const {
        return static_cast<std::uint64_t>(band) << 32 | blocks_.id(block);
    }
    Page& page(int band, Vec block);
    void add_moves(const MoveMasks& masks, Vec tile, Vec block);
    void follow_back(int band, Vec velocity, int moves);
    void follow_crashes_back(int band, int moves);

    const Referee& referee_;
    RoadDistance road_;
    Box velocities_;
    VelocityBlocks blocks_;
    Arena arena_;
    HashMap<std::uint64_t, Page*> pages_;
    std::array<std::pair<std::uint64_t, Page*>, 256> recent_{};
    std::pmr::deque<std::pair<int, Vec>> queue_;  ///< Bands and velocities.
};

}  // namespace racetrack
