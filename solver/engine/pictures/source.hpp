// Any track file, picture or text. A program that needs no pictures can stay with load/.
#pragma once

#include <optional>
#include <string>

#include "solver/draw/sheet.hpp"
#include "solver/io/load.hpp"
#include "solver/vision/picture.hpp"

namespace racetrack {

struct SourceOptions : LoadOptions {
    PictureOptions picture;
};

struct Source {
    /// Validated.
    Draft draft;
    /// The user's picture, to draw over, even if no track was found in it. Nothing for a text.
    std::optional<draw::Underlay> underlay;
};

/// Reads `bytes`, which came from `file`. Faults of the content become findings.
Source parse_source(std::string bytes, const std::string& file, const SourceOptions& options = {});

/// The same for a file, or "-" for standard input. Throws `InputError` if it cannot be read.
Source read_source(const std::string& file, const SourceOptions& options = {});

}  // namespace racetrack
