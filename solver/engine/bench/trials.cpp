// Finding the tracks of a comparison, and what is expected of them.
#include <filesystem>
#include <set>

#include "solver/engine/bench/internal.hpp"
#include "solver/io/expectations.hpp"
#include "solver/platform/machine.hpp"

namespace racetrack::bench {
namespace {

namespace fs = std::filesystem;

constexpr double most_reading_seconds = 300;

Reading read(const Trial& trial, const Comparison& comparison) {
    LoadOptions load = comparison.request.load;
    load.is_for_planning = trial.is_for_policies;
    return comparison.engine.read({{trial.file, trial.bytes}, load});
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

void expect(const Expectations& table, const std::string& file, Comparison& comparison) {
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

}  // namespace

TrackHandle reopen(const Trial& trial, const Comparison& comparison) {
    return Engine().open(read(trial, comparison));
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
    if (table) expect(*table, request.expect, comparison);
    return comparison;
}

}  // namespace racetrack::bench
