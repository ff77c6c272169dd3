#include "solver/engine/learning/environment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/rules/chance.hpp"

namespace racetrack {
namespace {

Action action_of(Vec acceleration) {
    return static_cast<Action>(std::ranges::find(all_accelerations, acceleration) -
                               all_accelerations.begin());
}

void require_actions(std::span<const std::int64_t> actions, std::size_t cars) {
    const auto is_action = [](std::int64_t action) { return action >= 0 && action < action_count; };
    if (actions.size() != cars || !std::ranges::all_of(actions, is_action)) {
        throw RequestError(
            fmt::format("expected an action from 0 to 8 for each car, {} in all", cars));
    }
}

/// More than the way to the finish from anywhere, with room for what chance adds.
double default_crash_cost(const Referee& referee, const Control& control) {
    if (referee.rules().crash != Crash::out) return 0;
    SearchContext context = control.context();
    int longest = 1;
    std::uint64_t seen = 0;
    FinishTable(StateGraph(referee), context).for_each([&](const State& /*state*/, int moves) {
        if (++seen % 4096 == 0) context.poll();
        if (moves != doomed) longest = std::max(longest, moves);
    });
    return 10.0 * longest;
}

}  // namespace

void Environment::Setup::declare(Options& options) {
    options.add("num-envs", cars, types::whole(1, 10'000'000), "Cars to step at once");
    options.add("crash-cost", crash_cost, types::between(0, 1e15, "MOVES"),
                "What a crash that puts the car out costs, beside its move");
    options.add("max-episode-steps", most_steps, types::whole(1, 1'000'000'000'000),
                "Cut an episode short after this many steps");
}

Environment::Environment(TrackHandle track, const Setup& setup, const Control& control)
    : track_(std::move(track)),
      cars_(setup.cars, {track_->referee.starts().front()}),
      crash_cost_(setup.crash_cost ? *setup.crash_cost
                                   : default_crash_cost(track_->referee, control)),
      most_steps_(setup.most_steps),
      dice_(setup.cars) {}

Environment::Car Environment::new_car() {
    const auto starts = track_->referee.starts();
    return {starts[dice_() % starts.size()]};
}

void Environment::reset(std::uint64_t seed) {
    dice_.seed(seed);
    for (Car& car : cars_) car = new_car();
}

void Environment::move(Car& car, Vec acceleration) {
    const Referee& referee = track_->referee;
    const Verdict verdict = referee.rules().needs_dice()
                                ? move_with_dice(referee, car.state, acceleration, dice_)
                                : referee.move(car.state, acceleration);
    if (verdict.outcome != Outcome::illegal) car.state = verdict.next;
    const bool is_out = verdict.outcome == Outcome::crash;
    car.outcome = verdict.outcome;
    car.reward = -1 - std::exchange(car.state.wait, 0) - (is_out ? crash_cost_ : 0);
    car.is_terminated = is_out || verdict.outcome == Outcome::finish;
    car.is_truncated = ++car.steps == most_steps_;
}

void Environment::step(std::span<const std::int64_t> actions) {
    require_actions(actions, cars_.size());
    for (std::size_t index = 0; Car & car : cars_) {
        const Vec acceleration = all_accelerations[actions[index++]];
        if (car.is_terminated || car.is_truncated) {
            car = new_car();
        } else {
            move(car, acceleration);
        }
    }
}

void Environment::mark_legal(std::span<std::int8_t> flags) const {
    const Referee& referee = track_->referee;
    std::ranges::fill(flags, 0);
    for (const Vec acceleration : referee.accelerations()) {
        for (std::size_t index = action_of(acceleration); const Car& car : cars_) {
            flags[index] = static_cast<std::int8_t>(
                referee.velocity_fault(car.state.velocity + acceleration) == Fault::none);
            index += action_count;
        }
    }
}

Oracle::Oracle(TrackHandle track, const Control& control)
    : track_(std::move(track)), context_(control.context()) {
    const Referee& referee = track_->referee;
    if (!referee.rules().needs_dice()) {
        table_.emplace(StateGraph(referee), context_);
        return;
    }
    // The bounds are on the starts, and a learner also comes where the best driver seldom does.
    const auto limit = policy_.emplace(referee, context_, PolicyOptions{.epsilon = 1e-7}).limit();
    if (limit) throw LimitReached(*limit);
}

std::optional<double> Oracle::cost(const State& state, Vec acceleration) const {
    if (policy_) {
        const auto worth = policy_->worth(state, acceleration);
        return worth ? std::optional(worth->cost) : std::nullopt;
    }
    const Verdict verdict = track_->referee.move(state, acceleration);
    if (verdict.outcome == Outcome::illegal) return std::nullopt;
    const int moves = verdict.survives() ? table_->moves(verdict.next) : doomed;
    return moves == doomed ? policy::never : 1.0 + moves;
}

std::array<double, action_count> Oracle::regrets(const State& state) const {
    std::array<std::optional<double>, action_count> costs;
    double least = policy::never;
    for (Action action = 0; action < action_count; ++action) {
        costs[action] = cost(state, all_accelerations[action]);
        least = std::min(least, costs[action].value_or(least));
    }
    std::array<double, action_count> losses{};
    std::ranges::transform(costs, losses.begin(), [&](const std::optional<double>& one) {
        if (!one) return policy::never;
        return *one == least ? 0 : *one - least;
    });
    return losses;
}

Action Oracle::best_action(const State& state) const {
    if (policy_) return action_of(policy_->best_move(state));
    const auto losses = regrets(state);
    return static_cast<Action>(std::ranges::min_element(losses) - losses.begin());
}

std::vector<double> Oracle::regrets(const Environment& environment,
                                    std::span<const std::int64_t> actions) const {
    require_actions(actions, environment.cars().size());
    std::vector<double> all(actions.size());
    std::ranges::transform(environment.cars(), actions, all.begin(),
                           [&](const Environment::Car& car, std::int64_t action) {
                               return car.is_terminated ? 0 : regrets(car.state)[action];
                           });
    return all;
}

std::vector<std::int64_t> Oracle::best_actions(const Environment& environment) const {
    std::vector<std::int64_t> all(environment.cars().size());
    std::ranges::transform(environment.cars(), all.begin(), [&](const Environment::Car& car) {
        return car.is_terminated ? action_of({}) : best_action(car.state);
    });
    return all;
}

}  // namespace racetrack
