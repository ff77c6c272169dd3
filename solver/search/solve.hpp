// The fastest way round a track, by a choice of strategies.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "racetrack/graph/state_graph.hpp"
#include "racetrack/search/context.hpp"

namespace racetrack {

/// `unsolvable` is a proof. A search that could not go on says `limit`.
enum class Status { solved, unsolvable, limit };

std::string_view to_string(Status status);

struct Stats {
    std::string_view strategy;  ///< The one that ran: never "auto".
    Counters counters;
    double seconds = 0;
    std::size_t peak_bytes = 0;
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

struct Strategy {
    std::string_view name;
    std::string_view summary;
    /// An optimal line, or nothing if there is none. Throws `LimitReached`.
    std::optional<Path> (*search)(const StateGraph&, SearchContext&);
};

/// "auto" comes first.
std::span<const Strategy> strategies();

/// Null if there is no such strategy.
const Strategy* find_strategy(std::string_view name);

Solution solve(const StateGraph& graph, const Strategy& strategy, SearchContext& context);

/// From the track's starts, with "auto".
Solution solve(const Referee& referee, SearchContext& context);

}  // namespace racetrack
