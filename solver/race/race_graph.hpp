#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "solver/graph/tiling.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack {

using StateId = std::uint32_t;
using NodeId = std::uint32_t;

/// One car's reachable states, numbered, with their moves spelled out in both directions. The
/// states of a node have consecutive numbers. Finishing moves are left out.
class RaceGraph {
public:
    RaceGraph(const FinishTable& table, SearchContext& context);

    std::size_t size() const { return entries_.size(); }
    std::size_t nodes() const { return first_at_node_.size() - 1; }

    /// Throws `std::invalid_argument` if the state is not reachable.
    StateId id(const State& state) const;
    NodeId node(StateId id) const { return entries_[id].node; }
    /// As in `FinishTable`.
    int moves_to_finish(StateId id) const { return entries_[id].moves; }
    /// The states at `node` are those from this to that of `node + 1`.
    StateId first_at(NodeId node) const { return first_at_node_[node]; }

    std::span<const StateId> successors(StateId id) const { return forward_.of(id); }
    std::span<const StateId> predecessors(StateId id) const { return backward_.of(id); }
    /// The states that have a finishing move.
    std::span<const StateId> finishers() const { return finishers_; }

private:
    struct Entry {
        Stage stage;
        std::int16_t vy;
        std::int16_t vx;
        NodeId node;
        int moves;

        auto key() const { return std::tuple(stage, vy, vx); }
    };
    struct Edges {
        explicit Edges(std::pmr::memory_resource* memory) : first(memory), ends(memory) {}
        std::span<const StateId> of(StateId id) const {
            return {ends.data() + first[id], ends.data() + first[id + 1]};
        }

        std::pmr::vector<std::uint32_t> first;
        std::pmr::vector<StateId> ends;
    };

    Entry entry_of(const State& state, int moves) const;
    void number_states(const FinishTable& table, SearchContext& context);
    void link_forward(const StateGraph& graph, SearchContext& context);
    void link_backward(SearchContext& context);

    Tiling tiling_;
    std::pmr::vector<Entry> entries_;
    std::pmr::vector<StateId> first_at_node_;
    std::pmr::vector<StateId> finishers_;
    Edges forward_;
    Edges backward_;
};

}  // namespace racetrack
