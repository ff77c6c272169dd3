#include "solver/graph/state_graph.hpp"

#include <cstdlib>

namespace racetrack {
namespace {

/// To gain speed, by `gain` a move at most, a car covers that many squares in one direction.
int top_speed(int initial, int room, int gain) {
    int speed = initial;
    while ((room -= speed + 1) >= 0) speed += gain;
    return speed;
}

Box find_velocities(const Referee& referee, std::span<const State> roots) {
    Vec initial;
    for (const State& root : roots) {
        initial = {std::max(initial.x, std::abs(root.velocity.x)),
                   std::max(initial.y, std::abs(root.velocity.y))};
    }
    const Box& room = referee.track().road.nodes.room();
    const int cap = referee.rules().max_speed.value_or(std::numeric_limits<int>::max());
    const int gain = referee.rules().steers_by_two ? 2 : 1;
    const auto most = [&](int speed, int length) {
        return std::max(speed, std::min(cap, top_speed(speed, length, gain))) + gain;
    };
    const Vec limit{most(initial.x, room.width()), most(initial.y, room.height())};
    return {-limit, limit};
}

}  // namespace

StateGraph::StateGraph(const Referee& referee)
    : StateGraph(referee, {referee.starts().begin(), referee.starts().end()}) {}

StateGraph::StateGraph(const Referee& referee, std::vector<State> roots)
    : referee_(&referee),
      roots_(std::move(roots)),
      goal_stage_(referee.course().finished()),
      velocities_(find_velocities(referee, roots_)) {}

std::vector<Move> StateGraph::moves_into(const State& state) const {
    std::vector<Move> moves;
    const Vec from = state.at - state.velocity;
    if (!referee_->track().road.nodes.contains(from)) return moves;
    if (referee_->crashes_stop() && state.velocity == Vec{} && !is_goal(state)) {
        if (state == referee_->stopped(from, state.stage)) {
            add_crashes_into(state, moves);
        } else {
            moves.push_back({{from, {}, state.stage, state.wait + 1}, state});
        }
        if (state.wait > 0) return moves;
    }
    for (const Stage stage : referee_->stages_before(from, state.velocity, state.stage)) {
        const bool stays_on_road =
            !is_goal(state) || referee_->drive(from, state.velocity, stage).stays_on_road;
        for (const Vec change : velocity_changes()) {
            const State before{from, state.velocity - change, stage};
            if (velocities_.contains(before.velocity))
                moves.push_back({before, state, stays_on_road});
        }
    }
    return moves;
}

/// Of the many velocities, only those with which a car can have come here.
void StateGraph::add_crashes_into(const State& state, std::vector<Move>& moves) const {
    const auto add_if_it_can_crash = [&](const State& before) {
        bool crashes = false;
        for_each_move(before,
                      [&](const Verdict& move) { crashes |= move.outcome == Outcome::stop; });
        if (crashes) moves.push_back({before, state, false});
    };
    const auto comes_by_road = [&](Vec velocity) {
        return referee_->track().road.nodes.contains(state.at - velocity) &&
               referee_->walls().is_clear(state.at - velocity, velocity);
    };
    for_each_node(velocities_, [&](Vec velocity) {
        if (comes_by_road(velocity)) add_if_it_can_crash({state.at, velocity, state.stage});
    });
    for (const State& root : roots_) {
        if (root.at == state.at && root.stage == state.stage && !comes_by_road(root.velocity))
            add_if_it_can_crash(root);
    }
}

}  // namespace racetrack
