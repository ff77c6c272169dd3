#include "solver/policy/problem.hpp"

#include <algorithm>

#include "solver/search/solve.hpp"

namespace racetrack::policy {
namespace {

Track with_chance_as_choice(Track track) {
    Rules& rules = track.rules;
    rules.standstill |= rules.has_chance();
    rules.steers_by_two = rules.wind > 0;
    rules.diagonal_steering |= rules.steers_by_two;
    return track;
}

}  // namespace

Problem::Problem(const Referee& real, SearchContext& search_context, double precision,
                 std::vector<State> more_roots)
    : referee(real),
      context(search_context),
      epsilon(precision),
      brackets{{.upper = counts_moves() ? never : 1}},
      roots_(std::move(more_roots)),
      easier_track_(with_chance_as_choice(real.track())),
      easier_(easier_track_) {
    for (State& root : roots_) root.wait = 0;
    roots_.insert(roots_.begin(), real.starts().begin(), real.starts().end());
}

void Problem::prepare() {
    table_.emplace(StateGraph(easier_, roots_), context);
    context.counters = {.setup_seconds = context.seconds()};
    for (const State& start : referee.starts()) optimum_ = std::min(optimum_, table_->moves(start));
    double sum = 0;
    for (const State& start : referee.starts()) {
        const double least = counts_moves()                   ? fewest_moves(start)
                             : table_->moves(start) == doomed ? 1
                                                              : 0;
        sum += least;
    }
    if (!counts_moves()) step = epsilon / 1000 / (10 + std::min(optimum_, 1000));
    if (sum != never)
        tighten(sum / static_cast<double>(referee.starts().size()), brackets.back().upper);
}

double Problem::fewest_moves(const State& state) const {
    const auto as_cost = [](int moves) { return moves == doomed ? never : moves; };
    const double driving_on = as_cost(table_->moves(state));
    if (rules.crash != Crash::restart) return driving_on;
    return std::min(driving_on, 1 + rules.penalty + as_cost(optimum_));
}

/// A line that can be chosen may also come about. And a car can always drive on until it crashes.
bool Problem::has_no_dead_ends() const {
    if (rules.slip == 1 || rules.wind == 1) return false;
    const Rules& easier = easier_.rules();
    const bool is_table_true = rules.standstill == easier.standstill &&
                               rules.diagonal_steering == easier.diagonal_steering;
    if (rules.crash == Crash::stop) return is_table_true && table_->doomed_states() == 0;
    if (is_table_true) return optimum_ != doomed;
    const Solution without_chance = solve(referee, context);
    context.counters = {.setup_seconds = context.seconds()};
    if (without_chance.limit) throw LimitReached(*without_chance.limit);
    return without_chance.status == Status::solved;
}

Worth Problem::at_the_starts(const Values& values) const {
    Worth sum;
    int count = 0;
    for (const State& start : referee.starts()) {
        const Worth worth = values.find(start).value();
        if (worth.cost == never) continue;
        sum = {sum.cost + worth.cost, sum.risk + worth.risk};
        ++count;
    }
    return count == 0 ? Worth{never, 1} : Worth{sum.cost / count, sum.risk / count};
}

bool Problem::tighten(double lower, double upper) {
    constexpr std::size_t most_kept = 4096;
    const Bracket last = brackets.back();
    upper = std::min(upper, last.upper);
    lower = std::min(std::max(lower, last.lower), upper);
    if (brackets.size() == most_kept)
        std::erase_if(brackets, [index = 0](const Bracket&) mutable { return index++ % 2 == 1; });
    brackets.push_back({lower, upper, context.seconds(), context.counters.expanded});
    if (upper != never) context.counters.gap = upper - lower;
    return upper - lower <= epsilon;
}

}  // namespace racetrack::policy
