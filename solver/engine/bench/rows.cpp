// The runs as CSV, as JSON and as tables to read.
#include "solver/engine/bench/comparison.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

Json record(const Comparison& comparison, const Trial& trial, const Row& row) {
    using racetrack::json_of;
    const auto count = [&](std::uint64_t number) {
        return row.repeats > 0 ? Json(number) : Json();
    };
    const auto time = [&](double seconds) {
        return row.repeats > 0 ? json_of_seconds(seconds) : Json();
    };
    const auto of_policy = [&](const Json& cell) {
        return row.brackets.empty() || cell == policy::never ? Json() : cell;
    };
    const policy::Bracket bounds = row.brackets.empty() ? policy::Bracket{} : row.brackets.back();
    const Conditions conditions = comparison.conditions_of(row);
    return {{"track", trial.file},
            {"strategy", row.contender->name},
            {"status", to_string(row.ending)},
            {"limit", or_null(row.limit ? to_string(*row.limit) : "")},
            {"moves", json_of(row.moves)},
            {"optimum", json_of_moves(trial.optimum())},
            {"gap", json_of(trial.gap(row))},
            {"expanded", count(row.stats.counters.expanded)},
            {"generated", count(row.stats.counters.generated)},
            {"seconds", time(row.total.median)},
            {"seconds_spread", time(row.total.spread)},
            {"setup_seconds", time(row.setup.median)},
            {"setup_seconds_spread", time(row.setup.spread)},
            {"search_seconds", time(row.search.median)},
            {"search_seconds_spread", time(row.search.spread)},
            {"peak_bytes", count(row.stats.peak_bytes)},
            {"repeats", row.repeats},
            {"exact", row.contender->strategy->is_exact},
            {"ran", or_null(row.stats.strategy)},
            {"heuristic", or_null(row.stats.heuristic)},
            {"tuning", or_null(row.contender->tuning())},
            {"nodes", trial.survey.nodes},
            {"cell_size", json_of(trial.survey.cell_size)},
            {"rules", trial.rules},
            {"threads", conditions.limits.threads},
            {"time_limit", json_of(conditions.limits.seconds)},
            {"memory_limit", json_of(conditions.limits.memory_bytes)},
            {"host", or_null(conditions.host)},
            {"note", or_null(row.note)},
            {"value", of_policy(row.value)},
            {"lower", of_policy(bounds.lower)},
            {"upper", of_policy(bounds.upper)},
            {"backups", of_policy(row.stats.counters.expanded)},
            {"states", of_policy(row.states)},
            {"epsilon", trial.is_for_policies ? Json(conditions.epsilon) : Json()}};
}

Json runs_of(const Comparison& comparison) {
    Json runs = Json::array();
    for (const Trial& trial : comparison.trials) {
        for (const Row& row : trial.rows) runs.push_back(record(comparison, trial, row));
    }
    return runs;
}

std::string with_spread(const Timing& timing, int repeats) {
    if (timing.median < 5e-6) return "-";  // It would be shown as 0.00 ms.
    if (repeats < 2) return readable_time(timing.median);
    return fmt::format("{} ~{:.0f}%", readable_time(timing.median),
                       100 * timing.spread / timing.median);
}

/// What a run found, and the work that it took: four cells.
std::vector<std::string> findings_of(const Trial& trial, const Row& row) {
    const auto count = [](std::uint64_t number) { return grouped(std::to_string(number)); };
    const Counters& counters = row.stats.counters;
    if (!row.brackets.empty()) {
        const auto bound = [](double value) {
            return value == policy::never ? "-" : fmt::format("{:.6f}", value);
        };
        const policy::Bracket bounds = row.brackets.back().rounded(6);
        return {bound(bounds.lower), bound(bounds.upper), count(counters.expanded),
                count(row.states)};
    }
    const std::optional<int> gap = trial.gap(row);
    return {row.moves ? std::to_string(*row.moves) : "-",
            gap ? (*gap > 0 ? "+" : "") + std::to_string(*gap) : "-", count(counters.expanded),
            count(counters.generated)};
}

}  // namespace

std::string as_csv(const Comparison& comparison, bool with_header) {
    const Contender any{"", &strategies().front()};
    std::string csv = with_header ? csv_header(record(comparison, {}, {&any})) : "";
    for (const Json& run : runs_of(comparison)) csv += csv_line(run);
    return csv;
}

Json json_of(const Comparison& comparison) {
    const auto of_skipped = [](const auto& each) {
        return Json{{"file", each.first}, {"reason", each.second}};
    };
    const bool is_stopped = comparison.stop.stop_requested();
    Json head{{"status", !comparison.faults.empty() ? "wrong" : (is_stopped ? "limit" : "ok")}};
    if (is_stopped) head["limit"] = to_string(Limit::stopped);
    return merged(head, {{"runs", runs_of(comparison)},
                         {"faults", comparison.faults},
                         {"skipped", list_of(comparison.skipped, of_skipped)}});
}

Table readable_rows(const Trial& trial) {
    Table rows{{"strategy", "result", "moves", "gap", "expanded", "generated", "set-up", "search",
                "memory"}};
    if (trial.is_for_policies)
        std::ranges::copy(std::array{"algorithm", "result", "lower", "upper", "backups", "states"},
                          rows.front().begin());
    for (const Row& row : trial.rows) {
        const std::vector<std::string> found = findings_of(trial, row);
        rows.push_back({row.contender->name, row.outcome(), found[0], found[1], found[2], found[3],
                        with_spread(row.setup, row.repeats), with_spread(row.search, row.repeats),
                        as_size(row.stats.peak_bytes)});
        if (row.repeats == 0) std::fill(rows.back().begin() + 2, rows.back().end(), "-");
    }
    return rows;
}

std::string readable_facts(const Trial& trial) {
    const std::optional<int> least = trial.optimum();
    std::string aim = "optimum unknown";
    if (least) aim = *least == doomed ? "unsolvable" : "optimum " + counted(*least, "move");
    if (trial.is_for_policies)
        aim = trial.survey.counts_moves ? "expected moves" : "probability of finishing";
    return fmt::format("{}, {}, rules: {}", counted(trial.survey.nodes, "node"), aim, trial.rules);
}

std::string readable_time(double seconds) {
    if (seconds >= 0.1) return as_duration(seconds);
    return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.001 ? 2 : 1);
}

}  // namespace racetrack::bench
