#include "solver/policy/policy.hpp"

#include <algorithm>

#include "solver/policy/mdp.hpp"
#include "solver/policy/road_sweeper.hpp"

namespace racetrack {

using policy::never;
using policy::Worth;

Policy::Policy(const Referee& referee, SearchContext& context, const PolicyOptions& options)
    : problem_(referee, context, options.epsilon, options.more_roots),
      algorithm_(options.algorithm) {
    limit_ = limit_of([&] { solve(); });
    if (limit_ && status_ != Status::unsolvable) status_ = Status::limit;
    if (values_) restart_ = problem_.at_the_starts(*values_);
}

void Policy::solve() {
    const auto keep = [&](auto made) -> auto& {
        auto& kept = *made;
        values_ = std::move(made);
        return kept;
    };
    problem_.prepare();
    status_ = problem_.optimum() == doomed ? Status::unsolvable : Status::solved;
    if (status_ == Status::unsolvable && problem_.roots().size() == referee().starts().size())
        return;
    const bool may_have_dead_ends = counts_moves() && !problem_.has_no_dead_ends();
    if (algorithm_ == Algorithm::tuned && !may_have_dead_ends)
        return iterate(problem_, keep(std::make_unique<policy::RoadSweeper>(problem_)));

    if (algorithm_ == Algorithm::tuned) algorithm_ = Algorithm::value_iteration;
    policy::Mdp& mdp = keep(std::make_unique<policy::Mdp>(problem_));
    if (may_have_dead_ends) mdp.mark_dead_ends();
    const auto is_lost = [&](policy::Mdp::Id start) { return mdp.cost(start) == never; };
    if (std::ranges::any_of(mdp.starts(), is_lost)) status_ = Status::unsolvable;
    if (std::ranges::all_of(mdp.starts(), is_lost)) {
        values_.reset();
        return;
    }
    // From here on, the bounds are on the other starts.
    if (status_ == Status::unsolvable) problem_.brackets.assign(1, {});
    if (algorithm_ == Algorithm::value_iteration) {
        mdp.expand_all();
        problem_.context.counters.setup_seconds = problem_.context.seconds();
        return iterate(problem_, mdp);
    }
    problem_.context.begin("closing the gap");
    (algorithm_ == Algorithm::lrtdp ? policy::run_lrtdp : policy::run_ilao)(problem_, mdp);
}

std::vector<policy::Bracket> Policy::brackets() const {
    if (status_ == Status::unsolvable && counts_moves()) return {{never, never}};
    std::vector<policy::Bracket> all = problem_.brackets;
    for (policy::Bracket& one : all) {
        if (!counts_moves()) one.lower = 1 - std::exchange(one.upper, 1 - one.lower);
    }
    return all;
}

double Policy::value() const {
    const policy::Bracket last = brackets().back();
    if (last.upper == never) return never;
    return std::clamp(values_ ? as_value(restart_.cost) : last.lower, last.lower, last.upper);
}

Worth Policy::worth(const State& state) const {
    const State free{state.at, state.velocity, state.stage};
    Worth worth = values_ ? values_->find(free).value_or(Worth{never, 1}) : Worth{never, 1};
    worth.cost = counts_moves() ? worth.cost + state.wait : std::min(worth.cost, 1.0);
    if (!counts_moves()) worth.risk = worth.cost;
    return worth;
}

Worth Policy::worth(const Verdict& verdict) const {
    if (verdict.outcome == Outcome::finish) return {};
    if (verdict.outcome == Outcome::ok) return worth(verdict.next);
    if (verdict.outcome == Outcome::stop) return {worth(verdict.next).cost, 1};
    return {counts_moves() ? problem_.rules.penalty + restart_.cost : 1, 1};
}

std::optional<Worth> Policy::worth(const State& state, Vec acceleration) const {
    if (state.wait > 0) return acceleration == Vec{} ? std::optional(worth(state)) : std::nullopt;
    if (std::ranges::count(referee().accelerations(), acceleration) == 0 ||
        referee().velocity_fault(state.velocity + acceleration) != Fault::none)
        return std::nullopt;
    Worth sum{problem_.step, 0};
    for (const auto& [velocity, probability] : chances_of(problem_.rules, state, acceleration)) {
        const Worth then = worth(referee().carry(state, velocity));
        sum = {sum.cost + probability * then.cost, sum.risk + probability * then.risk};
    }
    return sum;
}

Vec Policy::best_move(const State& state) const {
    if (const auto proved = values_ ? values_->proved_move(state) : std::nullopt) return *proved;
    // To stand still is never the way to the finish, though rounding can make it look so.
    const auto rank = [&](Vec acceleration) {
        const std::optional<Worth> move = worth(state, acceleration);
        const bool stays = problem_.rules.wind == 0 && state.velocity == Vec{} &&
                           acceleration == Vec{} && move && referee().move(state, {}).next == state;
        return std::tuple(!move, stays, move.value_or(Worth{}).cost,
                          std::abs(acceleration.x) + std::abs(acceleration.y));
    };
    std::array<std::pair<decltype(rank({})), Vec>, all_accelerations.size()> ranked;
    std::ranges::transform(all_accelerations, ranked.begin(),
                           [&](Vec one) { return std::pair(rank(one), one); });
    return std::ranges::min(ranked).second;
}

bool Policy::is_hopeless(const State& state) const {
    return worth(state).cost >= (counts_moves() ? never : 1);
}

void Policy::for_each(const std::function<void(const State&)>& visit) const {
    if (values_) values_->for_each(visit);
}

}  // namespace racetrack
