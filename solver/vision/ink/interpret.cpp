// What a region means as a track: which line is the finish, and which way the race runs.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

/// Where ink joins two rims: the walls run through one another, as in a figure of eight.
std::optional<Spot> find_crossed_walls(const Region& road, const Ink& ink) {
    constexpr double widest_joint = 0.5;  // Rims are rounded, so they part where strokes meet.
    for (std::size_t hole = 1; hole < road.rims.size(); ++hole) {
        for (std::size_t other = 0; other < hole; ++other) {
            for (const Spot spot : road.rims[hole]) {
                const Foot foot = nearest_on(road.rims[other], spot);
                if (foot.distance < widest_joint && is_inked({spot, foot.at}, ink)) return spot;
            }
        }
    }
    return std::nullopt;
}

/// A little longer than the span, so that it still meets the walls once both are rounded.
Line line_of(const Span& span) {
    const auto [from, to] = span.lengthened(0.02);
    return {{rounded(to), rounded(from)}};
}

class Interpreter {
public:
    Interpreter(Region road, const std::vector<Stroke>& strokes, const Ink& ink, const Hints& hints)
        : strokes_(strokes), ink_(ink), hints_(hints), road_(std::move(road)) {}

    Interpretation run() && {
        const std::vector<Mark> pieces = find_pieces(strokes_, road_);
        bars_ = find_crossbars(pieces, road_, hints_.wall_pen);
        const std::optional<Route> route = find_route();
        // A short line that was not taken for the finish may be a spur of wall.
        std::vector<Span> lines;
        for (const Crossbar& bar : bars_) {
            if (!bar.short_end || !route) lines.push_back(bar.span);
        }
        const bool has_lines = route || !lines.empty();

        Outline outline;
        for (const Curve& rim : road_.rims) outline.walls.push_back(to_polyline(rim));
        draft_.layout.shape = std::move(outline);
        const std::vector<Arrow> arrows =
            read_marks(pieces, road_, lines, ink_, hints_.wall_pen, draft_);
        if (route) lines.push_back(route->finish);
        const auto blot = std::ranges::find_if(ink_.blots, [&](Spot spot) {
            return road_.contains(spot) && road_.distance_to_rim(spot) > 0.3 &&
                   !is_near(lines, spot, 1.5);
        });
        if (blot != ink_.blots.end()) {
            refuse(draft_, "mark-unclear",
                   "a dark patch lies on the road; if it is an obstacle, draw it as an empty "
                   "outline, and if it is a shadow or an object, take another picture",
                   *blot);
        }
        if (route) {
            const Route race = directed(*route, arrows);
            draft_.layout.finish_line = line_of(race.finish);
            if (race.start) set_starts(draft_, line_of(*race.start));
        }
        return {std::move(road_), std::move(draft_), has_lines};
    }

private:
    /// Refuses a road on which a lap may not be what its author meant.
    std::optional<Route> find_route() {
        if (const auto joint = find_crossed_walls(road_, ink_)) {
            return refuse(draft_, "route-unclear",
                          "two walls meet here, as in a figure of eight; draw a road that neither "
                          "crosses itself nor closes",
                          joint);
        }
        // A second hole may be too large for an island, so that a lap may go round either.
        const std::vector<Curve>& rims = road_.rims;
        if (road_.is_ring() && !hints_.finish_line && rims.size() > 2 &&
            area_of(rims[2]) >= 0.25 * area_of(rims[1])) {
            return refuse(
                draft_, "route-unclear",
                "the road runs round two infields, as a figure of eight does; close one way, or "
                "give a finish line beside the larger infield for a lap round that alone",
                rims[2].front(), {{"finish-line"}});
        }
        const auto start = given_line(hints_.start_line, "start");
        const auto finish = given_line(hints_.finish_line, "finish");
        if (draft_.has_errors()) return std::nullopt;
        if (!road_.is_ring()) return find_open_route(start, finish);
        const auto line = finish ? finish : find_circuit_finish();
        if (!line) return std::nullopt;
        return Route{start ? std::optional(settled(*start)) : std::nullopt, settled(*line)};
    }

    /// Where the line will lie: on the ruling, and with road on both sides.
    Span settled(const Crossbar& drawn) {
        const Crossbar bar = ink_.is_ruled ? snapped(drawn, road_) : drawn;
        if (bar.is_cap) make_room_behind(bar, road_);
        return bar.span;
    }

    std::optional<Crossbar> given_line(const std::optional<Span>& given, const std::string& role) {
        if (!given) return std::nullopt;
        for (const Crossbar& cap : find_caps(road_, strokes_)) {
            if (!road_.is_ring() && cap.span.distance_to(given->middle()) < 0.6) return cap;
        }
        const auto bar = place_on_road(*given, road_);
        if (bar && (bar->cuts_ring || !road_.is_ring())) return bar;
        return refuse(draft_, "line-off-road",
                      "the given " + role +
                          " line does not cross the road once from wall to wall; give two places "
                          "in the picture, in pixels, one on each side of the road",
                      given->middle(), {{role + "-line"}});
    }

    std::vector<Crossbar> whole_bars() const {
        std::vector<Crossbar> whole = bars_;
        std::erase_if(whole, [&](const Crossbar& bar) {
            const auto is_given = [&](const std::optional<Span>& given) {
                return given && bar.span.distance_to(given->middle()) < 1;
            };
            return bar.short_end || bar.cuts_ring != road_.is_ring() ||
                   is_given(hints_.start_line) || is_given(hints_.finish_line);
        });
        return whole;
    }

