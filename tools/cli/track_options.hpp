// The TRACK argument, and the flags that say how to read it.
#pragma once

#include <string>
#include <vector>

#include "solver/engine/pictures/source.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/shape_flags.hpp"
#include "tools/json/value.hpp"

namespace racetrack::cli {

/// A track, and what is known of its file.
struct OpenTrack {
    Track track;
    std::string file;
    std::string format;
    std::vector<Finding> findings;    ///< Warnings and notes, which the user has been shown.
    std::optional<double> cell_size;  ///< Metres a square, for a real circuit.
    draw::Medium medium;              ///< For every sheet that --draw is to show.
    ShapeFlags flags;                 ///< What it takes to read the same track again.

    /// Its name, or else its file's. Printable.
    std::string title() const;
    /// "Track: grid, 9 by 6 squares" and "Rules: standard", a line each.
    std::string summary() const;
    /// The same for a picture's caption: "2 m a square · rules: standard".
    std::string conditions() const;
    /// `result` with the keys that every result has about its track.
    json::Value described(json::Value result) const;
};

/// --format, --start, --cell-size, the flags for pictures and one for each rule option.
void declare_load_options(Options& options, SourceOptions& load);
/// Sets one of those, named without its dashes. Throws `UsageError`.
void set_load_option(SourceOptions& load, std::string_view name, std::string_view value);

/// Logs the file's warnings and notes. Throws `InputError` if it has errors; what was made
/// of a picture is first drawn, if `picture` is wanted.
OpenTrack open_track(Source source, const SourceOptions& load = {},
                     const DrawOption* picture = nullptr);
OpenTrack open_track(const std::string& file, const SourceOptions& load,
                     const DrawOption* picture = nullptr);

/// For a command that takes one track.
struct TrackOptions {
    std::string file;
    SourceOptions load;
    const DrawOption* picture = nullptr;

    void declare(Options& options);
    /// For a command with --draw.
    void declare(Options& options, const DrawOption& drawn);
    OpenTrack open() const { return open_track(file, load, picture); }
};

}  // namespace racetrack::cli
