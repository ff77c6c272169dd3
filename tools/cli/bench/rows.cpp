#include "tools/cli/bench/rows.hpp"

#include <fmt/core.h>

#include <cmath>
#include <variant>

#include "solver/track/printable.hpp"
#include "tools/cli/strategy_options.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli::bench {
namespace {

using Cell = std::optional<std::variant<bool, std::int64_t, double, std::string>>;
using Record = std::vector<std::pair<std::string_view, Cell>>;

Cell text(std::string_view words) {
    return words.empty() ? Cell() : Cell(std::string(words));
}

template <class Whole>
Cell whole(const std::optional<Whole>& number) {
    return number ? Cell(static_cast<std::int64_t>(*number)) : Cell();
}

Cell real(const std::optional<double>& number) {
    return number ? Cell(*number) : Cell();
}

Record record(const Comparison& comparison, const Trial& trial, const Row& row) {
    const auto count = [&](std::uint64_t number) {
        return row.repeats > 0 ? Cell(static_cast<std::int64_t>(number)) : Cell();
    };
    const auto time = [&](double seconds) {
        return row.repeats > 0 ? Cell(std::round(seconds * 1e6) / 1e6) : Cell();
    };
    return {{"track", text(trial.file)},
            {"strategy", text(row.contender->name)},
            {"status", text(to_string(row.ending))},
            {"limit", text(row.limit ? to_string(*row.limit) : "")},
            {"moves", whole(row.moves)},
            {"optimum", trial.optimum() == no_line ? Cell() : whole(trial.optimum())},
            {"gap", whole(trial.gap(row))},
            {"expanded", count(row.stats.counters.expanded)},
            {"generated", count(row.stats.counters.generated)},
            {"seconds", time(row.total.median)},
            {"seconds_spread", time(row.total.spread)},
            {"setup_seconds", time(row.setup.median)},
            {"setup_seconds_spread", time(row.setup.spread)},
            {"search_seconds", time(row.search.median)},
            {"search_seconds_spread", time(row.search.spread)},
            {"peak_bytes", count(row.stats.peak_bytes)},
            {"repeats", Cell(std::int64_t{row.repeats})},
            {"exact", Cell(row.contender->strategy->is_exact)},
            {"ran", text(row.stats.strategy)},
            {"heuristic", text(row.stats.heuristic)},
            {"tuning", text(tuning_in_words(*row.contender->strategy, row.contender->options))},
            {"nodes", Cell(trial.nodes)},
            {"cell_size", real(trial.cell_size)},
            {"rules", text(trial.rules)},
            {"threads", Cell(std::int64_t{comparison.limits.threads})},
            {"time_limit", real(comparison.limits.seconds)},
            {"memory_limit", whole(comparison.limits.memory_bytes)},
            {"host", text(comparison.host)},
            {"note", text(row.note)}};
}

std::string csv_field(const std::string& words) {
    std::string safe = printable(words);
    // A spreadsheet would take these for the start of a formula.
    if (const std::size_t first = safe.find_first_not_of(' ');
        first != std::string::npos && safe.find_first_of("=+-@") == first) {
        safe = "'" + safe;
    }
    if (safe.find_first_of(",;\"") == std::string::npos) return safe;
    std::string quoted = "\"";
    for (const char next : safe) quoted.append(next == '"' ? 2 : 1, next);
    return quoted + '"';
}

template <class Number>
std::string csv_field(Number number) {
    return fmt::format("{}", number);
}

std::string with_spread(const Timing& timing, int repeats) {
    if (timing.median < 5e-6) return "-";  // It would be shown as 0.00 ms.
    if (repeats < 2) return readable_time(timing.median);
    return fmt::format("{} ~{:.0f}%", readable_time(timing.median),
                       100 * timing.spread / timing.median);
}

}  // namespace

std::string as_csv(const Comparison& comparison, bool with_header) {
    std::string csv;
    if (with_header) {
        const Contender any{"", &strategies().front()};
        for (const auto& [name, cell] : record(comparison, {}, {&any})) csv.append(name) += ',';
        csv.back() = '\n';
    }
    for (const Trial& trial : comparison.trials) {
        for (const Row& row : trial.rows) {
            for (const auto& [name, cell] : record(comparison, trial, row)) {
                if (cell) {
                    csv += std::visit([](const auto& held) { return csv_field(held); }, *cell);
                }
                csv += ',';
            }
            csv.back() = '\n';
        }
    }
    return csv;
}

json::Value as_json(const Comparison& comparison) {
    const auto value = [](const auto& held) { return json::Value(held); };
    json::Value runs = json::Value::array();
    for (const Trial& trial : comparison.trials) {
        for (const Row& row : trial.rows) {
            json::Value run = json::Value::object({});
            for (const auto& [name, cell] : record(comparison, trial, row)) {
                run.set(name, cell ? std::visit(value, *cell) : json::Value());
            }
            runs.push(std::move(run));
        }
    }
    return runs;
}

std::vector<std::vector<std::string>> readable_rows(const Trial& trial) {
    std::vector<std::vector<std::string>> rows{{"strategy", "result", "moves", "gap", "expanded",
                                                "generated", "set-up", "search", "memory"}};
    for (const Row& row : trial.rows) {
        const std::optional<int> gap = trial.gap(row);
        rows.push_back({row.contender->name, row.outcome(),
                        row.moves ? std::to_string(*row.moves) : "-",
                        gap ? (*gap > 0 ? "+" : "") + std::to_string(*gap) : "-",
                        grouped(std::to_string(row.stats.counters.expanded)),
                        grouped(std::to_string(row.stats.counters.generated)),
                        with_spread(row.setup, row.repeats), with_spread(row.search, row.repeats),
                        as_size(row.stats.peak_bytes)});
        if (row.repeats == 0) std::fill(rows.back().begin() + 2, rows.back().end(), "-");
    }
    return rows;
}

std::string readable_facts(const Trial& trial) {
    const std::optional<int> least = trial.optimum();
    return fmt::format("{}, {}, rules: {}", counted(trial.nodes, "node"),
                       !least              ? "optimum unknown"
                       : *least == no_line ? "unsolvable"
                                           : "optimum " + counted(*least, "move"),
                       trial.rules);
}

std::string readable_time(double seconds) {
    if (seconds >= 0.1) return as_duration(seconds);
    return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.001 ? 2 : 1);
}

}  // namespace racetrack::cli::bench
