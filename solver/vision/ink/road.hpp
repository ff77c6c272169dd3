// The road that strokes enclose, what else was drawn on it and beside it, and what that means.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/ink/ink.hpp"
#include "solver/vision/report.hpp"

namespace racetrack::picture {

/// Enclosed ground, with whatever was drawn across it left out.
struct Region {
    /// Closed and clockwise. The outer one is first, then the holes, largest first.
    std::vector<Curve> rims;

    bool contains(Spot spot) const;
    /// The nearest of the places that `foot_on` finds on each rim.
    template <class FootOn>
    Foot nearest(const FootOn& foot_on) const {
        Foot best;
        for (std::size_t rim = 0; rim < rims.size(); ++rim) {
            const Foot foot = foot_on(rims[rim]);
            if (foot.distance < best.distance) best = {foot.at, foot.distance, foot.piece, rim};
        }
        return best;
    }
    Foot nearest_rim(Spot spot) const {
        return nearest([&](const Curve& rim) { return nearest_on(rim, spot); });
    }
    double distance_to_rim(Spot spot) const { return nearest_rim(spot).distance; }
    /// Whether a hole is large enough for the region to be a ring round it.
    bool is_ring() const {
        return rims.size() > 1 && length_of(rims[1]) > 0.2 * length_of(rims[0]);
    }
};

struct Regions {
    /// Largest outer rim first.
    std::vector<Region> all;
    /// The length of the longest line that lies outside them all and encloses nothing.
    double longest_stray = 0;
};

Regions find_regions(const std::vector<Stroke>& strokes, const std::vector<Span>& bridges,
                     const Ink& ink);

/// Strokes of one pen that lie close together, clear of the rims and on one side of them.
struct Mark {
    std::vector<Curve> pieces;
    int pen = 0;
    bool is_on_road = false;

    std::vector<Spot> points() const;
    double length() const { return total_length(pieces); }
};

/// One mark for each piece of a stroke on the road or near it.
std::vector<Mark> find_pieces(const std::vector<Stroke>& strokes, const Region& road);

/// What a mark was drawn among.
struct Surroundings {
    const std::vector<Mark>& marks;
    const Region& road;
    const std::vector<Span>& lines;
    const Ink& ink;
};

struct Arrow {
    Span span;  ///< From tail to tip.
    /// False for a rough one, or one among writing: it may be a word.
    bool is_sure = false;
};

/// The head may be open or filled.
std::optional<Arrow> as_arrow(const Mark& mark, const Surroundings& around);

/// Gives the arrows among the `pieces` that are no part of `lines`. Of the other marks, spurs are
/// added to the draft's outline, and the rest are reported.
std::vector<Arrow> read_marks(const std::vector<Mark>& pieces, const Region& road,
                              const std::vector<Span>& lines, const Ink& ink, int wall_pen,
                              Draft& draft);

/// A start or finish line: a straight stroke from wall to wall.
struct Crossbar {
    /// Both ends lie on rims, and `from` on the outer one if either does.
    Span span;
    /// Whether it runs from the outer rim to the largest hole.
    bool cuts_ring = false;
    /// Whether it is part of the outer rim: the very end of an open road.
    bool is_cap = false;
    int pen = 0;
    /// Where the ink stops, if that is more than a pen lift from the wall.
    std::optional<Spot> short_end;
};

/// The line from rim to rim along the only stretch of `given` that lies on the road, or else
/// through its middle, if that is on the road.
std::optional<Crossbar> place_on_road(const Span& given, const Region& road);

/// The lines that were drawn across the road. A pen that raced on it draws none, but `wall_pen`.
std::vector<Crossbar> find_crossbars(const std::vector<Mark>& pieces, const Region& road,
                                     int wall_pen);

/// The short straight sides of the outer rim between two square corners, shortest first.
std::vector<Crossbar> find_caps(const Region& road, const std::vector<Stroke>& strokes);

/// Moves a line that was drawn along the ruling onto it.
Crossbar snapped(const Crossbar& bar, const Region& road);

/// Moves the wall at a cap a little outwards, so that the cap's line lies on the road.
void make_room_behind(const Crossbar& cap, Region& road);

/// The way along a road. Each line has its `from` on the driver's left.
struct Route {
    std::optional<Span> start;
    Span finish;
    bool is_open = false;

    Route turned_round() const;
};

/// Between two lines across a road that is no ring, whichever way round they are given.
Route open_route(const Span& start, const Span& finish, const Region& road);

/// Whether an open route, taken as a whole, bends to the right.
bool bends_clockwise(const Route& route, const Region& road);

/// 1 if the arrow points along the route, -1 if against it, and 0 if at something else. A route
/// round a ring must be clockwise.
int vote_of(const Span& arrow, const Route& route, const Region& road);

/// How far it is along the rim, clockwise.
double way_between(const Curve& rim, Spot from, Spot to);

/// The user's options, in squares and pens.
struct Hints {
    std::optional<Span> finish_line;
    std::optional<Span> start_line;
    std::optional<Direction> direction;
    int wall_pen = 0;
    std::optional<int> finish_pen;
};

struct Interpretation {
    Region road;
    /// Has a finish line only if that is beyond doubt.
    Draft draft;
    /// Whether anything was drawn across the road at all.
    bool has_lines = false;
};

Interpretation interpret(Region road, const std::vector<Stroke>& strokes, const Ink& ink,
                         const Hints& hints);

}  // namespace racetrack::picture
