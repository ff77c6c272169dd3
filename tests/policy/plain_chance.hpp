// Chance on the naive rules: every state spelled out, and value iteration from zero.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>

#include "tests/support/naive_rules.hpp"

namespace racetrack::testing {

class PlainChance {
public:
    /// It stops listing states past `most_states`.
    PlainChance(const Track& track, std::size_t most_states) : rules_(track.rules), naive_(track) {
        for (const Vec start : track.starts) starts_.push_back(number_of(naive_.start(start)));
        while (actions_.size() < cars_.size() && cars_.size() <= most_states)
            actions_.push_back(actions_of(NaiveCar(cars_[actions_.size()])));
    }

    bool is_whole() const { return actions_.size() == cars_.size(); }

    /// Whether some policy finishes for certain from every start.
    bool always_finishes() const {
        std::vector<bool> allowed(cars_.size(), true);
        for (;;) {
            std::vector<bool> wins(cars_.size());
            const auto leads_on = [&](const Action& action) {
                return std::ranges::all_of(
                           action,
                           [&](const End& end) { return end.next < 0 || allowed[end.next]; }) &&
                       std::ranges::any_of(
                           action, [&](const End& end) { return end.next < 0 || wins[end.next]; });
            };
            for (bool has_grown = true; std::exchange(has_grown, false);) {
                for (std::size_t car = 0; car < cars_.size(); ++car) {
                    if (!wins[car] && std::ranges::any_of(actions_[car], leads_on))
                        has_grown = wins[car] = true;
                }
            }
            if (wins == allowed)
                return std::ranges::all_of(starts_, [&](int start) { return wins[start]; });
            allowed = wins;
        }
    }

    /// Nothing if that many rounds do not settle it.
    std::optional<double> value(int rounds) const {
        const bool is_out = rules_.crash == Crash::out;
        std::vector<double> values(cars_.size());
        for (int round = 0; round < rounds; ++round) {
            double change = 0;
            for (std::size_t car = cars_.size(); car-- > 0;) {
                double best = is_out ? 0 : 1e9;
                for (const Action& action : actions_[car]) {
                    double sum = is_out ? 0 : 1;
                    for (const auto& [next, probability] : action)
                        sum += probability * (next >= 0 ? values[next] : is_out ? 1 : 0);
                    best = is_out ? std::max(best, sum) : std::min(best, sum);
                }
                change = std::max(change, std::abs(best - std::exchange(values[car], best)));
            }
            if (change > 1e-13) continue;
            double sum = 0;
            for (const int start : starts_) sum += values[start];
            return sum / static_cast<double>(starts_.size());
        }
        return std::nullopt;
    }

private:
    /// A negative `next` is the finish. A crash that puts the car out has no end.
    struct End {
        int next;
        double probability;
    };
    using Action = std::vector<End>;

    int number_of(const NaiveCar& car) {
        const auto [entry, is_new] = numbers_.emplace(car, cars_.size());
        if (is_new) cars_.push_back(car);
        return entry->second;
    }

    void add_end(Action& action, const NaiveCar& car, Vec velocity, double probability) {
        if (probability == 0) return;
        const int cap = rules_.max_speed.value_or(1000);
        NaiveCar driven = car;
        driven.velocity = {std::clamp(velocity.x, -cap, cap), std::clamp(velocity.y, -cap, cap)};
        const auto come_to_rest = [&](NaiveCar there, double share) {
            there.velocity = {};
            there.turns_to_miss = rules_.penalty;
            action.push_back({number_of(there), share});
        };
        if (const auto move = naive_.drive(driven)) {
            action.push_back({move->finishes ? -1 : number_of(move->car), probability});
        } else if (rules_.crash == Crash::stop) {
            come_to_rest(car, probability);
        } else if (rules_.crash == Crash::restart) {
            for (const int start : starts_)
                come_to_rest(cars_[start], probability / static_cast<double>(starts_.size()));
        }
    }

    std::vector<Action> actions_of(NaiveCar car) {
        if (car.turns_to_miss > 0) {
            --car.turns_to_miss;
            return {{{number_of(car), 1}}};
        }
        std::vector<Action> actions;
        for (int choice = 0; choice < 9; ++choice) {
            const Vec change{choice % 3 - 1, choice / 3 - 1};
            const Vec chosen = car.velocity + change;
            if ((!rules_.diagonal_steering && change.x * change.y != 0) ||
                (!rules_.standstill && chosen == Vec{}) ||
                king_length(chosen) > rules_.max_speed.value_or(1000))
                continue;
            Action& action = actions.emplace_back();
            add_end(action, car, chosen, 1 - rules_.slip - rules_.wind);
            add_end(action, car, car.velocity, rules_.slip);
            for (const int gust : {0, 1, 2, 3, 5, 6, 7, 8})
                add_end(action, car, chosen + Vec{gust % 3 - 1, gust / 3 - 1}, rules_.wind / 8);
        }
        return actions;
    }

    Rules rules_;
    NaiveRules naive_;
    std::map<NaiveCar, int> numbers_;
    std::vector<NaiveCar> cars_;
    std::vector<int> starts_;
    std::vector<std::vector<Action>> actions_;
};

}  // namespace racetrack::testing
