// The tablebase: the moves to the finish from every reachable state.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>

#include "solver/graph/state_graph.hpp"
#include "solver/search/context.hpp"

namespace racetrack {

/// Safe to read from many threads. The referee and the context must outlive it.
class FinishTable {
public:
    /// No root leads to the state.
    static constexpr int unreachable = -1;

    /// Whether a car that finishes on the road also reaches the state in which it would be had it
    /// not finished. The table of an easier race needs that, to cover the real one.
    enum class AtFinish { stop, drive_on };

    /// Throws `LimitReached`.
    FinishTable(const StateGraph& graph, SearchContext& context,
                AtFinish at_finish = AtFinish::stop);
    FinishTable(FinishTable&&) noexcept;
    FinishTable& operator=(FinishTable&&) noexcept;
    ~FinishTable();

    const StateGraph& graph() const;

    /// The fewest moves to the finish (0 for a goal), `doomed` or `unreachable`.
    int moves(const State& state) const;

    /// A bit for each velocity of `block` with which some state in `tile` finishes within `moves`.
    Word velocities_within(Vec tile, Vec block, Stage stage, int moves) const;

    std::uint64_t reachable_states() const;
    std::uint64_t doomed_states() const;

    /// Calls `visit(state, moves)` for every reachable state, in no particular order.
    void for_each(const std::function<void(const State&, int)>& visit) const;

    struct Cars {
        Vec tile;
        Vec velocity;
        Word nodes;
        int wait = 0;
    };
    /// Each node and velocity that is reachable at some stage, once and in no particular order.
    std::pmr::vector<Cars> at_any_stage(SearchContext& context) const;

    /// Each tile, once for every stage at which cars come there.
    std::pmr::vector<std::pair<Vec, Stage>> tiles(SearchContext& context) const;
    /// Replaces `cars` by those of one of these that do not wait, each velocity once.
    void list_cars(Vec tile, Stage stage, std::vector<Cars>& cars) const;

    /// A fastest line from `state`, which can finish. It prefers to keep the velocity, and its last
    /// move stays on the road if that of any such line does.
    Path best_line(const State& state) const;
    /// The same from the best of several states.
    Path best_line(std::span<const State> states) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace racetrack
