// Reads tracks and searches them, always in a child process.
#pragma once

#include <stop_token>

#include "solver/engine/pictures/source.hpp"
#include "tools/cli/bench/results.hpp"

namespace racetrack::cli::bench {

struct Skipped {
    std::string file;
    std::string reason;
};

struct Runner {
    SourceOptions load;
    SearchLimits limits;  ///< With `seconds`.
    std::stop_token stop;

    /// The tracks among files and folders. A named file that is none throws `InputError`.
    std::vector<Trial> gather(const std::vector<std::string>& names,
                              std::vector<Skipped>& skipped) const;
    /// Repeats until a run has no answer. Nothing after a stop.
    std::optional<Row> measure(const Trial& trial, const Contender& contender, int repeats) const;
    /// An untimed run, as SVG. Empty if it failed.
    std::string map(const Trial& trial, const Row& row) const;
};

}  // namespace racetrack::cli::bench
