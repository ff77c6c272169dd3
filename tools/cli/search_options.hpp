// What every searching command shares: limits, progress and Ctrl-C.
#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <string>

#include "cli/command.hpp"
#include "racetrack/search/context.hpp"

namespace racetrack::cli {

/// --threads, --time-limit and --memory-limit. What `limits` holds now is the default.
void declare_search_options(Options& options, SearchLimits& limits, std::string heading = "Search");

/// While one lives, Ctrl-C and SIGTERM ask for a stop, and end the program only if repeated a
/// second later. They may be nested.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    std::stop_source* outer_;
    std::array<struct sigaction, 2> before_{};
};

/// A context for searches that show their progress, and that Ctrl-C stops.
class Search {
public:
    explicit Search(const SearchLimits& limits);

    SearchContext& context() { return context_; }
    std::stop_token token() const { return interruption_.token(); }

    /// Lines that say which limit came first, what is established all the same, and what to try.
    std::string explain(Limit limit) const;

private:
    Interruption interruption_;
    SearchContext context_;
};

}  // namespace racetrack::cli
