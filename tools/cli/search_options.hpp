// What every searching command shares: limits, progress and Ctrl-C.
#pragma once

#include <stop_token>
#include <string>

#include "solver/search/context.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/interruption.hpp"

namespace racetrack::cli {

struct SearchHelp {
    std::string heading = "Search";
    std::string time_limit = "Give up after this long";
};

/// --threads, --time-limit and --memory-limit. What `limits` holds now is the default.
void declare_search_options(Options& options, SearchLimits& limits, const SearchHelp& help = {});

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