    std::optional<Crossbar> find_circuit_finish() {
        std::vector<Crossbar> bars = whole_bars();
        std::erase_if(bars, [&](const Crossbar& bar) {
            return bar.pen != hints_.finish_pen.value_or(bar.pen);
        });
        if (bars.size() == 1) return bars[0];
        for (const Crossbar& bar : bars) {
            refuse(draft_, "finish-unclear",
                   fmt::format("{} lines cross the road, and this is one; say which is the finish "
                               "by its place or its colour",
                               bars.size()),
                   bar.span.middle(), {{"finish-line"}, {"finish-colour"}});
        }
        if (!bars.empty()) return std::nullopt;
        for (const Crossbar& bar : bars_) {
            if (!bar.short_end || !bar.cuts_ring) continue;
            return refuse(draft_, "line-short",
                          "the line across the road stops short of the wall; draw it from wall to "
                          "wall, or give the finish line",
                          bar.short_end, {{"finish-line"}});
        }
        return refuse(draft_, "no-finish",
                      "no straight line crosses the road from wall to wall; draw one, or give the "
                      "finish line",
                      {}, {{"finish-line"}});
    }

    /// The lines of an open road that the user did not give: those across it, or else its ends.
    std::vector<Crossbar> drawn_ends(const std::optional<Crossbar>& given) const {
        std::vector<Crossbar> bars = whole_bars();
        if (bars.size() >= (given ? 1U : 2U)) return bars;
        std::vector<Crossbar> caps = find_caps(road_, strokes_);
        caps.resize(std::min<std::size_t>(caps.size(), 2));
        if (bars.empty() && !given) return caps;
        // With one line known, the other is the end that lies far from it.
        const Spot known = (given ? *given : bars[0]).span.from;
        const Curve& rim = road_.rims[0];
        for (const Crossbar& cap : caps) {
            const double way = way_between(rim, known, cap.span.middle()) / length_of(rim);
            if (way > 0.3 && way < 0.7) bars.push_back(cap);
        }
        return bars;
    }

    std::optional<Route> find_open_route(std::optional<Crossbar> start,
                                         std::optional<Crossbar> finish) {
        std::vector<Crossbar> bars;
        if (!start || !finish) bars = drawn_ends(start ? start : finish);
        const auto take = [&](auto bar) {
            const Crossbar taken = *bar;
            bars.erase(bar);
            return taken;
        };
        if (!finish && std::ranges::count(bars, hints_.finish_pen, &Crossbar::pen) == 1) {
            finish = take(std::ranges::find(bars, hints_.finish_pen, &Crossbar::pen));
            if (start) bars.clear();
        }
        is_way_given_ = start || finish;
        if (!start && !bars.empty()) start = take(bars.begin());
        if (!finish && !bars.empty()) finish = take(bars.begin());
        if (!start && hints_.finish_line) {
            return refuse(
                draft_, "no-start",
                "the given finish line lies in an area that does not lead round; on a circuit put "
                "its middle on the road, and on an open track give a start line too",
                hints_.finish_line->middle(), {{"finish-line"}, {"start-line"}});
        }
        if (!start || !finish || !bars.empty() ||
            length_of(road_.rims[0]) < 3 * (start->span.length() + finish->span.length())) {
            return refuse(draft_, bars.empty() ? "no-finish" : "finish-unclear",
                          "the road is no ring, so it needs just two straight lines across it; "
                          "draw them, or give both the start line and the finish line",
                          {}, {{"finish-line"}, {"start-line"}});
        }
        const Span first = settled(*start);
        const Span last = settled(*finish);
        const Route route = open_route(first, last, road_);
        return is_way_given_ || bends_clockwise(route, road_) ? route : route.turned_round();
    }

    /// The route is clockwise unless its lines were given.
    Route directed(const Route& route, const std::vector<Arrow>& arrows) {
        if (is_way_given_) return route;
        if (hints_.direction) {
            return *hints_.direction == Direction::clockwise ? route : route.turned_round();
        }
        std::set<int> votes;
        std::optional<Spot> where;
        std::optional<Spot> doubt;
        for (const Arrow& arrow : arrows) {
            const int vote = vote_of(arrow.span, route, road_);
            if (vote < 0 && !arrow.is_sure) doubt = arrow.span.middle();
            if (vote == 0 || !arrow.is_sure) continue;
            votes.insert(vote);
            where = arrow.span.middle();
        }
        if (votes.size() > 1) {
            refuse(draft_, "direction-unclear", "arrows point both ways; give the direction", where,
                   {{"direction"}});
        } else if (votes.empty() && doubt) {
            refuse(draft_, "direction-unclear",
                   "this may be an arrow that points anticlockwise; give the direction", doubt,
                   {{"direction"}});
        } else if (votes.empty()) {
            note(draft_, "direction-assumed",
                 "no arrow was found, so the race runs clockwise; draw one, or give the direction",
                 route.start.value_or(route.finish).middle(), {{"direction"}});
        } else {
            note(draft_, "direction-read",
                 fmt::format("the race runs {}, as the arrow points",
                             votes.contains(1) ? "clockwise" : "anticlockwise"),
                 where);
        }
        return votes.contains(-1) ? route.turned_round() : route;
    }

    const std::vector<Stroke>& strokes_;
    const Ink& ink_;
    const Hints& hints_;
    Region road_;
    Draft draft_;
    std::vector<Crossbar> bars_;
    bool is_way_given_ = false;
};

}  // namespace

Interpretation interpret(Region road, const std::vector<Stroke>& strokes, const Ink& ink,
                         const Hints& hints) {
    return Interpreter(std::move(road), strokes, ink, hints).run();
}

}  // namespace racetrack::picture
