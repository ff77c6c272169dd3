// The state graph as an implicit, bidirectional Boost.Graph model.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "solver/graph/state_graph.hpp"
#include "solver/graph/state_map.hpp"

namespace racetrack {

/// Holds the moves that are yet to come, so the default is the end.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector to its like allocates nothing.
class MoveIterator
    : public boost::iterator_facade<MoveIterator, Move, boost::forward_traversal_tag, Move> {
public:
    boost::container::small_vector<Move, all_accelerations.size()> moves;

private:
    friend class boost::iterator_core_access;
    Move dereference() const { return moves[next_]; }
    bool equal(const MoveIterator& other) const {
        return moves.size() - next_ == other.moves.size() - other.next_;
    }
    void increment() { ++next_; }

    std::size_t next_ = 0;
};

using MoveRange = std::pair<MoveIterator, MoveIterator>;

/// Boost's A* takes one source, so `null_vertex` is one, with an edge to each root.
inline constexpr State null_vertex{.stage = ~Stage{0}};

inline MoveRange out_edges(const State& state, const StateGraph& graph) {
    MoveRange range;
    auto& moves = range.first.moves;
    if (state == null_vertex) {
        for (const State& root : graph.roots()) moves.push_back({state, root});
    } else if (!graph.is_goal(state)) {
        graph.for_each_move(state, [&](const Verdict& move) {
            moves.push_back({state, move.next, move.stays_on_road});
        });
    }
    return range;
}

inline MoveRange in_edges(const State& state, const StateGraph& graph) {
    MoveRange range;
    std::ranges::copy(graph.moves_into(state), std::back_inserter(range.first.moves));
    return range;
}

inline State source(const Move& move, const StateGraph& /*graph*/) {
    return move.from;
}

inline State target(const Move& move, const StateGraph& /*graph*/) {
    return move.to;
}

inline std::size_t out_degree(const State& state, const StateGraph& graph) {
    return out_edges(state, graph).first.moves.size();
}

inline std::size_t in_degree(const State& state, const StateGraph& graph) {
    return graph.moves_into(state).size();
}

inline std::size_t degree(const State& state, const StateGraph& graph) {
    return in_degree(state, graph) + out_degree(state, graph);
}

/// Boost.Graph's algorithms end early only by an exception.
struct SearchOver : std::exception {};

/// One member of a `StateMap`'s values, as a Boost property map.
template <class Record, class Value>
auto member_map(StateMap<Record>& records, Value Record::* member) {
    return boost::make_function_property_map<State>(
        [&records, member](const State& state) -> Value& { return records[state].*member; });
}

}  // namespace racetrack

template <>
struct boost::graph_traits<racetrack::StateGraph> {
    using vertex_descriptor = racetrack::State;
    using edge_descriptor = racetrack::Move;
    using out_edge_iterator = racetrack::MoveIterator;
    using in_edge_iterator = racetrack::MoveIterator;
    using degree_size_type = std::size_t;
    using directed_category = bidirectional_tag;
    using edge_parallel_category = allow_parallel_edge_tag;
    using traversal_category = bidirectional_graph_tag;

    static racetrack::State null_vertex() { return racetrack::null_vertex; }
};
