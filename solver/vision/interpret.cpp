#include "solver/vision/interpret.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "solver/vision/arrows.hpp"
#include "solver/vision/doubts.hpp"
#include "solver/vision/route.hpp"

namespace racetrack::picture {
namespace {

// In squares.
constexpr double touching = 0.45;
constexpr double smallest_mark = 0.9;
constexpr double shortest_spur = 1.5;
constexpr double largest_scribble = 6;

class Interpreter {
public:
    Interpreter(Region road, const std::vector<Stroke>& strokes, const Ink& ink, const Hints& hints)
        : strokes_(strokes), ink_(ink), hints_(hints), result_{.road = std::move(road)} {}

    Interpretation run() && {
        const std::vector<Mark> pieces = find_pieces(strokes_, road());
        const bool is_plain = has_plain_road();
        bars_ = find_crossbars(pieces, road(), hints_.wall_pen);
        const std::optional<Route> route = is_plain ? find_route() : std::nullopt;
        // A short line that was not taken for the finish may be a spur of wall.
        std::vector<Span> lines;
        for (const Crossbar& bar : bars_) {
            if (!bar.short_end || !route) lines.push_back(bar.span);
        }
        result_.has_lines = route || !lines.empty();

        Outline outline;
        for (const Curve& rim : road().rims) outline.walls.push_back(to_polyline(rim));
        const std::vector<Mark> marks = gather_marks(pieces, lines);
        for (const Mark& mark : marks) {
            if (const auto arrow = as_arrow(mark, {marks, road(), lines, ink_})) {
                arrows_.push_back(*arrow);
            } else {
                sort_mark(mark, lines, outline);
            }
        }
        result_.layout.shape = std::move(outline);
        if (route) lines.push_back(route->finish);
        if (const auto blot = find_blot(road(), lines, ink_)) {
            refuse("mark-unclear",
                   "a dark patch lies on the road; if it is an obstacle, draw it as an empty "
                   "outline, and if it is a shadow or an object, take another picture",
                   blot);
        }
        if (route) lay_out(directed(*route));
        return std::move(result_);
    }

private:
    const Region& road() const { return result_.road; }

    std::nullopt_t refuse(std::string code, std::string message, std::optional<Spot> at = {}) {
        result_.add(Severity::error, std::move(code), std::move(message), at);
        return std::nullopt;
    }

    /// Refuses a road on which a lap may not be what its author meant.
    bool has_plain_road() {
        if (const auto joint = find_crossed_walls(road(), ink_)) {
            refuse("route-unclear",
                   "two walls meet here, as in a figure of eight; draw a road that neither "
                   "crosses itself nor closes",
                   joint);
        } else if (const auto infield = find_second_infield(road());
                   infield && !hints_.finish_line) {
            refuse("route-unclear",
                   "the road runs round two infields, as a figure of eight does; close one way, or "
                   "give --finish-line beside the larger infield for a lap round that alone",
                   infield);
        }
        return result_.is_sound();
    }

    std::optional<Route> find_route() {
        return road().is_ring() ? find_circuit() : find_open_route();
    }

    /// Where the line will lie: on the ruling, and with road on both sides.
    Span settled(const Crossbar& drawn) {
        const Crossbar bar = hints_.snaps ? snapped(drawn, road()) : drawn;
        if (bar.is_cap) make_room_behind(bar, result_.road);
        return bar.span;
    }

    /// Takes the lines that `is_it` picks out of `bars`, and gives the first.
    template <class IsIt>
    static std::optional<Crossbar> take(std::vector<Crossbar>& bars, const IsIt& is_it) {
        const auto found = std::ranges::find_if(bars, is_it);
        if (found == bars.end()) return std::nullopt;
        const Crossbar bar = *found;
        bars.erase(found);
        return bar;
    }

    std::optional<Crossbar> given_line(const Span& given, std::string_view flag) {
        std::vector<Crossbar> caps = find_caps(road(), strokes_);
        auto bar = take(caps, [&](const Crossbar& cap) {
            return !road().is_ring() && cap.span.distance_to(given.middle()) < 0.6;
        });
        if (!bar) bar = span_road(part_on_road(given, road()), road());
        if (bar && (bar->cuts_ring || !road().is_ring())) return bar;
        return refuse(
            "line-off-road",
            fmt::format("{} does not cross the road once from wall to wall; give two places "
                        "in the picture, in pixels, one on each side of the road",
                        flag),
            given.middle());
    }

    std::vector<Crossbar> whole_bars() const {
        std::vector<Crossbar> whole = bars_;
        std::erase_if(whole, [&](const Crossbar& bar) {
            const auto is_given = [&](const std::optional<Span>& given) {
                return given && bar.span.distance_to(given->middle()) < 1;
            };
            return bar.short_end || bar.cuts_ring != road().is_ring() ||
                   is_given(hints_.start_line) || is_given(hints_.finish_line);
        });
        return whole;
    }

