#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <vector>

#include "solver/graph/hash_map.hpp"
#include "solver/graph/motion.hpp"
#include "solver/graph/tiling.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack {

using StateId = std::uint32_t;
using NodeId = std::uint32_t;
using StateList = std::pmr::vector<StateId>;

/// One car's states, numbered, with their moves spelled out. Finishing moves are left out.
///
/// The stage decides only whether a move finishes. So for a car that cannot finish in time, a
/// "blocker", node and velocity are all that matter. The blockers come first, in the order of their
/// nodes. "Racers", which have a stage, are far more, and are numbered as they are asked for.
class RaceGraph {
public:
    /// A blocker that no car ever is.
    static constexpr StateId nowhere = 0;

    RaceGraph(const FinishTable& table, SearchContext& context);

    std::size_t size() const { return moves_.size(); }
    std::size_t blockers() const { return places_.size(); }
    bool is_racer(StateId id) const { return id >= blockers(); }

    /// `state` is reachable. A doomed one is a blocker.
    ///
    /// A rival's finish stops the hero if it comes first. Where the round is played out, it may
    /// come one move later than that, or have to come one sooner: its `grace` is 1 or -1. That
    /// passes to its successors, and is taken off its moves to the finish.
    StateId id(const State& state, int grace = 0);
    int grace(StateId id) const { return racer(id).grace; }
    bool can_finish(StateId id) const { return is_racer(id) && racer(id).moves + grace(id) == 1; }
    StateId blocker(StateId id) const { return is_racer(id) ? racer(id).blocker : id; }
    /// What a car is that has only `moves` moves to finish in.
    StateId within(int moves, StateId id) const {
        return moves_to_finish(id) <= moves ? id : blocker(id);
    }
    int moves_to_finish(StateId id) const { return is_racer(id) ? racer(id).moves : doomed; }
    NodeId node(StateId id) const { return places_[blocker(id)].node; }
    /// Sorts blockers before racers, and each by node.
    std::uint64_t rank(StateId id) const {
        return is_racer(id) ? std::uint64_t{blocker(id) + 1} << 32 | id : id;
    }
    /// The blockers at `node` are those from this to that of `node + 1`.
    StateId first_at(NodeId node) const { return first_at_node_[node]; }

    /// Lists the successors of a racer. That may number new ones.
    void expand(StateId from);
    std::span<const StateId> successors(StateId id) const {
        return {moves_[id].ends.data(), moves_[id].count};
    }
    /// The same, and then `nowhere`: a loop of fixed length is quicker.
    const auto& nine_successors(StateId id) const { return moves_[id].ends; }
    /// Of a blocker, among the blockers.
    std::span<const StateId> predecessors(StateId id) const {
        return {&predecessors_[first_predecessor_[id]], &predecessors_[first_predecessor_[id + 1]]};
    }

private:
    struct Place {
        NodeId node;
        Motion motion;

        friend auto operator<=>(const Place&, const Place&) = default;
    };
    struct Racer {
        State state;
        StateId blocker;
        int moves;
        std::int8_t grace;
        bool is_expanded = false;
    };
    struct Moves {
        void add(StateId end) { ends[count++] = end; }
        /// For a crash: all those of a state have one end.
        void add_once(StateId end) {
            if (std::ranges::count(ends, end) == 0) add(end);
        }

        std::array<StateId, all_accelerations.size()> ends;
        std::uint32_t count = 0;
    };

    const Racer& racer(StateId id) const { return racers_[id - blockers()]; }
    Place place_of(const State& state) const;
    std::optional<StateId> find_blocker(const State& state) const;
    void number_blockers(SearchContext& context);
    void link_forward(unsigned part, unsigned parts, SearchContext& context);
    void link_backward(SearchContext& context);

    const FinishTable& table_;
    Tiling tiling_;
    std::pmr::vector<Place> places_;
    StateList first_at_node_;
    std::pmr::vector<Racer> racers_;
    std::array<HashMap<State, StateId>, 3> ids_;  ///< By grace, from -1.
    std::pmr::vector<Moves> moves_;
    std::pmr::vector<std::uint32_t> first_predecessor_;
    StateList predecessors_;
};

}  // namespace racetrack
