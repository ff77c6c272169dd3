#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "solver/engine/bench/figures.hpp"
#include "solver/engine/internal.hpp"
#include "solver/io/expectations.hpp"
#include "solver/io/file_io.hpp"
#include "solver/platform/isolate.hpp"
#include "solver/platform/machine.hpp"

namespace racetrack::bench {
namespace {

namespace fs = std::filesystem;
using End = Isolated::End;

constexpr double most_reading_seconds = 300;

/// In the order of `Algorithm`.
constexpr std::array<Strategy, algorithm_names.size()> policy_strategies{
    {{algorithm_names[0], "The tuned algorithm", nullptr, true},
     {algorithm_names[1], "Value iteration, as in a textbook", nullptr, true},
     {algorithm_names[2], "Labelled real-time dynamic programming", nullptr, true},
     {algorithm_names[3], "Improved LAO*", nullptr, true}}};

Algorithm algorithm_of(const Contender& contender) {
    return static_cast<Algorithm>(contender.strategy - policy_strategies.data());
}

struct Measurement {
    Ending ending = Ending::died;
    std::optional<Limit> limit;
    std::optional<int> moves;
    Stats stats;
    double value = policy::never;
    std::size_t states = 0;
};

Reading read(const Trial& trial, const Comparison& comparison) {
    LoadOptions load = comparison.request.load;
    load.is_for_planning = trial.is_for_policies;
    return comparison.engine.read({{trial.file, trial.bytes}, load});
}

/// Its findings have been told once.
TrackHandle reopen(const Trial& trial, const Comparison& comparison) {
    return Engine().open(read(trial, comparison));
}

/// A packed survey and the rules, or none and why it is no track.
std::string survey(const Trial& trial, const Comparison& comparison) try {
    const SearchContext clock;
    const TrackHandle open = comparison.engine.open(read(trial, comparison));
    const Survey found{open->track.road.nodes.size(), open->cell_size, clock.seconds(),
                       open->track.rules.crash != Crash::out};
    return pack(std::optional(found)) + to_string(open->track.rules);
} catch (const InputError& fault) {
    const auto error = std::ranges::find(fault.findings(), Severity::error, &Finding::severity);
    return pack(std::optional<Survey>()) + error->code;
}

/// Fills in the trial, or says why not.
std::optional<std::string> admit(Trial& trial, bool is_named, const Comparison& comparison) {
    const Isolated child =
        isolate([&] { return survey(trial, comparison); }, most_reading_seconds, comparison.stop);
    if (child.end == End::stopped) throw LimitReached(Limit::stopped);
    if (child.end == End::out_of_memory) {
        if (is_named) throw std::bad_alloc();
        return "reading it ran out of memory";
    }
    if (child.end != End::returned) {
        return "reading it failed: " + (child.end == End::died ? child.text : "it took too long");
    }
    const auto found = unpack<std::optional<Survey>>(child.text);
    const std::string text = child.text.substr(sizeof found);
    if (!found) {
        // This throws with every finding, so no fork follows it.
        if (is_named) reopen(trial, comparison);
        return fmt::format("not a valid track [{}]", text);
    }
    trial.rules = text;
    trial.survey = *found;
    return std::nullopt;
}

/// Sorted, and without what is hidden.
std::set<std::string> files_under(const std::string& folder) {
    std::set<std::string> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code broken_link;
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(broken_link)) {
            files.insert(entry->path().string());
        }
    }
    if (error) throw InputError(folder, "cannot-read", "cannot list it all: " + error.message());
    return files;
}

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

// A search keeps its own time limit. This is for one that hangs.
double patience(const Trial& trial, const SearchLimits& limits) {
    return 3 * trial.survey.seconds + 1.1 * *limits.seconds + 3;
}

