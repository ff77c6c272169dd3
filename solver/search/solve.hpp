// The fastest way round a track, by a choice of strategies.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "solver/graph/state_graph.hpp"
#include "solver/search/context.hpp"
#include "solver/search/heuristic.hpp"

namespace racetrack {

/// `unsolvable` is a proof. A search that could not go on says `limit`.
enum class Status { solved, unsolvable, limit };

struct Stats {
    std::string_view strategy;  ///< The one that ran: never "auto".
    Counters counters;
    double seconds = 0;
    std::size_t peak_bytes = 0;
    std::string_view heuristic;  ///< Empty if it took none.
};

struct Solution {
    Status status = Status::limit;
    /// If solved. Among optimal lines, one whose last move stays on the road, if there is one.
    Path path;
    /// Whether no shorter line exists.
    bool optimal = false;
    /// With `Status::limit`: which.
    std::optional<Limit> limit;
    Stats stats;

    int moves() const { return static_cast<int>(path.size()) - 1; }
};

/// Each strategy reads the ones that it knows.
struct SearchOptions {
    /// Null for the strategy's default.
    const HeuristicKind* heuristic = nullptr;
    double weight = 2;
    int beam_width = 1000;
    int look_ahead = 5;
    /// A best-first search gives up after this many.
    std::uint64_t most_expansions = std::numeric_limits<std::uint64_t>::max();
};

/// A line to the finish, or nothing. Throws `LimitReached`.
using SearchFunction = std::optional<Path>(const StateGraph& graph, const SearchOptions& options,
                                           SearchContext& context);

struct Strategy {
    std::string_view name;
    std::string_view summary;
    SearchFunction* search = nullptr;
    /// Its lines are optimal, and finding none proves that there is none.
    bool is_exact = false;
    /// Empty if it takes no heuristic.
    std::string_view default_heuristic;
};

/// "auto" comes first.
std::span<const Strategy> strategies();

/// Null if there is no such strategy.
const Strategy* find_strategy(std::string_view name);

Solution solve(const StateGraph& graph, const Strategy& strategy, SearchContext& context,
               const SearchOptions& options = {});

/// From the track's starts, with "auto".
Solution solve(const Referee& referee, SearchContext& context);

}  // namespace racetrack
