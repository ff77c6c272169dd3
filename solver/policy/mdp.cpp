#include "solver/policy/mdp.hpp"

#include <algorithm>

namespace racetrack::policy {

Mdp::Mdp(Problem& problem)
    : problem_(problem),
      outcomes_(chances_of(problem.rules, {}, {}).size()),
      probabilities_{problem.rules.slip + problem.rules.wind / 8,
                     1 - problem.rules.slip - problem.rules.wind} {
    for (const State& start : problem.referee.starts()) {
        starts_.push_back(id_of(start));
        restart_.push_back({starts_.back(), false, true});
    }
    for (const State& root : problem.roots()) id_of(root);
    if (problem.rules.crash == Crash::restart) back_up(crashed);
}

Mdp::Id Mdp::id_of(const State& state) {
    if (const auto known = ids_.find(state); known != ids_.end()) return known->second;
    if (states_.size() == ~Id{0}) throw LimitReached(Limit::memory);
    // In this order, so that a memory limit on the way leaves no state without a cost.
    worths_.resize(states_.size() + 1);
    actions_.resize(states_.size() + 1);
    worths_.back() = problem_.counts_moves() ? Worth{problem_.fewest_moves(state)} : Worth{1, 1};
    states_.push_back(state);
    return ids_[state] = states_.size() - 1;
}

void Mdp::expand(Id id) {
    const Referee& referee = problem_.referee;
    const State state = states_[id];
    boost::container::static_vector<Transition, all_accelerations.size() * all_accelerations.size()>
        all;
    for (const Vec acceleration : referee.accelerations()) {
        if (referee.velocity_fault(state.velocity + acceleration) != Fault::none) continue;
        for (bool is_likely = probabilities_[1] > 0;
             const Chance& chance : chances_of(problem_.rules, state, acceleration)) {
            const auto [outcome, fault, on_road, next] = referee.carry(state, chance.velocity);
            const Id end = outcome == Outcome::finish ? finished
                           : outcome == Outcome::crash
                               ? crashed
                               : id_of({next.at, next.velocity, next.stage});
            all.push_back({end, fault != Fault::none, std::exchange(is_likely, false)});
        }
    }
    Transition* kept = std::pmr::polymorphic_allocator<Transition>(&arena_).allocate(all.size());
    actions_[id] = {kept, std::ranges::copy(all, kept).out};
}

void Mdp::expand_all() {
    problem_.context.begin("listing the moves");
    for (Id id = crashed + 1; id < size(); ++id) {
        if (id % 4096 == 0) problem_.context.poll();
        if (!is_expanded(id)) expand(id);
    }
}

template <class Visit>
void Mdp::for_each_action(Id id, Visit&& visit) const {
    if (id == crashed) return visit(Action(restart_));
    const Action all = actions_[id];
    for (std::size_t first = 0; first < all.size(); first += outcomes_)
        visit(all.subspan(first, outcomes_));
}

/// A state is safe if an action may lead nearer the finish, and cannot lead to a dead end. Each
/// dead end that is found can make more.
void Mdp::mark_dead_ends() {
    expand_all();
    for (bool found_one = true; std::exchange(found_one, false);) {
        std::pmr::vector<bool> is_safe(size(), false, memory_);
        is_safe[finished] = true;
        for (bool has_grown = true; std::exchange(has_grown, false);) {
            for (Id id = size() - 1; id > finished; --id) {
                if (id % 4096 == 1) problem_.context.poll();
                if (is_safe[id] || is_final(id)) continue;
                for_each_action(id, [&](Action action) {
                    if (std::ranges::none_of(
                            action, [&](const Transition& to) { return cost(to.next) == never; }) &&
                        std::ranges::any_of(action,
                                            [&](const Transition& to) { return is_safe[to.next]; }))
                        has_grown = is_safe[id] = true;
                });
            }
        }
        for (Id id = crashed; id < size(); ++id) {
            if (!is_safe[id]) found_one |= std::exchange(worths_[id], {never, 1}).cost != never;
        }
    }
}

std::pair<Mdp::Action, Worth> Mdp::look_ahead(Id id, double step) {
    if (id == crashed) return {restart_, problem_.at_the_starts(*this)};
    if (!is_expanded(id)) expand(id);
    problem_.context.count_expansion(states_[id]);
    return best_action(id, step);
}

std::optional<Vec> Mdp::proved_move(const State& state) const {
    const auto known = ids_.find(state);
    if (known == ids_.end() || !problem_.counts_moves()) return std::nullopt;
    const Action best = best_action(known->second, 1).first;
    const Transition* action = actions_[known->second].data();
    for (const Vec acceleration : problem_.referee.accelerations()) {
        if (best.empty() ||
            problem_.referee.velocity_fault(state.velocity + acceleration) != Fault::none)
            continue;
        if (std::exchange(action, action + outcomes_) == best.data()) return acceleration;
    }
    return std::nullopt;
}

std::pair<Mdp::Action, Worth> Mdp::best_action(Id id, double step) const {
    const double penalty = problem_.counts_moves() ? problem_.rules.penalty : 0;
    Action best;
    Worth worth{problem_.counts_moves() ? never : 1, 0};
    for_each_action(id, [&](Action action) {
        double sum = step;
        for (const auto& [next, crashes, is_likely] : action)
            sum += probabilities_[is_likely ? 1 : 0] * (cost(next) + (crashes ? penalty : 0));
        if (sum >= worth.cost) return;
        best = action;
        worth.cost = sum;
    });
    for (const auto& [next, crashes, is_likely] : best)
        worth.risk += probabilities_[is_likely ? 1 : 0] * (crashes ? 1 : worths_[next].risk);
    return {best, worth};
}

Mdp::Action Mdp::back_up(Id id) {
    const auto [action, worth] = look_ahead(id);
    worths_[id] = worth;
    return action;
}

Mdp::Id Mdp::draw(Id id, Action action, Dice& dice) const {
    if (id == crashed) return action[dice() % action.size()].next;
    double left = fraction_from(dice);
    for (const Transition& to : action) {
        left -= probabilities_[to.is_likely ? 1 : 0];
        if (left < 0) return to.next;
    }
    return action.back().next;
}

/// The upper bound is that of `iterate`, for the one policy.
bool Mdp::certify() {
    if (problem_.rules.crash == Crash::restart) back_up(crashed);
    HashMap<Id, bool> seen(memory_);
    std::pmr::vector<Id> open(starts_.begin(), starts_.end(), memory_);
    Change change;
    while (!open.empty()) {
        const Id id = open.back();
        open.pop_back();
        if (is_final(id) || !seen.try_emplace(id, true).second) continue;
        const auto [action, worth] = look_ahead(id);
        change.add(cost(id), worth.cost);
        for (const Transition& to : action) open.push_back(to.next);
    }
    const double mean = problem_.at_the_starts(*this).cost;
    const double doubt = rounding * change.largest_cost;
    const double rise = change.rise + doubt;
    if (problem_.tighten(mean / (1 + doubt), rise < 1 ? mean / (1 - rise) : never)) return true;
    if (change.rise <= doubt) throw LimitReached(Limit::gave_up);
    return false;
}

/// Value iteration, in place and in the order in which the states were met.
Change Mdp::sweep(double step, bool only_lowers) {
    Change change;
    const auto update = [&](Id id) {
        if (is_final(id)) return;
        const Worth worth = look_ahead(id, step).second;
        if (only_lowers && worth.cost >= cost(id) - rounding) return;
        change.add(cost(id), worth.cost);
        worths_[id] = worth;
    };
    for (Id id = crashed + 1; id < size(); ++id) update(id);
    if (problem_.rules.crash == Crash::restart) update(crashed);
    return change;
}

void Mdp::change_each(const std::function<void(double&)>& visit) {
    for (Id id = crashed + 1; id < size(); ++id) visit(worths_[id].cost);
}

std::optional<Worth> Mdp::find(const State& state) const {
    const auto known = ids_.find(state);
    return known == ids_.end() ? std::nullopt : std::optional(worths_[known->second]);
}

void Mdp::for_each(const std::function<void(const State&)>& visit) const {
    for (Id id = crashed + 1; id < size(); ++id) {
        if (is_expanded(id)) visit(states_[id]);
    }
}

}  // namespace racetrack::policy
