#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "racetrack/track/finding.hpp"
#include "racetrack/track/track.hpp"

namespace racetrack {

/// What a reader made of a file, faults and all. Readers do not stop at the first fault.
struct Draft {
    std::string file;    ///< As the user named it.
    std::string format;  ///< Such as "grid".
    Layout layout;
    /// False if the file was too broken to have a layout worth checking or drawing.
    bool readable = true;
    /// Filled in by validation, if the road is enclosed.
    std::optional<Road> road;
    std::vector<Finding> findings;
    /// Where the file holds a node. Empty for formats without a character for each.
    std::function<std::optional<SourcePlace>(Vec)> place_of;

    bool has_errors() const {
        return std::ranges::find(findings, Severity::error, &Finding::severity) != findings.end();
    }
};

}  // namespace racetrack