    std::optional<Crossbar> find_circuit_finish() {
        if (hints_.finish_line) return given_line(*hints_.finish_line, "--finish-line");
        std::vector<Crossbar> bars = whole_bars();
        std::erase_if(bars, [&](const Crossbar& bar) {
            return bar.pen != hints_.finish_pen.value_or(bar.pen);
        });
        if (bars.size() == 1) return bars[0];
        for (const Crossbar& bar : bars) {
            refuse("finish-unclear",
                   fmt::format("{} lines cross the road, and this is one; say which is the finish "
                               "with --finish-line or --finish-colour",
                               bars.size()),
                   bar.span.middle());
        }
        if (!bars.empty()) return std::nullopt;
        for (const Crossbar& bar : bars_) {
            if (!bar.short_end || !bar.cuts_ring) continue;
            return refuse("line-short",
                          "the line across the road stops short of the wall; draw it from wall to "
                          "wall, or give --finish-line",
                          bar.short_end);
        }
        return refuse("no-finish",
                      "no straight line crosses the road from wall to wall; draw one, or give "
                      "--finish-line");
    }

    /// Clockwise.
    std::optional<Route> find_circuit() {
        const auto finish = find_circuit_finish();
        if (!finish) return std::nullopt;
        Route route{.finish = settled(*finish)};
        if (hints_.start_line) {
            const auto start = given_line(*hints_.start_line, "--start-line");
            if (!start) return std::nullopt;
            route.start = settled(*start);
        }
        return route;
    }

    /// The lines of an open road that the user did not give: those across it, or else its ends.
    std::vector<Crossbar> drawn_ends(const std::vector<Crossbar>& given) const {
        std::vector<Crossbar> bars = whole_bars();
        if (bars.size() + given.size() >= 2) return bars;
        std::vector<Crossbar> caps = find_caps(road(), strokes_);
        caps.resize(std::min<std::size_t>(caps.size(), 2));
        if (bars.empty() && given.empty()) return caps;
        // With one line known, the other is the end that lies far from it.
        const Spot known = (bars.empty() ? given : bars)[0].span.from;
        const Curve& rim = road().rims[0];
        for (const Crossbar& cap : caps) {
            const double way = way_between(rim, known, cap.span.middle()) / length_of(rim);
            if (way > 0.3 && way < 0.7) bars.push_back(cap);
        }
        return bars;
    }

    std::optional<Route> find_open_route() {
        std::vector<Crossbar> given;
        std::optional<Crossbar> start;
        std::optional<Crossbar> finish;
        if (hints_.start_line) {
            start = given_line(*hints_.start_line, "--start-line");
            if (!start) return std::nullopt;
            given.push_back(*start);
        }
        if (hints_.finish_line) {
            finish = given_line(*hints_.finish_line, "--finish-line");
            if (!finish) return std::nullopt;
            given.push_back(*finish);
        }
        std::vector<Crossbar> bars = drawn_ends(given);
        const auto has_finish_colour = [&](const Crossbar& bar) {
            return bar.pen == hints_.finish_pen;
        };
        if (!finish && std::ranges::count_if(bars, has_finish_colour) == 1) {
            finish = take(bars, has_finish_colour);
        }
        is_way_given_ = start || finish;
        const auto any = [](const Crossbar& /*bar*/) { return true; };
        const bool is_complete = start && finish;
        if (!start) start = take(bars, any);
        if (!finish) finish = take(bars, any);
        if (!start && hints_.finish_line) {
            return refuse("no-start",
                          "--finish-line lies in an area that does not lead round; on a circuit "
                          "put its middle on the road, and on an open track add --start-line",
                          hints_.finish_line->middle());
        }
        if (!start || !finish || (!is_complete && !bars.empty()) ||
            length_of(road().rims[0]) < 3 * (start->span.length() + finish->span.length())) {
            return refuse(bars.empty() ? "no-finish" : "finish-unclear",
                          "the road is no ring, so it needs just two straight lines across it; "
                          "draw them, or give --start-line and --finish-line");
        }
        const Span first = settled(*start);
        const Span last = settled(*finish);
        const Route route = open_route(first, last, road());
        return is_way_given_ || bends_clockwise(route, road()) ? route : route.turned_round();
    }

    /// The route is clockwise unless its lines were given.
    Route directed(const Route& route) {
        if (is_way_given_) return route;
        if (hints_.direction) {
            return *hints_.direction == Direction::clockwise ? route : route.turned_round();
        }
        std::set<int> votes;
        std::optional<Spot> where;
        std::optional<Spot> doubt;
        for (const Arrow& arrow : arrows_) {
            const int vote = vote_of(arrow.span, route, road());
            if (vote < 0 && !arrow.is_sure) doubt = arrow.span.middle();
            if (vote == 0 || !arrow.is_sure) continue;
            votes.insert(vote);
            where = arrow.span.middle();
        }
        if (votes.size() > 1) {
            refuse("direction-unclear", "arrows point both ways; give --direction", where);
        } else if (votes.empty() && doubt) {
            refuse("direction-unclear",
                   "this may be an arrow that points anticlockwise; give --direction", doubt);
        } else if (votes.empty()) {
            result_.add(
                Severity::note, "direction-assumed",
                "no arrow was found, so the race runs clockwise; draw one, or give --direction",
                route.start.value_or(route.finish).middle());
        } else {
            result_.add(Severity::note, "direction-read",
                        fmt::format("the race runs {}, as the arrow points",
                                    votes.contains(1) ? "clockwise" : "anticlockwise"),
                        where);
        }
        return votes.contains(-1) ? route.turned_round() : route;
    }

