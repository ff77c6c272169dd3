// What many commands take: files to read, and the limits of a search.
#pragma once

#include "tools/cli/console.hpp"
#include "tools/cli/signals.hpp"

namespace racetrack::cli {

/// Required, and known by its position. The `name` is in capitals.
void add_argument(Options& options, std::string name, std::string& file, std::string help);
/// The same for one or more.
void add_arguments(Options& options, std::string name, std::vector<std::string>& files,
                   std::string help);

/// `file` itself, unless nothing has that name and it names a bundled track, as "oval",
/// "oval.track" and "tracks/oval.track" all do.
std::string bundled_path_or(const std::string& file);

/// These are for a file that is about to be read, and tell the user what they need to know of it.
Input track_input(const std::string& file);
Input game_input(const std::string& file);

/// TRACK, and the flags that say how to read it.
struct TrackArgument {
    std::string file;
    LoadOptions load;

    explicit TrackArgument(Options& options);
    TrackRequest request() const { return {track_input(file), load}; }
};

/// --threads, --time-limit and --memory-limit.
struct LimitOptions : Control {
    explicit LimitOptions(Options& options, std::string heading = "Search",
                          SearchLimits usual = {});
};

/// Searches that show their progress, and that Ctrl-C stops.
class Search : Interruption, public Control {
public:
    explicit Search(const Control& wanted);

    /// Lines that say which limit came first, and what to try.
    std::string explain(Limit limit, Stats stats) const;
    /// The same with what is established all the same, for a search from the starts.
    std::string explain_with_bound(Limit limit, const Stats& stats) const;
};

}  // namespace racetrack::cli
