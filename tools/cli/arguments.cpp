#include "tools/cli/arguments.hpp"

#include <unistd.h>

#include "solver/engine/system.hpp"
#include "tools/cli/log.hpp"

namespace racetrack::cli {
namespace {

void show_progress(const Progress& progress) {
    constexpr double seconds_before_progress = 0.5;
    if (progress.seconds < seconds_before_progress) return;
    if (const auto gap = progress.counters.gap) {
        return log::progress(fmt::format("{}: {:.2g} apart, {}, {}, {}", progress.phase, *gap,
                                         counted(progress.counters.expanded, "backup"),
                                         as_size(progress.bytes), as_duration(progress.seconds)));
    }
    log::progress(fmt::format("{}: {} deep, {}, {}, {}", progress.phase,
                              counted(progress.counters.depth, "move"),
                              counted(progress.counters.expanded, "state"), as_size(progress.bytes),
                              as_duration(progress.seconds)));
}

bool is_typed(const std::string& file) {
    return file == "-" && isatty(STDIN_FILENO) != 0;
}

}  // namespace

void add_argument(Options& options, std::string name, std::string& file, std::string help) {
    options.add(std::move(name), file, types::file_name(), std::move(help)).is_required = true;
}

void add_arguments(Options& options, std::string name, std::vector<std::string>& files,
                   std::string help) {
    options.add({.name = std::move(name),
                 .help = std::move(help),
                 .domain = {"..."},
                 .get = [] { return ""; },
                 .try_set =
                     [&files](std::string_view text) {
                         files.emplace_back(text);
                         return true;
                     },
                 .is_required = true});
}

std::string bundled_path_or(const std::string& file) {
    namespace fs = std::filesystem;
    std::error_code fault;
    const fs::path path(file);
    if (fs::symlink_status(path, fault).type() != fs::file_type::not_found) return file;
    if (path.has_parent_path() && path.parent_path() != "tracks") return file;

    // Where they are once installed, and from a build folder in the checkout.
    const fs::path above = program_path().parent_path().parent_path();
    for (const fs::path& folder : {above / "share/racetrack/tracks", above / "tracks"}) {
        if (path == "tracks" && fs::is_directory(folder, fault)) return folder;
        for (const fs::path& track : fs::directory_iterator(folder, fault)) {
            if (track.extension() == ".md") continue;
            if (path.filename() == track.filename() || path.filename() == track.stem())
                return track;
        }
    }
    return file;
}

Input track_input(const std::string& file) {
    if (is_typed(file)) log::note("type the track, then press Ctrl-D");
    const std::string path = bundled_path_or(file);
    if (path != file) log::note("reading the bundled " + printable(path));
    log::detail("reading " + printable(path));
    return {path};
}

Input game_input(const std::string& file) {
    if (is_typed(file)) log::note("type one x,y a line, then press Ctrl-D");
    return {file};
}

TrackArgument::TrackArgument(Options& options) {
    add_argument(options, "TRACK", file, "A track file or picture, or - for standard input");
    load.declare(options);
}

LimitOptions::LimitOptions(Options& options, std::string heading, SearchLimits usual)
    : Control{usual} {
    options.section(std::move(heading));
    declare(options);
}

Search::Search(const Control& wanted) : Control{wanted.resolved().limits, token(), show_progress} {
    log::detail(fmt::format("searching with {} and up to {}", counted(limits.threads, "thread"),
                            as_size(*limits.memory_bytes)));
}

std::string Search::explain(Limit limit, Stats stats) const {
    stats.counters.depth = 0;
    return explain_with_bound(limit, stats);
}

std::string Search::explain_with_bound(Limit limit, const Stats& stats) const {
    if (limit == Limit::gave_up) {
        return "This strategy found no line, which proves nothing. An exact one, such as auto, can "
               "tell.\n";
    }
    std::string text = limit == Limit::time     ? "The time limit came first"
                       : limit == Limit::memory ? "Memory ran out"
                                                : "Interrupted";
    text += fmt::format(", after {} and {}.\n", as_duration(stats.seconds),
                        counted(stats.counters.expanded, "state"));
    if (const int depth = stats.counters.depth; depth > 0) {
        text += fmt::format("No line of {} or fewer finishes; nothing more is proved.\n",
                            counted(depth, "move"));
    }
    if (limit == Limit::time) text += "Raise --time-limit, or leave it out.\n";
    if (limit == Limit::memory) {
        text += fmt::format(
            "The search held {} of the {} allowed. Raise --memory-limit and any ulimit -v,\n"
            "or shrink the search with --max-speed or, on a real circuit, a larger --cell-size.\n",
            as_size(stats.peak_bytes), as_size(*limits.memory_bytes));
    }
    return text;
}

}  // namespace racetrack::cli
