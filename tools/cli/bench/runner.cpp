#include "tools/cli/bench/runner.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "solver/io/file_io.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/bench/isolate.hpp"
#include "tools/cli/bench/search_map.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/track_options.hpp"

namespace racetrack::cli::bench {
namespace {

namespace fs = std::filesystem;
using End = Isolated::End;

constexpr double most_reading_seconds = 300;

/// Followed by the rules, or by why it is no track.
struct Survey {
    bool is_track = false;
    std::int64_t nodes = 0;
    std::optional<double> cell_size;
    double seconds = 0;
};

struct Measurement {
    Ending ending = Ending::died;
    std::optional<Limit> limit;
    std::optional<int> moves;
    Stats stats;
};

Source read(const Trial& trial, const SourceOptions& load) {
    return trial.bytes ? parse_source(*trial.bytes, trial.file, load)
                       : read_source(trial.file, load);
}

std::string survey(const Trial& trial, const SourceOptions& load) {
    try {
        const SearchContext clock;
        const OpenTrack opened = open_track(read(trial, load));
        const Referee referee(opened.track);
        return pack(Survey{true, opened.track.road.nodes.size(), opened.cell_size,
                           clock.seconds()}) +
               to_string(opened.track.rules);
    } catch (const InputError& fault) {
        const auto error = std::ranges::find(fault.findings(), Severity::error, &Finding::severity);
        return pack(Survey{}) + error->code;
    }
}

/// Fills in the trial, or says why not.
std::optional<std::string> admit(Trial& trial, bool is_named, const Runner& runner) {
    const Isolated child =
        isolate([&] { return survey(trial, runner.load); }, most_reading_seconds, runner.stop);
    if (child.end == End::stopped) throw LimitReached(Limit::stopped);
    if (child.end == End::out_of_memory) {
        if (is_named) throw std::bad_alloc();
        return "reading it ran out of memory";
    }
    if (child.end != End::returned) {
        return "reading it failed: " + (child.end == End::died ? child.text : "it took too long");
    }
    const auto found = unpack<Survey>(child.text);
    const std::string text = child.text.substr(sizeof found);
    if (!found.is_track) {
        // This throws with every finding, so no fork follows it.
        if (is_named) open_track(read(trial, runner.load));
        return fmt::format("not a valid track [{}]", text);
    }
    trial.rules = text;
    trial.nodes = found.nodes;
    trial.cell_size = found.cell_size;
    trial.reading_seconds = found.seconds;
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

Measurement search(const Trial& trial, const Contender& contender, const Runner& runner) {
    const Track track = make_track(read(trial, runner.load).draft);
    const Referee referee(track);
    const MemoryWatch memory;
    SearchContext context(runner.limits);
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

// A search keeps its own time limit. This is for one that hangs.
double patience(const Trial& trial, const SearchLimits& limits) {
    return 3 * trial.reading_seconds + 1.1 * *limits.seconds + 3;
}

}  // namespace

std::vector<Trial> Runner::gather(const std::vector<std::string>& names,
                                  std::vector<Skipped>& skipped) const {
    std::vector<Trial> trials;
    std::set<fs::path> taken;
    const auto add = [&](const std::string& file, bool is_named) {
        if (!taken.insert(fs::path(file).lexically_normal()).second) return;
        Trial trial{file};
        std::error_code error;
        if (file == "-" || !fs::is_regular_file(file, error)) trial.bytes = read_file(file);
        if (const auto reason = admit(trial, is_named, *this)) {
            if (is_named) throw InputError(file, "cannot-read", *reason);
            log::note(printable(fmt::format("skipped {}: {}", file, *reason)));
            skipped.push_back({file, *reason});
        } else {
            trials.push_back(std::move(trial));
        }
    };
    for (const std::string& name : names) {
        std::error_code error;
        if (name != "-" && fs::is_directory(name, error)) {
            for (const std::string& file : files_under(name)) add(file, false);
        } else {
            add(name, true);
        }
    }
    return trials;
}

std::optional<Row> Runner::measure(const Trial& trial, const Contender& contender,
                                   int repeats) const {
    Row row{&contender};
    std::vector<double> totals;
    std::vector<double> setups;
    std::vector<double> searches;
    do {
        const Isolated child = isolate([&] { return pack(search(trial, contender, *this)); },
                                       patience(trial, limits), stop);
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
        row.is_steady = !before.has_answer() || !row.has_answer() || before.moves == row.moves;
        totals.push_back(run.stats.seconds);
        setups.push_back(run.stats.counters.setup_seconds);
        searches.push_back(totals.back() - setups.back());
    } while (row.repeats < repeats && row.has_answer() && row.is_steady);
    row.total = Timing::of(totals);
    row.setup = Timing::of(setups);
    row.search = Timing::of(searches);
    return row;
}

std::string Runner::map(const Trial& trial, const Row& row) const {
    // Watched, and on one thread, a search is slower. One that finished should finish again.
    SearchLimits longer = limits;
    if (row.has_answer()) *longer.seconds *= 5;
    const auto draw = [&] {
        return search_map(make_track(read(trial, load).draft), *row.contender, longer);
    };
    const Isolated child = isolate(draw, patience(trial, longer), stop);
    return child.end == End::returned ? child.text : "";
}

}  // namespace racetrack::cli::bench
