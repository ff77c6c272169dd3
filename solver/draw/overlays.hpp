// What is drawn over a track. Any of these can share a sheet.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "solver/draw/sheet.hpp"
#include "solver/rules/state.hpp"

namespace racetrack::draw {

struct LineStyle {
    /// Without one, moves are coloured by speed.
    std::optional<Colour> colour;
    /// For the legend, if there is a colour.
    std::string name;
    /// Light and without numbers, for a line that is not the picture's subject. Otherwise every
    /// move is numbered if there is room, else every fifth, tenth or so.
    bool thin = false;
    /// For a last move that is not driven to its end.
    bool last_move_dashed = false;
};

/// A car's line. The sheet's nodes include all of it.
void draw_line(Sheet& sheet, const Path& line, const LineStyle& style = {});

/// Highlights some nodes, such as the corridor of optimal lines.
void draw_nodes(Sheet& sheet, std::span<const Vec> nodes, Colour colour, std::string meaning);

}  // namespace racetrack::draw