void make_suites(Comparison& comparison) {
    const Request& request = comparison.request;
    for (const std::string& suite : request.suites) {
        for (const std::string& size : request.sizes) {
            Trial trial{.file = fmt::format("{}-{}-seed-{}", suite, size, request.seed),
                        .is_for_policies = request.is_for_policies()};
            if (std::ranges::count(comparison.trials, trial.file, &Trial::file) > 0) continue;
            const auto make = [&] { return suite_track(suite, std::stoi(size), request.seed); };
            const Isolated child = isolate(make, most_reading_seconds, comparison.stop);
            if (child.end == End::stopped) throw LimitReached(Limit::stopped);
            trial.bytes = child.text;
            const auto reason = child.end == End::returned
                                    ? admit(trial, true, comparison)
                                    : "making it failed; try another size or seed. " + child.text;
            if (reason) throw InputError(trial.file, "cannot-read", *reason);
            comparison.trials.push_back(std::move(trial));
        }
    }
}

/// Lets an option take a list, whose values it keeps in `values`.
Option taking_several(Option option, std::vector<std::string>& values) {
    option.help += "; several to compare";
    option.domain = {option.domain.placeholder + ",...",
                     option.domain.words + ", or several between commas"};
    option.try_set = [&values, one = option](std::string_view text) {
        values.clear();
        for (const std::string_view value : split(text, ',')) {
            if (!one.try_set(value)) return false;
            if (std::ranges::count(values, one.get()) == 0) values.push_back(one.get());
        }
        return true;
    };
    return option;
}

/// In place of each contender that heeds the option, one for each value.
std::vector<Contender> varied(const std::vector<Contender>& all, const std::string& option,
                              const std::vector<std::string>& values) {
    std::vector<Contender> more;
    for (const Contender& contender : all) {
        if (!contender.tuning().starts_with(option + ' ')) {
            more.push_back(contender);
            continue;
        }
        for (const std::string& value : values)
            more.emplace_back(tuned(contender, option, value)).name += '@' + value;
    }
    if (more.size() == all.size())
        throw RequestError("needs the strategy that it tunes", {}, option);
    return more;
}

void gather(Comparison& comparison) {
    std::set<fs::path> taken;
    const auto add = [&](const std::string& file, bool is_named) {
        if (!taken.insert(fs::path(file).lexically_normal()).second) return;
        Trial trial{.file = file, .is_for_policies = comparison.request.is_for_policies()};
        std::error_code error;
        if (file == "-" || !fs::is_regular_file(file, error)) trial.bytes = read_file(file);
        if (const auto reason = admit(trial, is_named, comparison)) {
            if (is_named) throw InputError(file, "cannot-read", *reason);
            comparison.engine.tell({{"skipped", Severity::note,
                                     printable(fmt::format("skipped {}: {}", file, *reason))}});
            comparison.skipped.emplace_back(file, *reason);
        } else {
            comparison.trials.push_back(std::move(trial));
        }
    };
    for (const std::string& name : comparison.request.tracks) {
        std::error_code error;
        if (name != "-" && fs::is_directory(name, error)) {
            for (const std::string& file : files_under(name)) add(file, false);
        } else {
            add(name, true);
        }
    }
}

