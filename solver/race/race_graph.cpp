#include "solver/race/race_graph.hpp"

#include <algorithm>
#include <numeric>

#include "solver/platform/machine.hpp"

namespace racetrack {
namespace {

constexpr std::size_t states_between_polls = 1 << 14;

}  // namespace

RaceGraph::RaceGraph(const FinishTable& table, SearchContext& context)
    : table_(table),
      tiling_(table.graph().referee().track().road.nodes, &context.memory()),
      places_(&context.memory()),
      first_at_node_(tiling_.size() * 64 + 1, &context.memory()),
      racers_(&context.memory()),
      ids_{HashMap<State, StateId>(&context.memory()), HashMap<State, StateId>(&context.memory()),
           HashMap<State, StateId>(&context.memory())},
      moves_(&context.memory()),
      first_predecessor_(&context.memory()),
      predecessors_(&context.memory()) {
    context.begin("listing the moves");
    number_blockers(context);
    // With room for the first racers: a vector that grows needs its memory three times over.
    moves_.reserve(blockers() + blockers() / 2);
    moves_.resize(blockers());
    const unsigned parts = blockers() > states_between_polls ? context.threads() : 1;
    make_parallel_for(parts)([&](unsigned part) { link_forward(part, parts, context); });
    link_backward(context);
}

RaceGraph::Place RaceGraph::place_of(const State& state) const {
    return {tiling_.id(tile_of(state.at)) * 64 + index_in_tile(state.at),
            Motion(state.velocity, state.wait)};
}

std::optional<StateId> RaceGraph::find_blocker(const State& state) const {
    if (tiling_.id(tile_of(state.at)) == Tiling::none) return std::nullopt;
    const Place wanted = place_of(state);
    const auto last = places_.begin() + first_at(wanted.node + 1);
    const auto found = std::lower_bound(places_.begin() + first_at(wanted.node), last, wanted);
    if (found == last || *found != wanted) return std::nullopt;
    return found - places_.begin();
}

StateId RaceGraph::id(const State& state, int grace) {
    HashMap<State, StateId>& ids = ids_[grace + 1];
    if (const auto known = ids.find(state); known != ids.end()) return known->second;
    const StateId place = find_blocker(state).value();
    const int moves = table_.moves(state);
    if (moves == doomed) return ids[state] = place;
    // In this order, so that a memory limit between the two leaves the numbers in step.
    moves_.resize(blockers() + racers_.size() + 1);
    racers_.push_back({state, place, moves - grace, static_cast<std::int8_t>(grace)});
    return ids[state] = size() - 1;
}

void RaceGraph::expand(StateId from) {
    if (!is_racer(from) || racer(from).is_expanded) return;
    Moves moves{};
    table_.graph().for_each_move(State(racer(from).state), [&](const Verdict& verdict) {
        if (verdict.outcome != Outcome::finish) moves.add_once(id(verdict.next, grace(from)));
    });
    moves_[from] = moves;
    racers_[from - blockers()].is_expanded = true;
}

void RaceGraph::number_blockers(SearchContext& context) {
    std::pmr::vector<FinishTable::Cars> all = table_.at_any_stage(context);
    std::ranges::sort(all, {}, [](const FinishTable::Cars& cars) {
        return std::pair(cars.tile, Motion(cars.velocity, cars.wait));
    });
    std::uint64_t count = 0;
    for (const FinishTable::Cars& cars : all) count += std::popcount(cars.nodes);
    if (count * all_accelerations.size() > ~StateId{0}) throw LimitReached(Limit::memory);
    places_.resize(count + 1);
    first_at_node_.front() = 1;

    const auto for_each_place = [&](auto&& visit) {
        for (std::size_t i = all.size(); i-- > 0;) {
            if (i % states_between_polls == 0) context.poll();
            const Place first =
                place_of({place_in_tile(all[i].tile, 0), all[i].velocity, 0, all[i].wait});
            for_each_bit(all[i].nodes,
                         [&](unsigned node) { visit(Place{first.node + node, first.motion}); });
        }
    };
    for_each_place([&](const Place& place) { ++first_at_node_[place.node]; });
    std::partial_sum(first_at_node_.begin(), first_at_node_.end(), first_at_node_.begin());
    for_each_place([&](const Place& place) { places_[--first_at_node_[place.node]] = place; });
}

/// A move that stays on the road is legal at every stage. If no car ever comes to its end, it
/// finishes for each car that can make it, and those are no blockers. For a blocker, any other
/// move is a crash.
void RaceGraph::link_forward(unsigned part, unsigned parts, SearchContext& context) {
    // The states of a node share most of their moves, so each is judged once.
    struct Judged {
        NodeId from = ~NodeId{0};
        StateId end = nowhere;
    };
    const Box& velocities = table_.graph().velocities();
    std::pmr::vector<Judged> judged(velocities.area(), &context.memory());
    const std::size_t columns = velocities.width();

    const Referee& referee = table_.graph().referee();
    const auto end_of = [&](const State& state, Vec velocity) {
        const StateId end = find_blocker({state.at + velocity, velocity}).value_or(nowhere);
        if (end == nowhere && !referee.crashes_stop()) return nowhere;
        const Verdict verdict = referee.move_by(state, velocity);
        if (verdict.stays_on_road) return end;
        if (verdict.outcome == Outcome::illegal || !referee.crashes_stop()) return nowhere;
        return find_blocker(referee.stopped(state.at, state.stage)).value_or(nowhere);
    };

    const auto first_of = [&](unsigned share) { return 1 + (blockers() - 1) * share / parts; };
    for (StateId from = first_of(part), end = first_of(part + 1); from < end; ++from) {
        if (from % states_between_polls == 0) context.check();
        const Place& place = places_[from];
        const Vec at =
            place_in_tile(tiling_.tile(place.node / 64), static_cast<int>(place.node % 64));
        const State state = place.motion.state(at, Course::first_stage);
        if (state.wait > 0) {
            moves_[from].add(find_blocker(referee.move(state, {}).next).value());
            continue;
        }
        for (const Vec change : referee.accelerations()) {
            const Vec offset = state.velocity + change - velocities.min;
            Judged& move = judged[offset.y * columns + offset.x];
            if (move.from != place.node)
                move = {place.node, end_of(state, state.velocity + change)};
            if (move.end == nowhere) continue;
            referee.crashes_stop() ? moves_[from].add_once(move.end) : moves_[from].add(move.end);
        }
    }
}

void RaceGraph::link_backward(SearchContext& context) {
    const auto for_each_link = [&](auto&& visit) {
        for (StateId from = 0; from < blockers(); ++from) {
            if (from % states_between_polls == 0) context.poll();
            for (const StateId to : successors(from)) visit(from, to);
        }
    };
    std::pmr::vector<std::uint32_t>& first = first_predecessor_;
    first.resize(blockers() + 1);
    for_each_link([&](StateId /*from*/, StateId to) { ++first[to]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    predecessors_.resize(first.back() + 1);
    for_each_link([&](StateId from, StateId to) { predecessors_[--first[to]] = from; });
}

}  // namespace racetrack
