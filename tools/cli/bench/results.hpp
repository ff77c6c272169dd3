// What a comparison finds, and whether it hangs together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/search/solve.hpp"
#include "tools/cli/bench/expectations.hpp"

namespace racetrack::cli::bench {

/// A strategy with its options.
struct Contender {
    std::string name;  ///< Such as "bucket-astar:road".
    const Strategy* strategy = nullptr;
    SearchOptions options;
};

struct Timing {
    double median = 0;
    double spread = 0;  ///< From the fastest to the slowest.

    static Timing of(std::vector<double> seconds);
};

enum class Ending { solved, unsolvable, limit, illegal, died };

std::string_view to_string(Ending ending);

/// One contender on one track, over all repeats.
struct Row {
    const Contender* contender = nullptr;
    Ending ending = Ending::died;
    std::optional<Limit> limit;
    std::optional<int> moves;  ///< If solved.
    std::string note;          ///< What went wrong.
    /// Those that were measured: with none, the figures below mean nothing.
    int repeats = 0;
    Stats stats;  ///< Of the last repeat, but with the highest `peak_bytes`.
    Timing total;
    Timing setup;
    Timing search;
    bool is_steady = true;  ///< Every repeat gave the same answer.

    bool has_answer() const { return ending == Ending::solved || ending == Ending::unsolvable; }
    /// `ending`, or which limit.
    std::string outcome() const;
};

/// A track and its rows.
struct Trial {
    std::string file;
    /// The content, if the file cannot be read twice.
    std::optional<std::string> bytes;
    std::string rules;
    std::int64_t nodes = 0;
    std::optional<double> cell_size;
    double reading_seconds = 0;
    std::optional<int> expected;
    std::vector<Row> rows;

    /// What is expected, or else the least that an exact strategy claims.
    std::optional<int> optimum() const;
    /// Moves beyond the optimum.
    std::optional<int> gap(const Row& row) const;
    /// Illegal lines and contradictions, a printable sentence each.
    std::vector<std::string> faults() const;
};

struct Comparison {
    std::vector<Contender> contenders;
    std::vector<Trial> trials;
    SearchLimits limits;
    int repeats = 1;
    std::string host;
    bool is_interrupted = false;
};

}  // namespace racetrack::cli::bench
