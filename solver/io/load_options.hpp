// How to read a track.
#pragma once

#include <optional>

#include "solver/io/colours.hpp"
#include "solver/track/option.hpp"
#include "solver/track/spot.hpp"

namespace racetrack {

/// As seen in the picture.
enum class Direction { clockwise, anticlockwise };

/// What the user says beside the picture. Each replaces a guess. Places are in pixels.
struct PictureOptions {
    /// On squared paper, roughly the ruling's pitch. In a drawing, exactly the side of a square.
    std::optional<double> square_size;
    /// Its ends need only be near the walls.
    std::optional<Span> finish_line;
    /// Makes the track an open one.
    std::optional<Span> start_line;
    std::optional<Direction> direction;
    std::optional<Rgb> wall_colour;
    std::optional<Rgb> finish_colour;
    /// Makes the picture a filled drawing.
    std::optional<Rgb> road_colour;
};

/// What the user says beside the file. It wins over the file.
struct LoadOptions {
    std::optional<std::string> format;
    /// What the symbols of a grid or the colours of a picture mean, as `Legend` reads it.
    std::optional<std::string> legend;
    /// Rule options as name and value, spelled as in `rule_options`.
    Settings rules;
    /// Applies the draft's `planning_rules`, under those.
    bool is_for_planning = false;
    /// Replaces the track's starts.
    std::optional<Vec> start;
    /// Metres a square, for real circuits.
    std::optional<double> cell_size;
    /// The finish, for a Moving AI map.
    std::optional<Vec> goal;
    /// Of the road in metres, for a GeoJSON or GPX circuit.
    std::optional<double> width;
    /// The name or number of one, where such a file has several.
    std::optional<std::string> circuit;
    /// From 1, in a Moving AI scenario file.
    std::optional<int> scenario;
    PictureOptions picture;

    void declare(Options& options);
    /// Those that are set of the options which decide where walls and gates lie. A saved game keeps
    /// them. Equal values are spelled alike.
    Settings shape() const;
};

}  // namespace racetrack
