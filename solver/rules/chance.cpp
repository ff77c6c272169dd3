#include "solver/rules/chance.hpp"

#include <algorithm>

#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

Luck roll_target(const Rules& rules, const State& state, Vec acceleration, Dice& dice) {
    double left = fraction_from(dice);
    if (left < 1 - rules.slip - rules.wind) return {};
    const Chances chances = chances_of(rules, state, acceleration);
    auto drawn = chances.begin();
    for (; drawn + 1 != chances.end() && left >= drawn->probability; ++drawn)
        left -= drawn->probability;
    Luck luck;
    if (drawn->velocity != state.velocity + acceleration) luck.target = state.at + drawn->velocity;
    return luck;
}

const State& roll_start(const Referee& referee, Dice& dice) {
    return referee.starts()[dice() % referee.starts().size()];
}

Verdict restarted(const Referee& referee, const Verdict& crash, const State& start) {
    return {Outcome::stop, crash.fault, false, referee.stopped(start.at, start.stage)};
}

}  // namespace

Chances chances_of(const Rules& rules, const State& state, Vec acceleration) {
    const Vec chosen = state.velocity + acceleration;
    if (state.wait > 0) return {{chosen, 1}};
    Chances chances;
    const auto add = [&, cap = rules.max_speed.value_or(2 * limits::speed)](Vec velocity,
                                                                            double probability) {
        if (probability > 0)
            chances.push_back(
                {{std::clamp(velocity.x, -cap, cap), std::clamp(velocity.y, -cap, cap)},
                 probability});
    };
    add(chosen, 1 - rules.slip - rules.wind);
    add(state.velocity, rules.slip);
    for (const Vec gust : all_accelerations) {
        if (gust != Vec{}) add(chosen + gust, rules.wind / 8);
    }
    return chances;
}

Verdict move_with_luck(const Referee& referee, const State& state, Vec acceleration,
                       const Luck& luck) {
    Verdict verdict = referee.move(state, acceleration);
    if (verdict.outcome == Outcome::illegal) return verdict;
    const Verdict impossible{Outcome::illegal, Fault::luck, false, verdict.next};
    if (luck.target) {
        const Vec velocity = *luck.target - state.at;
        if (std::ranges::count(chances_of(referee.rules(), state, acceleration), velocity,
                               &Chance::velocity) == 0)
            return impossible;
        if (state.wait == 0) verdict = referee.carry(state, velocity);
    }
    if (!luck.restart) return verdict;
    const auto start = std::ranges::find(referee.starts(), *luck.restart, &State::at);
    if (verdict.outcome != Outcome::crash || referee.rules().crash != Crash::restart ||
        start == referee.starts().end())
        return impossible;
    return restarted(referee, verdict, *start);
}

Luck roll(const Referee& referee, const State& state, Vec acceleration, Dice& dice) {
    Luck luck = roll_target(referee.rules(), state, acceleration, dice);
    if (referee.rules().crash == Crash::restart &&
        move_with_luck(referee, state, acceleration, luck).outcome == Outcome::crash)
        luck.restart = roll_start(referee, dice).at;
    return luck;
}

Verdict move_with_dice(const Referee& referee, const State& state, Vec acceleration, Dice& dice) {
    const Verdict verdict = move_with_luck(referee, state, acceleration,
                                           roll_target(referee.rules(), state, acceleration, dice));
    if (verdict.outcome != Outcome::crash || referee.rules().crash != Crash::restart)
        return verdict;
    return restarted(referee, verdict, roll_start(referee, dice));
}

}  // namespace racetrack
