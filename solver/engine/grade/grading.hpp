// Marking agents against the optimum. It starts processes, so it is no route of the server.
#pragma once

#include "solver/engine/grade/agent.hpp"
#include "solver/engine/reports.hpp"

namespace racetrack::grade {

struct Request {
    /// Read with `is_for_planning`.
    std::vector<TrackHandle> tracks;
    AgentOptions agents;
    /// On a track with chance.
    int races = 100;
    std::uint64_t seed = 0;

    void declare(Options& options);
};

/// The best that can be done on a track.
struct Standard {
    bool has_dice = false;
    /// Otherwise `value` is the probability of finishing.
    bool counts_moves = true;
    /// Nothing if no line finishes, or at a limit.
    std::optional<double> value;
    std::optional<Limit> limit;
};

struct CostlyMove {
    int move = 0;  ///< 0 for the start.
    int loss = 0;  ///< In moves, or `doomed`.
    Vec better;
};

/// One agent on one track.
struct Run {
    /// Into the request's.
    std::size_t agent = 0;
    std::size_t track = 0;
    Standard standard;
    std::string_view status;
    /// What went wrong. Printable.
    std::string note;
    /// Of each race: its moves, if it finished.
    std::vector<std::optional<int>> races;
    /// Under chance, unless the agent failed: to compare with the standard's value.
    std::optional<double> mean;
    std::optional<double> standard_error;

    // Of the race that is shown: the one that the agent failed in, or else the first with a costly
    // move, or else the first.
    std::optional<ReviewResult> shown;
    std::uint64_t seed = 0;
    std::optional<CostlyMove> costly;
    std::string log;
};

struct Grading {
    const Request& request;
    /// Track by track.
    std::vector<Run> runs;
    /// What left runs missing, or without a standard.
    std::optional<Limit> limit;
};

/// `control` is for each track's search. `on_step` hears what is about to be done, in printable
/// words. The request outlives the result.
Grading run(Engine& engine, const Request& request, const Control& control,
            const std::function<void(std::string_view)>& on_step);

// Scripts rely on the columns: add at the end, and change none.
std::string as_csv(const Grading& grading);
Json json_of(const Grading& grading);
/// An HTML page without scripts, which refers to nothing outside itself.
std::string as_report(const Grading& grading);

/// The run's saved game. Nothing if the car never got a start.
std::optional<std::string> game_of(const Run& run);
/// A name for its file that no other run has, of letters, digits, dashes and ".json".
std::string game_name(const Request& request, std::size_t agent, std::size_t track);

// The cells are printable.
Table readable_runs(const Grading& grading, std::size_t track);
Table readable_standings(const Grading& grading);
/// "optimum 23 moves"
std::string in_words(const Standard& standard);

}  // namespace racetrack::grade
