// Comparing strategies, or the algorithms for chance, on tracks. Each track is read, and each
// search run, in a child process, so the caller must never have started a thread.
#pragma once

#include <map>
#include <set>

#include "solver/engine/engine.hpp"
#include "solver/engine/reports.hpp"

namespace racetrack::bench {

struct Request {
    /// Files, or folders of them.
    std::vector<std::string> tracks;
    /// Kinds of tracks to make, each in every size.
    std::vector<std::string> suites;
    std::vector<std::string> sizes{"20", "40", "80", "160"};
    std::int64_t seed = 0;
    LoadOptions load;
    StrategyRequest strategies{{"auto", "flat-bfs", "bucket-astar"}};
    /// The values given for a strategy's own option, by its name. Each makes a contender.
    std::map<std::string, std::vector<std::string>> tunings;
    /// Of `algorithm_names`, or "all". If there are any, they run in place of the strategies.
    std::vector<std::string> algorithms;
    std::optional<double> epsilon;
    int repeats = 1;
    /// A table of tracks and their optima, if any.
    std::string expect;

    void declare(Options& options);
    bool is_for_policies() const { return !algorithms.empty(); }
    double widest_gap() const { return epsilon.value_or(PolicyOptions().epsilon); }
    /// Throws for an option that none of them would heed.
    std::vector<Contender> contenders() const;
};

struct Conditions {
    SearchLimits limits;
    std::string host;
    double epsilon = 0;
};

struct Timing {
    double median = 0;
    double spread = 0;  ///< From the fastest to the slowest.

    static Timing of(std::vector<double> seconds);  ///< Of one time or more.
};

enum class Ending { solved, unsolvable, limit, illegal, died, skipped };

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
    /// Of a policy, in the last repeat: the bounds as they closed in, and what they hold.
    std::vector<policy::Bracket> brackets;
    double value = policy::never;
    std::size_t states = 0;
    /// Of a row that was read, and not measured.
    std::optional<Conditions> earlier;

    bool has_answer() const { return ending == Ending::solved || ending == Ending::unsolvable; }
    bool is_proof() const { return has_answer() && contender->strategy->is_exact; }
    /// `ending`, or which limit.
    std::string outcome() const;
};

/// What reading a track tells.
struct Survey {
    std::int64_t nodes = 0;
    std::optional<double> cell_size;
    double seconds = 0;
    bool counts_moves = true;  ///< A policy's value is that, or else a probability.
};

/// A track and its rows.
struct Trial {
    std::string file;
    /// The content, if the file cannot be read twice.
    std::optional<std::string> bytes;
    std::string rules;
    Survey survey;
    std::optional<int> expected;
    std::vector<Row> rows;
    bool is_for_policies = false;

    /// What is expected, or else the least that an exact strategy claims. Policies have none.
    std::optional<int> optimum() const;
    /// Moves beyond the optimum.
    std::optional<int> gap(const Row& row) const;
    /// Illegal lines and contradictions, a printable sentence each.
    std::vector<std::string> faults() const;
};

struct Comparison {
    const Engine& engine;
    const Request& request;
    std::stop_token stop;
    std::vector<Contender> contenders;
    std::vector<Trial> trials;
    std::vector<std::pair<std::string, std::string>> skipped;  ///< Each file, and why.
    /// Of the trials, and tracks with an expectation that could not be read: to skip would pass
    /// them.
    std::vector<std::string> faults;
    SearchLimits limits;
    std::string host;
    /// Its rows were read, so its tracks are not at hand.
    bool is_joined = false;
    std::set<std::string> words;  ///< What the `Stats` of such rows view.

    Conditions conditions_of(const Row& row) const {
        return row.earlier.value_or(Conditions{limits, host, request.widest_gap()});
    }
};

/// Hears what is about to be done, in printable words.
using OnStep = std::function<void(std::string_view)>;

/// Finds the tracks. A named file that is none throws `InputError`. `control` has a time limit.
/// The engine and the request outlive the result.
Comparison prepare(const Engine& engine, const Request& request, const Control& control);
/// Fills in the rows, and shows each trial to `on_trial` when it is done.
void measure(Comparison& comparison, const OnStep& on_step,
             const std::function<void(const Trial&)>& on_trial);

/// The rows of CSV files that `as_csv` wrote, checked against each other. `request` learns whether
/// they are of policies. Throws `InputError`.
Comparison join(const Engine& engine, Request& request, const std::vector<Input>& files);

// Scripts rely on the columns: add at the end, and change none.
std::string as_csv(const Comparison& comparison, bool with_header);
Json json_of(const Comparison& comparison);
/// An HTML page without scripts, which refers to nothing outside itself. It searches again.
std::string as_report(const Comparison& comparison, const OnStep& on_step);
/// Such a page, on which the strategies spread over one track, side by side.
std::string as_animation(const Comparison& comparison, const OnStep& on_step);

/// In ASCII.
Table readable_rows(const Trial& trial);
/// "812 nodes, optimum 23 moves, rules: standard"
std::string readable_facts(const Trial& trial);
/// With a decimal more than `as_duration` where runs are short.
std::string readable_time(double seconds);
/// How many runs gave an answer, and whether it all hangs together.
std::string conclusion(const Comparison& comparison);

}  // namespace racetrack::bench
