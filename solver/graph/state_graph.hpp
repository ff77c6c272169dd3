// The graph of position, velocity and gates passed, as an implicit Boost.Graph model.
#pragma once

#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "solver/rules/referee.hpp"

namespace racetrack {

/// A legal move.
struct Move {
    State from;
    State to;
    bool stays_on_road = true;

    friend bool operator==(const Move&, const Move&) = default;
};

/// A bidirectional graph with no list of vertices: the referee makes each edge when asked. The
/// ends of finishing moves are its goals, and have no moves of their own.
class StateGraph {
public:
    /// From the track's starts.
    explicit StateGraph(const Referee& referee);
    /// From any states on the road, within `limits::speed`.
    StateGraph(const Referee& referee, std::vector<State> roots);

    const Referee& referee() const { return *referee_; }
    std::span<const State> roots() const { return roots_; }
    bool is_goal(const State& state) const { return state.stage == goal_stage_; }

    /// Holds the velocity of every move, crashes included, that a reachable state can make.
    const Box& velocities() const { return velocities_; }

    /// The moves into `state`, from states within `velocities`, reachable or not.
    /// A move over n checkpoints in any order has 2^n stages to come from, so callers must poll.
    std::vector<Move> moves_into(const State& state) const;

    class OutIterator
        : public boost::iterator_facade<OutIterator, Move, boost::forward_traversal_tag, Move> {
    public:
        OutIterator() = default;
        OutIterator(const Referee& referee, const State& from)
            : referee_(&referee), untried_(referee.accelerations()), move_{from} {
            increment();
        }

    private:
        friend class boost::iterator_core_access;

        Move dereference() const { return move_; }
        bool equal(const OutIterator& other) const {
            return referee_ == other.referee_ && untried_.size() == other.untried_.size();
        }
        void increment();

        const Referee* referee_ = nullptr;  ///< Null at the end.
        std::span<const Vec> untried_;
        Move move_;
    };

    class InIterator
        : public boost::iterator_facade<InIterator, Move, boost::forward_traversal_tag, Move> {
    public:
        InIterator() = default;
        explicit InIterator(std::vector<Move> moves)
            : left_(moves.size()), moves_(std::make_shared<std::vector<Move>>(std::move(moves))) {}

    private:
        friend class boost::iterator_core_access;

        Move dereference() const { return (*moves_)[left_ - 1]; }
        bool equal(const InIterator& other) const { return left_ == other.left_; }
        void increment() { --left_; }

        std::size_t left_ = 0;
        std::shared_ptr<const std::vector<Move>> moves_;
    };

    // What boost::graph_traits looks for.
    using vertex_descriptor = State;
    using edge_descriptor = Move;
    using out_edge_iterator = OutIterator;
    using in_edge_iterator = InIterator;
    using degree_size_type = std::size_t;
    using directed_category = boost::bidirectional_tag;
    using edge_parallel_category = boost::disallow_parallel_edge_tag;
    using traversal_category = boost::bidirectional_graph_tag;
    static State null_vertex() { return {.stage = ~Stage{0}}; }

private:
    const Referee* referee_;
    std::vector<State> roots_;
    Stage goal_stage_;
    Box velocities_;
};

inline State source(const Move& move, const StateGraph& /*graph*/) {
    return move.from;
}
inline State target(const Move& move, const StateGraph& /*graph*/) {
    return move.to;
}
std::pair<StateGraph::OutIterator, StateGraph::OutIterator> out_edges(const State& state,
                                                                      const StateGraph& graph);
std::pair<StateGraph::InIterator, StateGraph::InIterator> in_edges(const State& state,
                                                                   const StateGraph& graph);
std::size_t out_degree(const State& state, const StateGraph& graph);
std::size_t in_degree(const State& state, const StateGraph& graph);
std::size_t degree(const State& state, const StateGraph& graph);

/// Calls `visit(verdict)` for each legal move of `state`, which is no goal.
template <class Visit>
void for_each_move(const Referee& referee, const State& state, Visit&& visit) {
    for (const Vec acceleration : referee.accelerations()) {
        const Verdict verdict = referee.drive(state.at, state.velocity + acceleration, state.stage);
        if (verdict.survives()) visit(verdict);
    }
}

}  // namespace racetrack