    void lay_out(const Route& route) {
        // A little longer, so that it still meets the walls once both are rounded.
        const Spot more = route.finish.direction() * 0.02;
        result_.layout.finish_line =
            Line::facing(rounded(route.finish.from - more), rounded(route.finish.to + more),
                         rounded(route.finish.ahead()));
        if (!route.start) return;
        result_.layout.starts = nodes_at(*route.start, road());
        if (result_.layout.starts.empty()) {
            refuse("no-start",
                   "no node lies on the start line or just ahead of it; widen the road there",
                   route.start->middle());
        }
    }

    /// The piece as a wall, joined to the rims that it ends at.
    Polyline spur_of(Curve piece) const {
        for (int end = 0; end < 2; ++end) {
            const Foot foot = road().nearest_rim(piece.back()).first;
            if (foot.distance < touching) {
                piece.push_back(foot.at + Span{piece.back(), foot.at}.direction() * 0.02);
            }
            std::ranges::reverse(piece);
        }
        return to_polyline(simplified(piece, 0.04));
    }

    bool joins_two_rims(const std::vector<Spot>& points) const {
        std::set<std::size_t> rims;
        for (const Spot spot : points) {
            const auto [foot, rim] = road().nearest_rim(spot);
            if (foot.distance < touching) rims.insert(rim);
        }
        return rims.size() > 1;
    }

    void sort_mark(const Mark& mark, const std::vector<Span>& lines, Outline& outline) {
        if (!mark.is_on_road) return;
        const std::vector<Spot> points = mark.points();
        const double extent = extent_of(points).length();
        if (extent < smallest_mark) return;
        const Spot middle = points[points.size() / 2];
        if (mark.pen != hints_.wall_pen) {
            if (extent < shortest_spur || std::exchange(has_other_colours_, true)) return;
            result_.add(Severity::note, "mark-ignored",
                        "marks in another colour on the road were ignored; walls and obstacles "
                        "must be in the walls' pen",
                        middle);
            return;
        }
        const auto comes_within = [&](double reach, const auto& distance_of) {
            return std::ranges::any_of(points,
                                       [&](Spot spot) { return distance_of(spot) < reach; });
        };
        const bool meets_line = std::ranges::any_of(lines, [&](const Span& line) {
            return comes_within(touching, [&](Spot spot) { return line.distance_to(spot); });
        });
        const double longest = length_of(std::ranges::max(mark.pieces, {}, length_of));
        const bool is_spur =
            extent >= shortest_spur && !meets_line && longest > 0.8 * mark.length() &&
            comes_within(touching,
                         [&](Spot spot) { return road().nearest_rim(spot).first.distance; });
        if (is_spur && joins_two_rims(points)) {
            refuse("mark-unclear",
                   "a stroke joins two walls, but is no straight line across the road; erase it, "
                   "as a road cannot pass under a bridge",
                   middle);
        } else if (is_spur) {
            for (const Curve& piece : mark.pieces) outline.walls.push_back(spur_of(piece));
            result_.add(Severity::warning, "spur-read",
                        "a stroke runs from the wall into the road, and was read as wall; if it is "
                        "none, erase it",
                        middle);
        } else if (extent > largest_scribble || longest > 1.5 * largest_scribble) {
            refuse("mark-unclear",
                   "a long stroke in the walls' colour lies on the road, and may be a wall or a "
                   "race; join it to a wall, erase it, or draw races in another colour",
                   middle);
        } else {
            result_.add(Severity::note, "mark-ignored",
                        "a mark on the road was ignored; if it is an obstacle, draw it as a closed "
                        "outline of at least two squares",
                        middle);
        }
    }

    const std::vector<Stroke>& strokes_;
    const Ink& ink_;
    const Hints& hints_;
    Interpretation result_;
    std::vector<Crossbar> bars_;
    std::vector<Arrow> arrows_;
    bool is_way_given_ = false;
    bool has_other_colours_ = false;
};

}  // namespace

bool Interpretation::is_sound() const {
    return std::ranges::count(findings, Severity::error, &Finding::severity) == 0;
}

void Interpretation::add(Severity severity, std::string code, std::string message,
                         std::optional<Spot> at) {
    findings.push_back({std::move(code), severity, std::move(message),
                        at ? std::optional(rounded(*at)) : std::nullopt});
}

Interpretation interpret(Region road, const std::vector<Stroke>& strokes, const Ink& ink,
                         const Hints& hints) {
    return Interpreter(std::move(road), strokes, ink, hints).run();
}

}  // namespace racetrack::picture
