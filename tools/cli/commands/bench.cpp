#include <fmt/core.h>
#include <unistd.h>

#include "solver/io/file_io.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/bench/expectations.hpp"
#include "tools/cli/bench/report.hpp"
#include "tools/cli/bench/rows.hpp"
#include "tools/cli/bench/runner.hpp"
#include "tools/cli/bundled.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/strategy_options.hpp"
#include "tools/cli/track_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

using namespace bench;

constexpr double default_seconds = 60;
constexpr std::string_view default_strategies = "auto,flat-bfs,bucket-astar";

Contender contender_of(const Strategy& strategy, SearchOptions options) {
    Contender contender{std::string(strategy.name), &strategy, options};
    if (options.heuristic != nullptr && !strategy.default_heuristic.empty()) {
        contender.name += fmt::format(":{}", options.heuristic->name);
    }
    return contender;
}

std::vector<Contender> parse_contenders(std::string_view list, const SearchOptions& tuning) {
    std::vector<std::string_view> choices = strategy_names();
    choices.insert(choices.end(), {"all", "exact"});
    std::vector<Contender> all;
    for (const std::string_view item : split_at_commas(list)) {
        SearchOptions options = tuning;
        const std::string name = parse_strategy(item, choices, options);
        for (const Strategy& strategy : strategies()) {
            if (name != strategy.name && name != "all" && (name != "exact" || !strategy.is_exact)) {
                continue;
            }
            const Contender next = contender_of(strategy, options);
            if (std::ranges::count(all, next.name, &Contender::name) == 0) all.push_back(next);
        }
    }
    std::vector<const Strategy*> chosen(all.size());
    std::ranges::transform(all, chosen.begin(), &Contender::strategy);
    check_tuning(chosen, tuning);
    return all;
}

std::string host_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

void run_trial(const Runner& runner, Comparison& comparison, Trial& trial) {
    for (const Contender& contender : comparison.contenders) {
        log::progress(fmt::format("track {} of {}: {} on {}", &trial - comparison.trials.data() + 1,
                                  comparison.trials.size(), contender.name, printable(trial.file)));
        const std::optional<Row> row = runner.measure(trial, contender, comparison.repeats);
        comparison.is_interrupted = !row;
        if (!row) break;
        if (!row->note.empty()) {
            log::warning(printable(fmt::format("{} on {}: {}: {}", contender.name, trial.file,
                                               row->outcome(), row->note)));
        }
        trial.rows.push_back(*row);
    }
    log::end_progress();
}

std::string conclusion(const Comparison& comparison, std::size_t faults) {
    std::size_t rows = 0;
    std::size_t answers = 0;
    std::size_t expected = 0;
    std::size_t confirmed = 0;
    for (const Trial& trial : comparison.trials) {
        rows += trial.rows.size();
        answers += std::ranges::count_if(trial.rows, &Row::has_answer);
        if (!trial.expected) continue;
        ++expected;
        confirmed += std::ranges::any_of(trial.rows, [&](const Row& row) {
            return row.has_answer() && row.contender->strategy->is_exact &&
                   row.moves.value_or(no_line) == trial.expected;
        });
    }
    return fmt::format(
        "{}{} of {} gave an answer, with {}.{}\n", comparison.is_interrupted ? "Interrupted. " : "",
        answers, counted(rows, "run"),
        faults > 0 ? counted(faults, "fault") : "no illegal line and no contradiction",
        expected > 0
            ? fmt::format(" Proved {} of {}.", confirmed, counted(expected, "expected value"))
            : "");
}

struct Bench {
    std::vector<std::string> names;
    std::string strategy_list{default_strategies};
    SearchOptions tuning;
    SourceOptions load;
    SearchLimits limits{.seconds = default_seconds};
    int repeats = 1;
    std::string expect;
    std::string csv;
    std::string report;
    bool no_header = false;

