// What needs the image libraries. A program that solves text tracks goes without.
#pragma once

#include "solver/draw/sheet.hpp"
#include "solver/io/load_options.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

struct Source {
    /// Validated.
    Draft draft;
    /// The user's picture, to draw over, even if no track was found in it. Nothing for a text.
    std::optional<draw::Underlay> underlay;
};

/// Reads `bytes`, picture or text, which came from `file`. Faults of the content become findings.
Source parse_source(std::string bytes, const std::string& file, const LoadOptions& options = {});

struct Pictures {
    decltype(&parse_source) read = nullptr;
    std::string (*to_png)(const draw::Scene&) = nullptr;
    std::string (*to_pdf)(const draw::Scene&, const draw::Paper&) = nullptr;
};

Pictures with_pictures();

}  // namespace racetrack
