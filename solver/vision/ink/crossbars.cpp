// The start and finish lines: straight strokes across the road, or its ends.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

// In squares.
constexpr double straightness = 0.25;
constexpr double widest_break = 0.6;
constexpr double snap_reach = 0.3;
constexpr double longest_cap = 15;
/// Lines closer than this are one line, drawn double or chequered.
constexpr double least_spacing = 1.6;
/// Each is held against all the ink on the road, so only the longest are tried.
constexpr std::size_t most_sides = 300;

struct Dot {
    Spot at;
    int pen = 0;
};

/// The line along `rough` from rim to rim, if its middle is on the road.
std::optional<Crossbar> span_road(const Span& rough, const Region& road) {
    if (rough.length() == 0 || !road.contains(rough.middle())) return std::nullopt;
    const auto hit = [&](Spot way) {
        return road.nearest([&](const Curve& rim) { return first_hit(rim, rough.middle(), way); });
    };
    Foot from = hit(rough.direction() * -1);
    Foot to = hit(rough.direction());
    if (from.rim > to.rim) std::swap(from, to);
    return Crossbar{{from.at, to.at}, from.rim == 0 && to.rim == 1};
}

/// The straight line that fits the dots best.
Span fit_line(const std::vector<Dot>& dots) {
    Spot mean;
    for (const Dot& dot : dots) mean = mean + dot.at * (1 / static_cast<double>(dots.size()));
    Spot doubled;  // With twice the angle, opposite directions agree.
    for (const Dot& dot : dots) {
        const Spot step = dot.at - mean;
        doubled = doubled + Spot{step.x * step.x - step.y * step.y, 2 * step.x * step.y};
    }
    const double angle = std::atan2(doubled.y, doubled.x) / 2;
    const Spot direction{std::cos(angle), std::sin(angle)};
    return {mean - direction, mean + direction};
}

/// The longest stretch of `span` along which the dots leave no break.
Span inked_part(const Span& span, const std::vector<Dot>& dots) {
    std::vector<double> stations;
    stations.reserve(dots.size());
    for (const Dot& each : dots) stations.push_back(dot(each.at - span.from, span.direction()));
    std::ranges::sort(stations);
    Span best{span.from, span.from};
    for (std::size_t first = 0, i = 1; i < stations.size(); ++i) {
        if (stations[i] - stations[i - 1] > widest_break) first = i;
        if (stations[i] - stations[first] <= best.length()) continue;
        best = {span.from + span.direction() * stations[first],
                span.from + span.direction() * stations[i]};
    }
    return best;
}

/// The crossbar that `side` is a part of, if any.
std::optional<Crossbar> extend(const Span& side, const std::vector<Dot>& dots, const Region& road) {
    std::optional<Crossbar> bar = span_road(side, road);
    std::vector<Dot> near;
    for (int round = 0; round < 3 && bar; ++round) {
        near = dots;
        std::erase_if(
            near, [&](const Dot& dot) { return bar->span.distance_to(dot.at) >= straightness; });
        if (near.size() < 3) return std::nullopt;
        bar = span_road(fit_line(near), road);
    }
    if (!bar) return bar;
    const Span& span = bar->span;
    const bool is_across = road.distance_to_rim(span.middle()) > 0.27 * span.length();
    const Span inked = inked_part(span, near);
    if (!is_across || inked.length() < 0.5 * span.length()) return std::nullopt;
    const double before = (inked.from - span.from).length();
    const double after = (inked.to - span.to).length();
    if (std::max(before, after) > widest_pen_lift)
        bar->short_end = before > after ? inked.from : inked.to;
    std::map<int, int> votes;
    for (const Dot& dot : near) ++votes[dot.pen];
    bar->pen =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    return bar;
}

/// In radians, positive to the right.
double turn_between(Spot before, Spot after) {
    return std::atan2(cross(before, after), dot(before, after));
}

}  // namespace

std::optional<Crossbar> place_on_road(const Span& given, const Region& road) {
    const auto parts =
        runs_of(points_on(given, 200), [&](Spot spot) { return road.contains(spot); });
    return span_road(parts.size() == 1 ? Span{parts[0].front(), parts[0].back()} : given, road);
}