    void declare(Options& options) {
        options.arguments("TRACK", "Track files, or folders of them", names);
        options.value("--strategies", "A,B",
                      fmt::format("Any of {}; all or exact for several; a heuristic as in "
                                  "astar:road (default {})",
                                  either_of(strategy_names()), default_strategies),
                      [this](std::string_view text) {
                          parse_contenders(text, {});
                          strategy_list = text;
                      });
        options.value("--repeats", "N", "Times to run each, for a median (default 1)", repeats,
                      [](auto text) { return parse_whole(text, 1, 10'000); });
        options.value("--expect", "FILE", "Check against a table with the columns file and moves",
                      expect, parse_file_name);
        options.value("--csv", "FILE", "Write the rows as CSV; - for standard output", csv,
                      parse_file_name);
        options.flag("--no-header", "Leave out the CSV's first line, to join files", no_header);
        options.value("--report", "FILE", "Write an HTML page with charts and maps", report,
                      parse_file_name);
        declare_tuning(options, tuning);
        declare_load_options(options, load);
        declare_search_options(options, limits, {.heading = "Each run"});
    }

    void check_outputs(const std::vector<Trial>& trials) const {
        std::vector<std::string> inputs{expect};
        for (const Trial& trial : trials) inputs.push_back(trial.file);
        for (const std::string& output : {csv, report}) {
            if (!output.empty() && output != "-") check_output(output, inputs);
        }
    }

    void check_usage(const Console& console) const {
        if ((csv == "-") + (report == "-") + console.wants_json() > 1) {
            throw UsageError("only one of --json, --csv and --report can have standard output");
        }
        check_apart(csv, report);
        if (no_header && csv.empty()) throw UsageError("--no-header needs --csv");
    }

    /// A listed track that could not be read is a fault: to skip it would pass it.
    std::vector<std::string> apply(const Expectations& table, std::vector<Trial>& trials,
                                   const std::vector<Skipped>& skipped) const {
        for (Trial& trial : trials) trial.expected = table.of(trial.file);
        if (std::ranges::none_of(trials,
                                 [](const Trial& trial) { return trial.expected.has_value(); })) {
            throw InputError(
                expect, "bad-expectation",
                "it has moves for none of these tracks; name them as seen from its folder");
        }
        for (const Trial& trial : trials) {
            if (!trial.expected) log::warning("--expect has no moves for " + printable(trial.file));
        }
        std::vector<std::string> faults;
        for (const auto& [file, reason] : skipped) {
            if (!table.of(file)) continue;
            faults.push_back(
                printable(fmt::format("{}: listed in --expect, but {}", file, reason)));
        }
        return faults;
    }

    Exit run(Console& console) {
        check_usage(console);
        check_outputs({});
        const std::vector<Contender> contenders = parse_contenders(strategy_list, tuning);
        const auto table =
            expect.empty() ? std::nullopt : std::optional(Expectations(read_file(expect), expect));
        const SearchContext defaults(limits);
        const Interruption interruption;
        const Runner runner{load,
                            {limits.seconds, defaults.memory().limit(), defaults.threads()},
                            interruption.token()};
        std::vector<Skipped> skipped;
        std::ranges::transform(names, names.begin(), or_bundled_track);
        Comparison comparison{contenders, runner.gather(names, skipped), runner.limits, repeats,
                              host_name()};
        if (comparison.trials.empty()) {
            throw UsageError(
                "found no track; \"racetrack check FILE\" tells what is wrong with a file");
        }
        check_outputs(comparison.trials);
        std::vector<std::string> faults;
        if (table) faults = apply(*table, comparison.trials, skipped);

        const bool shows_table = csv != "-" && report != "-";
        for (Trial& trial : comparison.trials) {
            run_trial(runner, comparison, trial);
            if (shows_table && !trial.rows.empty()) {
                console.print(fmt::format(
                    "{}: {}\n{}\n", console.styled(printable(trial.file), Tint::bold),
                    readable_facts(trial), as_table(readable_rows(trial), "<<>>>>>>>")));
            }
            std::ranges::move(trial.faults(), std::back_inserter(faults));
            if (comparison.is_interrupted) break;
        }
        for (const std::string& fault : faults) log::error(fault);
        if (shows_table) console.print(conclusion(comparison, faults.size()));
        write_files(comparison, runner, console);

        const bool is_stopped = runner.stop.stop_requested();
        const auto of_skipped = [](const Skipped& each) {
            return json::Value::object({{"file", each.file}, {"reason", each.reason}});
        };
        json::Value result = json::Value::object(
            {{"status", !faults.empty() ? "wrong" : (is_stopped ? "limit" : "ok")},
             {"runs", as_json(comparison)},
             {"faults", json::Value::array(faults, std::identity())},
             {"skipped", json::Value::array(skipped, of_skipped)}});
        if (is_stopped) result.set("limit", to_string(Limit::stopped));
        console.report(result);
        if (!faults.empty()) return Exit::answer_is_no;
        return is_stopped ? Exit::limit : Exit::done;
    }

    void write_files(const Comparison& comparison, const Runner& runner, Console& console) const {
        const auto write = [&](const std::string& file, const std::string& bytes) {
            log::end_progress();
            file == "-" ? console.print(bytes) : write_file_atomically(file, bytes);
        };
        if (!csv.empty()) write(csv, as_csv(comparison, !no_header));
        if (report.empty()) return;
        write(report, as_report(comparison, [&](const Trial& trial, const Row& row) {
                  log::progress(
                      fmt::format("mapping {} on {}", row.contender->name, printable(trial.file)));
                  return runner.map(trial, row);
              }));
    }
};

}  // namespace

Command bench_command() {
    return make_command<Bench>(
        "bench", "Compare search strategies on tracks",
        {"racetrack bench tracks --strategies sweep,flat-bfs,greedy --time-limit 2",
         "racetrack bench tracks/oval.track --strategies all --report report.html",
         "racetrack bench tracks/oval.track --strategies astar:axis,astar:road --repeats 5"});
}

}  // namespace racetrack::cli
