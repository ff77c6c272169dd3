// What is drawn on a sheet: a track, what lies over it, and whole races and reviews.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/draw/palette.hpp"
#include "solver/draw/sheet.hpp"
#include "solver/rules/state.hpp"
#include "solver/track/finding.hpp"
#include "solver/track/track.hpp"

namespace racetrack::draw {

/// The nodes that a picture of `layout` and of `line` on it must show.
Box extent(const Layout& layout, const Path& line = {});

/// The layout may be faulty. `road` is null for an outline that encloses none.
void draw_track(Sheet& sheet, const Layout& layout, const Road* road);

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
    /// More width, in pixels, so that it still shows under a later line.
    double border = 0;
};

/// A car's line. The sheet's nodes include all of it.
void draw_line(Sheet& sheet, const Path& line, const LineStyle& style = {});

/// Highlights some nodes, such as the corridor of optimal lines.
void draw_nodes(Sheet& sheet, std::span<const Vec> nodes, Colour colour, std::string meaning);

/// Circles each error and warning that has a place, and lists all of them in the legend. They are
/// numbered from 1 in the order given. Errors are solid and warnings dashed.
void draw_findings(Sheet& sheet, std::span<const Finding> findings);

/// A move that would have ended on `wanted`, but for the other car.
struct Detour {
    int move = 0;  ///< From 1. It may be the one after the path's last.
    Vec wanted;
    bool blocked = false;  ///< The other car stood there; else this one chose to go elsewhere.
};

/// A move that could have been better.
struct Mistake {
    int move = 0;  ///< From 1.
    std::string label;
    Vec better;
};

/// Where a crash stopped the car.
struct Contact {
    int move = 0;  ///< From 1.
    Point at;
};

/// Crosses where crashes happen, the larger the more of them. Each has its share of all.
void draw_crash_shares(Sheet& sheet, std::span<const std::pair<Vec, double>> shares);

void draw_crashes(Sheet& sheet, const Path& line, std::span<const Contact> crashes);

/// A node that the next move can go to, with a sign or a number on it.
struct Target {
    Vec at;
    std::string text;
    Colour colour;
    std::string meaning;
};

struct DrivenLine {
    Path path;
    Colour colour = palette::cars[0];
    std::string name;
    std::vector<Contact> crashes;
    std::vector<Target> targets;
    bool last_move_dashed = false;
    Path best;  ///< To compare it with, or empty.
    std::vector<Detour> detours;
    std::vector<Mistake> mistakes;
    /// Where the car went out or broke a rule, and a word or two about it.
    std::optional<Point> contact;
    std::string contact_label;
};

/// The track with the lines of the cars, in seat order, and all that befell them.
Sheet race_sheet(const Track& track, std::span<const DrivenLine> cars, const Medium& medium = {});

}  // namespace racetrack::draw
