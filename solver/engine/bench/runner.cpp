// Measuring each contender on each track, in a child process.
#include "solver/engine/bench/internal.hpp"
#include "solver/platform/machine.hpp"

namespace racetrack::bench {
namespace {

struct Measurement {
    Ending ending = Ending::died;
    std::optional<Limit> limit;
    std::optional<int> moves;
    Stats stats;
    double value = policy::never;
    std::size_t states = 0;
};

Measurement search(const Trial& trial, const Contender& contender, const Comparison& comparison) {
    const TrackHandle open = reopen(trial, comparison);
    const Referee& referee = open->referee;
    const MemoryWatch memory;
    SearchContext context(comparison.limits);
    const Solution solution =
        solve(StateGraph(referee), *contender.strategy, context, contender.options);

    Measurement result{Ending::limit, solution.limit, std::nullopt, solution.stats};
    result.stats.peak_bytes = std::max(result.stats.peak_bytes, memory.peak_bytes());
    if (solution.status == Status::unsolvable) result.ending = Ending::unsolvable;
    if (solution.status == Status::solved) {
        const bool is_legal = referee.is_finishing_line(solution.path);
        result.ending = is_legal ? Ending::solved : Ending::illegal;
        if (is_legal) result.moves = solution.moves();
    }
    return result;
}

/// A packed measurement, and then the brackets.
std::string plan(const Trial& trial, const Contender& contender, const Comparison& comparison) {
    const TrackHandle open = reopen(trial, comparison);
    const MemoryWatch memory;
    const PolicyResult found = Engine().run(
        PolicyRequest{open, {algorithm_of(contender), comparison.request.widest_gap()}},
        {comparison.limits});
    Measurement result{Ending::limit, found.limit, std::nullopt,
                       found.stats,   found.value, found.states};
    result.stats.peak_bytes = std::max(result.stats.peak_bytes, memory.peak_bytes());
    if (!found.limit)
        result.ending = found.status == Status::solved ? Ending::solved : Ending::unsolvable;
    std::string packed = pack(result);
    for (const policy::Bracket& bracket : found.brackets) packed += pack(bracket);
    return packed;
}

/// Repeats until a run has no answer. Nothing after a stop.
std::optional<Row> measure_row(const Trial& trial, const Contender& contender,
                               const Comparison& comparison) {
    if (trial.is_for_policies && is_heuristic_search(algorithm_of(contender)) &&
        !trial.survey.counts_moves) {
        return Row{.contender = &contender,
                   .ending = Ending::skipped,
                   .note = "it finds expected moves, and under crash: out there are none"};
    }
    const auto work = [&] {
        return trial.is_for_policies ? plan(trial, contender, comparison)
                                     : pack(search(trial, contender, comparison));
    };
    Row row{&contender};
    std::vector<double> totals;
    std::vector<double> setups;
    std::vector<double> searches;
    do {
        const Isolated child = isolate(work, patience(trial, comparison.limits), comparison.stop);
        if (child.end == End::stopped) return std::nullopt;
        if (child.end == End::died) return Row{.contender = &contender, .note = child.text};
        if (child.end == End::out_of_memory) return Row{&contender, Ending::limit, Limit::memory};
        if (child.end == End::overdue) {
            return Row{&contender, Ending::limit, Limit::time, std::nullopt, "had to be killed"};
        }
        const auto run = unpack<Measurement>(child.text);
        const Row before = row;
        row = {&contender, run.ending, run.limit, run.moves, "", before.repeats + 1, run.stats};
        row.stats.peak_bytes = std::max(before.stats.peak_bytes, run.stats.peak_bytes);
        row.is_steady = !before.has_answer() || !row.has_answer() ||
                        std::pair(before.ending, before.moves) == std::pair(row.ending, row.moves);
        row.value = run.value;
        row.states = run.states;
        for (std::size_t at = sizeof run; at < child.text.size(); at += sizeof(policy::Bracket))
            row.brackets.push_back(
                unpack<policy::Bracket>(child.text.substr(at, sizeof(policy::Bracket))));
        totals.push_back(run.stats.seconds);
        setups.push_back(run.stats.counters.setup_seconds);
        searches.push_back(totals.back() - setups.back());
    } while (row.repeats < comparison.request.repeats && row.has_answer() && row.is_steady);
    row.total = Timing::of(totals);
    row.setup = Timing::of(setups);
    row.search = Timing::of(searches);
    return row;
}

}  // namespace

double patience(const Trial& trial, const SearchLimits& limits) {
    return 3 * trial.survey.seconds + 1.1 * *limits.seconds + 3;
}

void measure(Comparison& comparison, const OnStep& on_step,
             const std::function<void(const Trial&)>& on_trial) {
    for (int number = 1; Trial & trial : comparison.trials) {
        for (const Contender& contender : comparison.contenders) {
            on_step(fmt::format("track {} of {}: {} on {}", number, comparison.trials.size(),
                                contender.name, printable(trial.file)));
            const std::optional<Row> row = measure_row(trial, contender, comparison);
            if (!row) break;
            if (!row->note.empty()) {
                comparison.engine.tell(
                    {{"run-failed", Severity::warning,
                      printable(fmt::format("{} on {}: {}: {}", contender.name, trial.file,
                                            row->outcome(), row->note))}});
            }
            trial.rows.push_back(*row);
        }
        if (!trial.rows.empty()) on_trial(trial);
        std::ranges::move(trial.faults(), std::back_inserter(comparison.faults));
        if (comparison.stop.stop_requested()) break;
        ++number;
    }
}

}  // namespace racetrack::bench
