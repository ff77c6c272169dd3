// From a file to a track: detects the format, reads a draft and validates its structure.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "solver/io/load_options.hpp"
#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

struct Format {
    std::string_view name;
    bool (*detect)(const Text&);
    void (*read)(const Text&, const LoadOptions&, Draft&);
    /// Of `LoadOptions::shape`, the options that it reads.
    std::array<std::string_view, 3> heeded{};
};

/// What `LoadOptions::format` may be.
std::vector<std::string> format_names();

/// A validated draft of `bytes`, which came from `file`. Faults of the content become findings.
/// `more` are formats beyond the library's own, and are tried first.
Draft parse_draft(std::string bytes, const std::string& file, const LoadOptions& options = {},
                  std::span<const Format> more = {});

/// The same for a file, or "-" for standard input. Throws `InputError` if it cannot be read.
Draft read_draft(const std::string& file, const LoadOptions& options = {});

/// Applies the options to what was read from a picture, and validates it. A draft
/// that comes with errors is left unvalidated: its layout is only part of the track.
Draft complete_draft(Draft draft, const LoadOptions& options);

/// Checks a readable draft's structure, without any search, and completes it with its road and
/// default starts. If no error is found, it holds a track that keeps to the limits, whose starts
/// are distinct nodes of its road.
void validate(Draft& draft);

/// Validates a layout that a program made.
Draft make_draft(Layout layout, const std::string& file = "track");

/// The track of a validated draft. Throws `InputError` if the draft has errors.
Track make_track(Draft draft);

/// Warnings are lost this way: a program that has a user shows those of `read_draft`.
Track load_track(const std::string& file, const LoadOptions& options = {});

}  // namespace racetrack
