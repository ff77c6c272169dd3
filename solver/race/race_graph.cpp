#include "solver/race/race_graph.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace racetrack {
namespace {

constexpr StateId no_state = ~StateId{0};
constexpr std::size_t states_between_polls = 1 << 14;

}  // namespace

RaceGraph::RaceGraph(const FinishTable& table, SearchContext& context)
    : tiling_(table.graph().referee().track().road.nodes, &context.memory()),
      entries_(&context.memory()),
      first_at_node_(tiling_.size() * 64 + 1, &context.memory()),
      finishers_(&context.memory()),
      forward_(&context.memory()),
      backward_(&context.memory()) {
    if (table.reachable_states() * all_accelerations.size() > no_state)
        throw LimitReached(Limit::memory);
    context.begin("listing the moves");
    number_states(table, context);
    link_forward(table.graph(), context);
    link_backward(context);
}

RaceGraph::Entry RaceGraph::entry_of(const State& state, int moves) const {
    return {state.stage, static_cast<std::int16_t>(state.velocity.y),
            static_cast<std::int16_t>(state.velocity.x),
            tiling_.id(tile_of(state.at)) * 64 + index_in_tile(state.at), moves};
}

StateId RaceGraph::id(const State& state) const {
    const Entry wanted = entry_of(state, 0);
    if (wanted.node < nodes()) {
        const auto last = entries_.begin() + first_at(wanted.node + 1);
        const auto found = std::ranges::lower_bound(entries_.begin() + first_at(wanted.node), last,
                                                    wanted.key(), {}, &Entry::key);
        if (found != last && found->key() == wanted.key()) return found - entries_.begin();
    }
    throw std::invalid_argument("the table does not reach the car at " + to_string(state.at));
}

void RaceGraph::number_states(const FinishTable& table, SearchContext& context) {
    std::size_t seen = 0;
    const auto for_each_entry = [&](auto&& visit) {
        table.for_each([&](const State& state, int moves) {
            if (++seen % states_between_polls == 0) context.poll();
            visit(entry_of(state, moves));
        });
    };
    entries_.resize(table.reachable_states());
    for_each_entry([&](const Entry& entry) { ++first_at_node_[entry.node]; });
    std::partial_sum(first_at_node_.begin(), first_at_node_.end(), first_at_node_.begin());
    for_each_entry([&](const Entry& entry) { entries_[--first_at_node_[entry.node]] = entry; });
    for (NodeId node = 0; node < nodes(); ++node) {
        if (node % 256 == 0) context.poll();
        std::ranges::sort(entries_.begin() + first_at(node), entries_.begin() + first_at(node + 1),
                          {}, &Entry::key);
    }
}

void RaceGraph::link_forward(const StateGraph& graph, SearchContext& context) {
    // Neighbouring states share most of their moves, so each is judged once for a node and stage.
    struct Judged {
        StateId group = no_state;
        StateId end = no_state;
    };
    const Box& velocities = graph.velocities();
    std::pmr::vector<Judged> judged(velocities.area(), &context.memory());
    const std::size_t columns = velocities.width();

    forward_.first.reserve(size() + 1);
    forward_.ends.reserve(size() * graph.velocity_changes().size());
    StateId group = 0;
    for (StateId from = 0; from < size(); ++from) {
        if (from % states_between_polls == 0) context.poll();
        const Entry& entry = entries_[from];
        if (entry.node != entries_[group].node || entry.stage != entries_[group].stage)
            group = from;
        if (entry.moves == 1) finishers_.push_back(from);
        forward_.first.push_back(forward_.ends.size());
        const Vec at =
            place_in_tile(tiling_.tile(entry.node / 64), static_cast<int>(entry.node % 64));
        Judged* move = nullptr;
        const auto is_unjudged = [&](Vec velocity) {
            const Vec offset = velocity - velocities.min;
            move = &judged[offset.y * columns + offset.x];
            if (std::exchange(move->group, group) != group) {
                move->end = no_state;
                return true;
            }
            if (move->end != no_state) forward_.ends.push_back(move->end);
            return false;
        };
        const auto link = [&](const Verdict& verdict) {
            if (verdict.outcome == Outcome::ok)
                forward_.ends.push_back(move->end = id(verdict.next));
        };
        graph.for_each_move({at, {entry.vx, entry.vy}, entry.stage}, link, is_unjudged);
    }
    forward_.first.push_back(forward_.ends.size());
}

void RaceGraph::link_backward(SearchContext& context) {
    backward_.first.assign(size() + 1, 0);
    backward_.ends.resize(forward_.ends.size());
    for (const StateId to : forward_.ends) ++backward_.first[to];
    std::partial_sum(backward_.first.begin(), backward_.first.end(), backward_.first.begin());
    for (StateId from = 0; from < size(); ++from) {
        if (from % states_between_polls == 0) context.poll();
        for (const StateId to : successors(from)) backward_.ends[--backward_.first[to]] = from;
    }
}

}  // namespace racetrack
