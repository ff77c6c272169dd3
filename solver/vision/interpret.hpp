// What a region means as a track: which line is the finish, which way, and what else is wall.
#pragma once

#include <optional>
#include <vector>

#include "solver/track/track.hpp"
#include "solver/vision/crossbars.hpp"

namespace racetrack::picture {

/// The user's options, in squares and pens.
struct Hints {
    std::optional<Span> finish_line;
    std::optional<Span> start_line;
    std::optional<Direction> direction;
    int wall_pen = 0;
    std::optional<int> finish_pen;
    bool snaps = false;
};

struct Interpretation {
    Region road;
    /// Has a finish line only if that is beyond doubt.
    Layout layout;
    std::vector<Finding> findings;
    /// Whether anything was drawn across the road at all.
    bool has_lines = false;

    bool is_sound() const;
    void add(Severity severity, std::string code, std::string message, std::optional<Spot> at);
};

Interpretation interpret(Region road, const std::vector<Stroke>& strokes, const Ink& ink,
                         const Hints& hints);

}  // namespace racetrack::picture
