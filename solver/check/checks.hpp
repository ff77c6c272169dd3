// The single checks, and where they report.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "solver/check/check.hpp"
#include "solver/check/road_map.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack::checking {

/// In steps. No track is spoilt by skipping fewer.
inline constexpr int least_saving = 12;

/// Adds to a report's findings, and looks up each one's place in the draft's file. Of a code it
/// keeps the first few, so a check reports its worst cases first.
struct FindingList {
    static constexpr int listed_per_code = 5;

    const Draft& draft;
    std::vector<Finding>& findings;

    void add(const std::string& code, Point at, std::string message,
             Severity severity = Severity::warning);
    /// True once findings of this code are dropped.
    bool is_full(std::string_view code) const {
        return std::ranges::count(findings, code, &Finding::code) > listed_per_code;
    }
};

/// A move that no walk can follow: through a neck without a node, or over a wall.
struct Flight {
    std::size_t landing = 0;  ///< An index into the route's nodes.
    Point at;
};

/// The first lap of a line, as a walk from node to node.
struct Route {
    /// The line up to the move that ends lap 1.
    Path lap;
    /// From the start, or from the finish line if the start is behind it. Never empty.
    Nodes nodes;
    /// Indices into `nodes`: the ends of the moves that pass checkpoints.
    std::vector<std::size_t> checkpoints;
    std::vector<Flight> flights;
    /// Of the moves, in squares.
    double length = 0;
};

/// `line` finishes.
Route trace_route(const RoadMap& map, const Referee& referee, const Path& line);

/// A bend ends where the line turns the other way, or where it is fastest between two brakings.
std::vector<Bend> find_bends(const Path& line);

/// Reports each stretch of the route with no room for `cars`, and returns the narrowest place.
std::optional<Neck> check_necks(const RoadMap& map, const Route& route, int cars,
                                FindingList& found);

/// Reports where the route leaves out a long way round, or never enters most of the road.
void check_shortcuts(const RoadMap& map, const Route& route, FindingList& found);

/// Reports where two wall cells meet at a corner only, once for each slanting wall.
void check_diagonal_gaps(const Layout& layout, const Road& road, FindingList& found);

/// Reports those that face backwards or are out of order.
void check_checkpoints(const RoadMap& map, const Referee& referee, const Route& route,
                       FindingList& found);

struct Blockage {
    Point at;
    /// The steps of the road that would run through it, less the cost of digging.
    int merit = 0;
};

/// The wall that best explains why `near` does not meet `far`. Of all ways through walls, it is on
/// the one that would make the longest road for the least digging: a way through the side of the
/// road would be a shortcut. Each flood counts steps from its own end of the road. This only
/// points; the search decides.
std::optional<Blockage> find_blockage(const RoadMap& map, const Walls& walls, const Flood& near,
                                      const Flood& far);

/// For a track on which no line finishes: reports at least one gate, and any other dead areas.
void check_unsolvable(const RoadMap& map, const FinishTable& table, FindingList& found);

/// For a track with a route.
void check_dead_areas(const RoadMap& map, const FinishTable& table, const Route& route,
                      FindingList& found);

/// For a grid that cannot be searched, and whose cars cannot jump: the cells that are joined to
/// neither a start nor the finish.
void check_dead_cells(const RoadMap& map, FindingList& found);

/// Just past the first wall within `reach` squares beyond `end`, seen from `other`; or else `end`.
Point on_to_wall(const SegmentIndex& walls, Point end, Point other, double reach);

/// The track that a draft with a road would be once its errors are mended in the obvious way, so
/// that one pass can report what lies behind them. Nothing if an error has no such cure.
std::optional<Track> repaired(const Draft& draft);

}  // namespace racetrack::checking