std::vector<Crossbar> find_crossbars(const std::vector<Mark>& pieces, const Region& road,
                                     int wall_pen) {
    std::map<int, double> drawn;
    for (const Mark& piece : pieces) drawn[piece.pen] += piece.is_on_road ? piece.length() : 0;
    const double race_length = std::max(25.0, 0.15 * total_length(road.rims));
    std::vector<Dot> dots;
    std::vector<Span> sides;
    for (const Mark& piece : pieces) {
        if (!piece.is_on_road) continue;
        for (const Spot spot : piece.pieces[0]) dots.push_back({spot, piece.pen});
        const Curve corners = simplified(piece.pieces[0], straightness);
        for (std::size_t i = 1; i < corners.size(); ++i)
            sides.push_back({corners[i - 1], corners[i]});
    }
    std::erase_if(sides, [](const Span& side) { return side.length() < 0.4; });
    std::ranges::stable_sort(sides, std::greater{}, &Span::length);
    sides.resize(std::min(sides.size(), most_sides));

    std::vector<Crossbar> bars;
    for (const Span& side : sides) {
        const auto bar = extend(side, dots, road);
        if (!bar || (bar->pen != wall_pen && drawn[bar->pen] > race_length)) continue;
        const auto twin = std::ranges::find_if(bars, [&](const Crossbar& other) {
            return other.span.distance_to(bar->span.middle()) < least_spacing;
        });
        if (twin == bars.end()) {
            bars.push_back(*bar);
        } else if (twin->short_end && !bar->short_end) {
            *twin = *bar;
        }
    }
    return bars;
}

std::vector<Crossbar> find_caps(const Region& road, const std::vector<Stroke>& strokes) {
    constexpr double least_turn = 0.85;
    Curve corners = simplified(road.rims[0], 0.3);
    corners.pop_back();
    const std::size_t count = corners.size();
    std::vector<Crossbar> caps;
    for (std::size_t i = 0; i < count; ++i) {
        const auto side = [&](std::size_t j) {
            return Span{corners[j % count], corners[(j + 1) % count]};
        };
        const Span span = side(i + 1);
        if (span.length() < 1 || span.length() > longest_cap ||
            turn_between(side(i).direction(), span.direction()) < least_turn ||
            turn_between(span.direction(), side(i + 2).direction()) < least_turn) {
            continue;
        }
        // The corners are rounded, so the line is taken from between them.
        const Spot quarter = (span.to - span.from) * 0.25;
        const Span core{nearest_on(road.rims[0], span.from + quarter).at,
                        nearest_on(road.rims[0], span.to - quarter).at};
        const Spot inwards = core.ahead() * -0.4;
        const auto inner = span_road({core.from + inwards, core.to + inwards}, road);
        if (!inner || inner->span.length() > span.length() + 1.5) continue;
        const auto nearest = std::ranges::min_element(strokes, {}, [&](const Stroke& stroke) {
            return nearest_on(stroke.points, span.middle()).distance;
        });
        caps.push_back({.span = {inner->span.from - inwards, inner->span.to - inwards},
                        .is_cap = true,
                        .pen = nearest->pen});
    }
    std::ranges::stable_sort(caps, {}, [](const Crossbar& cap) { return cap.span.length(); });
    return caps;
}

Crossbar snapped(const Crossbar& bar, const Region& road) {
    for (double Spot::* axis : {&Spot::x, &Spot::y}) {
        const double ruled = std::round(bar.span.middle().*axis);
        Crossbar moved = bar;
        if (std::abs(std::exchange(moved.span.from.*axis, ruled) - ruled) > snap_reach ||
            std::abs(std::exchange(moved.span.to.*axis, ruled) - ruled) > snap_reach) {
            continue;
        }
        if (bar.is_cap) return moved;
        const auto across = span_road(moved.span, road);
        if (!across || across->cuts_ring != bar.cuts_ring) continue;
        moved.span = across->span;
        return moved;
    }
    return bar;
}

void make_room_behind(const Crossbar& cap, Region& road) {
    constexpr double depth = 0.5;
    Curve& rim = road.rims[0];
    const Spot outwards = cap.span.ahead() * depth;
    const Foot before = nearest_on(rim, cap.span.from - outwards);
    const Foot after = nearest_on(rim, cap.span.to - outwards);
    const std::size_t count = rim.size() - 1;
    Curve wider{cap.span.from, cap.span.from + outwards, cap.span.to + outwards, cap.span.to,
                after.at};
    for (std::size_t i = after.piece; i != before.piece; i = (i + 1) % count) {
        wider.push_back(rim[i + 1]);
    }
    wider.push_back(before.at);
    wider.push_back(wider.front());
    rim = std::move(wider);
}

}  // namespace racetrack::picture
