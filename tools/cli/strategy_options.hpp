// The flags that choose a strategy's heuristic and tune it.
#pragma once

#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "racetrack/search/solve.hpp"

namespace racetrack::cli {

std::vector<std::string_view> strategy_names();
std::vector<std::string_view> heuristic_names();

/// --heuristic, --weight, --beam-width and --look-ahead.
void declare_tuning(Options& options, SearchOptions& tuning);

/// Throws a `UsageError` if `strategy` would ignore the chosen heuristic.
void check_tuning(const Strategy& strategy, const SearchOptions& tuning);

}  // namespace racetrack::cli
