// The flags that choose a strategy's heuristic and tune it.
#pragma once

#include <string_view>
#include <vector>

#include "solver/search/solve.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {

std::vector<std::string_view> strategy_names();

/// One of `choices`, with or without a heuristic as in "astar:road", which goes into `tuning`.
std::string parse_strategy(std::string_view text, std::span<const std::string_view> choices,
                           SearchOptions& tuning);

/// --heuristic, --weight, --beam-width and --look-ahead.
void declare_tuning(Options& options, SearchOptions& tuning);

/// Throws a `UsageError` for one of those flags that none of `chosen` would heed.
void check_tuning(std::span<const Strategy* const> chosen, const SearchOptions& tuning);

/// The strategy's own flag and its value, as in "weight 2". Empty if it has none.
std::string tuning_in_words(const Strategy& strategy, const SearchOptions& tuning);

}  // namespace racetrack::cli
