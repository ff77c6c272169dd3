// From a file to a track: detects the format, reads a draft and validates its structure.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/track/draft.hpp"

namespace racetrack {

/// What the user says beside the file. It wins over the file.
struct LoadOptions {
    std::optional<std::string> format;
    /// Rule options as name and value, spelled as in `rule_options`.
    std::vector<std::pair<std::string, std::string>> rules;
    /// Replaces the track's starts.
    std::optional<Vec> start;
    /// Metres a square, for real circuits.
    std::optional<double> cell_size;
    /// The finish, for a Moving AI map.
    std::optional<Vec> goal;
    /// Of the road in metres, for a GeoJSON circuit.
    std::optional<double> width;
};

/// What `LoadOptions::format` may be.
std::vector<std::string_view> format_names();

/// A validated draft of `bytes`, which came from `file`. Faults of the content become findings.
Draft parse_draft(std::string bytes, const std::string& file, const LoadOptions& options = {});

/// The same for a file, or "-" for standard input. Throws `InputError` if it cannot be read.
Draft read_draft(const std::string& file, const LoadOptions& options = {});

/// Applies the options to what a reader from outside this library made, and validates it. A draft
/// that comes with errors is left unvalidated: its layout is only part of the track.
Draft complete_draft(Draft draft, const LoadOptions& options);

/// Validates a layout that a program made.
Draft make_draft(Layout layout, const std::string& file = "track");

/// The track of a validated draft. Throws `InputError` if the draft has errors.
Track make_track(Draft draft);

/// Warnings are lost this way: a program that has a user shows those of `read_draft`.
Track load_track(const std::string& file, const LoadOptions& options = {});

}  // namespace racetrack
