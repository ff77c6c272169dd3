// What the whole state graph says about a track.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/search/finish_table.hpp"

namespace racetrack {

struct StartOptimum {
    Vec at;
    std::optional<int> moves;  ///< Nothing if no line from here finishes.
};

struct Analysis {
    std::optional<int> moves;  ///< The optimum; nothing if the track is unsolvable.
    std::uint64_t reachable_states = 0;
    /// Reachable states from which no line finishes.
    std::uint64_t doomed_states = 0;
    /// In decimal: the number outgrows 128 bits.
    std::string optimal_lines = "0";
    std::vector<StartOptimum> starts;
    /// Every node on which some optimal line stops before it finishes, sorted.
    std::vector<Vec> corridor;
    /// One optimal line.
    Path line;
};

/// `table` is from the track's starts. Throws `LimitReached`.
Analysis analyze(const FinishTable& table, SearchContext& context);

}  // namespace racetrack