void apply(const Expectations& table, const std::string& file, Comparison& comparison) {
    for (Trial& trial : comparison.trials) trial.expected = table.of(trial.file);
    if (std::ranges::none_of(comparison.trials,
                             [](const Trial& trial) { return trial.expected.has_value(); })) {
        throw InputError(
            file, "bad-expectation",
            "it has moves for none of these tracks; name them as seen from its folder");
    }
    for (const Trial& trial : comparison.trials) {
        if (!trial.expected)
            comparison.engine.tell(
                {{"no-expectation", Severity::warning, "it has no moves for " + trial.file}}, file);
    }
    for (const auto& [track, reason] : comparison.skipped) {
        if (table.of(track))
            comparison.faults.push_back(
                printable(fmt::format("{}: listed in {}, but {}", track, file, reason)));
    }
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

Contender tuned(Contender contender, std::string_view option, std::string_view value) {
    StrategyRequest request{.tuning = contender.options};
    Options options;
    request.declare(options, false);
    options.set(option, value);
    contender.options = request.tuning;
    return contender;
}

void Request::declare(Options& options) {
    options.add("suite", suites, types::list(types::word(suite_names), 1000, "A,B"),
                "Make tracks of rising size: " + either_of(suite_names));
    const auto side = types::whole(20, 1000);
    const Type<std::string> size{{"N", side.words}, [side](std::string_view text) {
                                     const auto number = side.parse(text);
                                     return number ? std::optional(std::to_string(*number))
                                                   : std::nullopt;
                                 }};
    options.add("sizes", sizes, types::list(size, 1000, "N,N"),
                fmt::format("Their sides, in squares (default {})", fmt::join(sizes, ",")));
    options.add("seed", seed, types::seed(), "The same seed makes the same tracks");
    Options of_strategies;
    strategies.declare(of_strategies, true);
    for (const Option& option : of_strategies.all()) {
        const bool is_tuning = option.name != "strategies" && option.name != "heuristic";
        options.add(is_tuning ? taking_several(option, tunings[option.name]) : option);
    }
    std::vector<std::string> names(algorithm_names.begin(), algorithm_names.end());
    names.emplace_back("all");
    options.add("algorithms", algorithms, types::list(types::word(names), 1000, "A,B"),
                "Compare these algorithms for chance instead: " + either_of(names));
    options.add("epsilon", epsilon, types::between(1e-9, 1, "E"),
                fmt::format("How far apart their bounds may be (default {})", widest_gap()));
    options.add("repeats", repeats, types::whole(1, 10'000), "Times to run each, for a median");
    options.add("expect", expect, types::file_name(),
                "Check against a table with the columns file and moves");
}

std::vector<Contender> Request::contenders() const {
    std::vector<Contender> all = strategies.contenders();
    for (const auto& [option, values] : tunings) {
        if (values.size() > 1) all = varied(all, option, values);
    }
    if (!is_for_policies()) {
        if (epsilon)
            throw RequestError("is for the algorithms for chance", {{"algorithms", "all"}},
                               "epsilon");
        return all;
    }
    if (strategies.names != Request().strategies.names || strategies.tuning.heuristic != nullptr ||
        !expect.empty()) {
        throw RequestError("these take no strategies, heuristic or expected moves",
                           {without("algorithms")}, "algorithms");
    }
    all.clear();
    for (const std::string& name : algorithms) {
        for (const Strategy& one : policy_strategies) {
            if ((name == one.name || name == "all") &&
                std::ranges::count(all, &one, &Contender::strategy) == 0)
                all.push_back({std::string(one.name), &one});
        }
    }
    return all;
}

Comparison prepare(const Engine& engine, const Request& request, const Control& control) {
    Comparison comparison{.engine = engine,
                          .request = request,
                          .stop = control.stop,
                          .contenders = request.contenders(),
                          .limits = control.resolved().limits,
                          .host = host_name()};
    std::optional<Expectations> table;
    if (!request.expect.empty()) table.emplace(read_file(request.expect), request.expect);
    if (request.suites.empty() && (request.seed != 0 || request.sizes != Request().sizes))
        throw RequestError("sizes and a seed are for a suite", {{"suite", "mazes"}});
    if (request.suites.empty() && request.tracks.empty())
        throw RequestError("name a track or a folder, or have tracks made", {{"suite", "mazes"}});
    gather(comparison);
    make_suites(comparison);
    if (comparison.trials.empty())
        throw RequestError("found no track; a check of a file tells what is wrong with it");
    if (table) apply(*table, request.expect, comparison);
    return comparison;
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

std::vector<std::string> maps_of(const Comparison& comparison, const Trial& trial, const Row& row,
                                 const Moments& moments) {
    // Watched, and on one thread, a search is slower. One that finished should finish again.
    SearchLimits longer = comparison.limits;
    if (row.has_answer()) *longer.seconds *= 5;
    const auto draw = [&] {
        return Json(search_maps(*reopen(trial, comparison), *row.contender, longer, moments))
            .dump();
    };
    const Isolated child = isolate(draw, patience(trial, longer) + moments.size(), comparison.stop);
    if (child.end != End::returned) return {};
    return Json::parse(child.text).get<std::vector<std::string>>();
}

}  // namespace racetrack::bench
