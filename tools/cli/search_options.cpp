#include "tools/cli/search_options.hpp"

#include <fmt/core.h>

#include "tools/cli/log.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

constexpr int most_threads = 1024;
constexpr double seconds_before_progress = 0.5;

void show(const Progress& progress) {
    if (progress.seconds < seconds_before_progress) return;
    log::progress(fmt::format("{}: {} deep, {}, {}, {}", progress.phase,
                              counted(progress.counters.depth, "move"),
                              counted(progress.counters.expanded, "state"), as_size(progress.bytes),
                              as_duration(progress.seconds)));
}

}  // namespace

void declare_search_options(Options& options, SearchLimits& limits, const SearchHelp& help) {
    options.section(help.heading);
    options.value(
        "--threads", "N", "Threads to use; 0, the default, for all", limits.threads,
        [](auto text) { return static_cast<unsigned>(parse_whole(text, 0, most_threads)); });
    const std::string seconds = limits.seconds ? fmt::format(" (default {})", *limits.seconds) : "";
    options.value("--time-limit", "SECONDS", help.time_limit + seconds, limits.seconds,
                  parse_positive);
    options.value("--memory-limit", "SIZE",
                  fmt::format("Give up rather than use more, such as 512M or 4G (default: {})",
                              limits.memory_bytes ? as_size(*limits.memory_bytes)
                                                  : "three quarters of the machine's"),
                  limits.memory_bytes, parse_bytes);
}

Search::Search(const SearchLimits& limits) : context_(limits, interruption_.token(), show) {
    log::detail(fmt::format("searching with {} and up to {}", counted(context_.threads(), "thread"),
                            as_size(context_.memory().limit())));
}

std::string Search::explain(Limit limit) const {
    if (limit == Limit::gave_up) {
        return "This strategy found no line, which proves nothing. An exact one, such as auto, can "
               "tell.\n";
    }
    std::string text = limit == Limit::time     ? "The time limit came first"
                       : limit == Limit::memory ? "Memory ran out"
                                                : "Interrupted";
    text += fmt::format(", after {} and {}.\n", as_duration(context_.seconds()),
                        counted(context_.counters.expanded, "state"));
    if (const int depth = context_.counters.depth; depth > 0) {
        text += fmt::format("No line of {} or fewer finishes; nothing more is proved.\n",
                            counted(depth, "move"));
    }
    if (limit == Limit::time) text += "Raise --time-limit, or leave it out.\n";
    if (limit == Limit::memory) {
        text += fmt::format(
            "The search held {} of the {} allowed. Raise --memory-limit and any ulimit -v,\n"
            "or shrink the search with --max-speed or, on a real circuit, a larger --cell-size.\n",
            as_size(context_.memory().peak()), as_size(context_.memory().limit()));
    }
    return text;
}

}  // namespace racetrack::cli
