// The TRACK argument, and the flags that say how to read it.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "json/value.hpp"
#include "racetrack/load/load.hpp"

namespace racetrack::cli {

/// A track, and what is known of its file.
struct OpenTrack {
    Track track;
    std::string file;
    std::string format;
    std::vector<Finding> findings;    ///< Warnings and notes, which the user has been shown.
    std::optional<double> cell_size;  ///< Metres a square, for a real circuit.

    /// Its name, or else its file's. Printable.
    std::string title() const;
    /// "Track: grid, 9 by 6 squares" and "Rules: standard", a line each.
    std::string summary() const;
    /// The same for a picture's caption: "2 m a square · rules: standard".
    std::string conditions() const;
    /// `result` with the keys that every result has about its track.
    json::Value described(json::Value result) const;
};

/// --format, --start, --cell-size and a flag for each rule option.
void declare_load_options(Options& options, LoadOptions& load);

/// Logs the file's warnings and notes. Throws `InputError` if it has errors.
OpenTrack open_track(const std::string& file, const LoadOptions& load);

/// For a command that takes one track.
struct TrackOptions {
    std::string file;
    LoadOptions load;

    void declare(Options& options);
    OpenTrack open() const { return open_track(file, load); }
};

}  // namespace racetrack::cli
