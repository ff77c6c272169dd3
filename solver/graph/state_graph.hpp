// The graph of position, velocity and gates passed. Searches get their moves here and nowhere else,
// so a rule that changes the moves changes no strategy.
#pragma once

#include <span>
#include <vector>

#include "solver/rules/referee.hpp"

namespace racetrack {

/// A move that the car survives. Several crashes of a state that stop it are equal moves.
struct Move {
    State from;
    State to;
    bool stays_on_road = true;

    friend bool operator==(const Move&, const Move&) = default;
};

/// It has no list of vertices: the referee makes each edge when asked. The ends of finishing moves
/// are its goals, and have no moves of their own.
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

    /// Calls `visit(verdict)` for each legal move of `state`, which is no goal.
    template <class Visit>
    void for_each_move(const State& state, Visit&& visit) const {
        for_each_move(state, visit, [](Vec /*velocity*/) { return true; });
    }

    /// States on one node and stage share the move by each velocity. A search that remembers those
    /// spares the referee with `is_wanted(velocity)`.
    template <class Visit, class IsWanted>
    void for_each_move(const State& state, Visit&& visit, IsWanted&& is_wanted) const {
        if (state.wait > 0) return visit(referee_->move(state, {}));
        for (const Vec change : velocity_changes()) {
            if (const Vec velocity = state.velocity + change; is_wanted(velocity)) {
                for_move_by(state, velocity, visit);
            }
        }
    }

    /// The two halves of that, for a search that remembers many velocities with one word. They are
    /// not for a car that waits.
    std::span<const Vec> velocity_changes() const { return referee_->accelerations(); }
    template <class Visit>
    [[gnu::always_inline]] void for_move_by(const State& state, Vec velocity, Visit&& visit) const {
        const Verdict verdict = referee_->move_by(state, velocity);
        if (verdict.survives()) visit(verdict);
    }

    /// The moves into `state`, from states within `velocities`, reachable or not.
    /// A move over n checkpoints in any order has 2^n stages to come from, so callers must poll.
    std::vector<Move> moves_into(const State& state) const;

private:
    void add_crashes_into(const State& state, std::vector<Move>& moves) const;

    const Referee* referee_;
    std::vector<State> roots_;
    Stage goal_stage_;
    Box velocities_;
};

}  // namespace racetrack
