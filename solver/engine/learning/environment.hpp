// Racetrack for reinforcement learning: cars that each drive alone, and what their moves cost.
#pragma once

#include "solver/engine/learning/model.hpp"

namespace racetrack {

/// It steps many cars at once. One whose episode has ended starts again on the next step.
class Environment {
public:
    struct Car {
        /// It never waits: the turns that a crash costs are in `reward`.
        State state;
        double reward = 0;
        std::int64_t steps = 0;
        Outcome outcome = Outcome::ok;
        bool is_terminated = false;
        bool is_truncated = false;
    };

    struct Setup {
        std::size_t cars = 1;
        /// Of a crash that puts the car out, beside its move.
        std::optional<double> crash_cost;
        std::optional<std::int64_t> most_steps;

        void declare(Options& options);
    };

    /// Finding the default cost of a crash takes a search, which may throw `LimitReached`.
    Environment(TrackHandle track, const Setup& setup, const Control& control);

    const TrackHandle& track() const { return track_; }
    std::span<const Car> cars() const { return cars_; }
    double crash_cost() const { return crash_cost_; }

    void reset(std::uint64_t seed);
    /// An action for each car, or it throws `RequestError`. An illegal one wastes the move.
    void step(std::span<const std::int64_t> actions);
    /// Sets a flag for each action of each car: whether it is legal.
    void mark_legal(std::span<std::int8_t> flags) const;

private:
    Car new_car();
    void move(Car& car, Vec acceleration);

    TrackHandle track_;
    std::vector<Car> cars_;
    double crash_cost_;
    std::optional<std::int64_t> most_steps_;
    Dice dice_;
};

/// Knows the best move of every state that an `Environment` can come to.
class Oracle {
public:
    /// Throws `LimitReached`.
    Oracle(TrackHandle track, const Control& control);

    // A car whose episode is over may be off the road, and its next action is ignored. So it has no
    // regret, and coasts.

    /// What each car's action loses against the best: moves or, under `crash: out` with chance,
    /// probability of finishing. Infinite if it is illegal, or gives up a finish that was certain.
    /// Throws `RequestError` unless there is one for each car.
    std::vector<double> regrets(const Environment& environment,
                                std::span<const std::int64_t> actions) const;
    std::vector<std::int64_t> best_actions(const Environment& environment) const;

private:
    /// Of each action.
    std::array<double, action_count> regrets(const State& state) const;
    Action best_action(const State& state) const;
    /// Nothing for an illegal move.
    std::optional<double> cost(const State& state, Vec acceleration) const;

    TrackHandle track_;
    SearchContext context_;
    /// One of these.
    std::optional<FinishTable> table_;
    std::optional<Policy> policy_;
};

}  // namespace racetrack
