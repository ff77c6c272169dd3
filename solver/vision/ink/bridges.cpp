// Closes the breaks in strokes: where the pen was lifted, and where other ink covers them.
#include <algorithm>
#include <map>
#include <set>

#include "solver/vision/ink/ink.hpp"

namespace racetrack::picture {
namespace {

constexpr double widest_cover = 3;
constexpr double widest_gap = 12;
constexpr double shortest_wall = 3;

struct End {
    Spot at;
    Spot outwards;
    std::size_t stroke = 0;
    double length = 0;  ///< Of the stroke.
    bool is_free = true;
};

Vec pixel_of(Spot spot, const Ink& ink) {
    return {ink.pixel_at(spot).x, ink.pixel_at(spot).y};
}

std::vector<End> ends_of(const std::vector<Stroke>& strokes, const Ink& ink) {
    std::vector<End> ends;
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const Curve& points = strokes[i].points;
        const std::size_t last = points.size() - 1;
        const auto back = std::min(last, static_cast<std::size_t>(0.7 * ink.pixels_per_square));
        const auto add = [&](Spot inner, Spot end) {
            ends.push_back({end, Span{inner, end}.direction(), i, length_of(points)});
        };
        const bool is_speck =
            strokes[i].is_loose_at_front && strokes[i].is_loose_at_back && length_of(points) < 0.2;
        if (is_speck) continue;
        if (strokes[i].is_loose_at_front) add(points[back], points.front());
        if (strokes[i].is_loose_at_back) add(points[last - back], points.back());
    }
    std::ranges::sort(ends, {}, [](const End& end) { return end.at.x; });
    return ends;
}

/// 1 if the ends point straight at each other, -1 if one points away.
double facing(const End& a, const End& b) {
    const Spot direction = Span{a.at, b.at}.direction();
    return std::min(dot(a.outwards, direction), -dot(b.outwards, direction));
}

/// Joins the free ends that `admits` lets pass, nearest and straightest first.
template <class Admits>
void join_pairs(std::vector<End>& ends, double reach, std::vector<Span>& bridges,
                const Admits& admits) {
    std::multimap<double, std::pair<End*, End*>> by_cost;
    for (auto a = ends.begin(); a != ends.end(); ++a) {
        for (auto b = a + 1; a->is_free && b != ends.end() && b->at.x - a->at.x <= reach; ++b) {
            const double distance = (b->at - a->at).length();
            const bool is_own_tail = a->stroke == b->stroke && a->length < 3 * distance;
            if (b->is_free && distance <= reach && !is_own_tail && admits(*a, *b)) {
                by_cost.emplace(distance * (2 - facing(*a, *b)), std::pair(&*a, &*b));
            }
        }
    }
    for (const auto& [cost, pair] : by_cost) {
        const auto [a, b] = pair;
        if (!a->is_free || !b->is_free) continue;
        a->is_free = b->is_free = false;
        bridges.push_back({a->at, b->at});
        // A scrap that continues a line is part of it.
        const double length = a->length + b->length;
        for (End& end : ends) {
            if (end.stroke == a->stroke || end.stroke == b->stroke)
                end.length = std::max(end.length, length);
        }
    }
}

/// The nearest place on another line, or far along the end's own, within a pen lift.
std::optional<Spot> landing_for(const End& end, const std::vector<Stroke>& strokes,
                                const Ink& ink) {
    std::optional<Spot> best;
    double least = widest_pen_lift;
    const bool is_scrap = length_of(strokes[end.stroke].points) < shortest_line;
    const auto own = static_cast<std::size_t>(2 * ink.pixels_per_square);
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const Curve& points = strokes[i].points;
        if (points.size() < own / 2) continue;
        for (std::size_t j = 0; j < points.size(); ++j) {
            const Spot step = points[j] - end.at;
            if (const double beyond = step.length() - least; beyond >= 0) {
                // Points are under two pixels apart, so the next few are too far as well.
                j += static_cast<std::size_t>(beyond * ink.pixels_per_square / 2);
                continue;
            }
            const std::size_t from_end = points.front() == end.at ? j : points.size() - j;
            // A line may overlap the one that it joins, but a scrap has its own line behind it.
            const bool is_behind = dot(step, end.outwards) < 0 && (step.length() > 0.5 || is_scrap);
            if (is_behind || (i == end.stroke && from_end < own)) continue;
            least = step.length();
            best = points[j];
        }
    }
    return best;
}

struct Tracing {
    std::map<Vec, const End*> ends;
    std::set<Vec> walls;
    std::set<Vec> others;
};

/// The shortest way along other ink from `end` to an end that faces it, or to a wall just ahead.
Curve follow_cover(const End& end, const Tracing& tracing, const Ink& ink) {
    const auto place_of = [&](Vec pixel) {
        return to_spot({pixel.x, pixel.y}, ink.pixels_per_square);
    };
    const Vec first = pixel_of(end.at, ink);
    std::map<Vec, Vec> came_from{{first, first}};
    std::vector<Vec> queue{first};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (int way = 0; way < 9; ++way) {
            Vec pixel = queue[i] + Vec{way % 3 - 1, way / 3 - 1};
            const Span chord{end.at, place_of(pixel)};
            const auto other = tracing.ends.find(pixel);
            const bool is_goal =
                (other != tracing.ends.end() && facing(end, *other->second) > 0.2) ||
                (end.length >= shortest_line && tracing.walls.contains(pixel) &&
                 chord.length() < widest_cover && dot(chord.direction(), end.outwards) > 0.8);
            if (!is_goal && !tracing.others.contains(pixel)) continue;
            if (king_length(pixel - first) > widest_gap * ink.pixels_per_square) continue;
            if (!came_from.emplace(pixel, queue[i]).second) continue;
            queue.push_back(pixel);
            if (!is_goal) continue;
            Curve path;
            for (; pixel != first; pixel = came_from[pixel]) {
                path.push_back(place_of(pixel));
            }
            return path;
        }
    }
    return {};
}

}  // namespace

std::vector<Stroke> find_covered(const std::vector<Stroke>& walls, const std::vector<Stroke>& all,
                                 const Ink& ink) {
    Tracing tracing;
    for (const Stroke& stroke : all) {
        for (const Spot spot : stroke.points) tracing.others.insert(pixel_of(spot, ink));
    }
    // Stubs are mostly bits of the other pen.
    for (const Stroke& stroke : walls) {
        if (length_of(stroke.points) < 1) continue;
        for (const Spot spot : stroke.points) {
            tracing.others.erase(pixel_of(spot, ink));
            tracing.walls.insert(pixel_of(spot, ink));
        }
    }
    const std::vector<End> ends = ends_of(walls, ink);
    for (const End& end : ends) tracing.ends.emplace(pixel_of(end.at, ink), &end);
    std::vector<Stroke> covered;
    for (const End& end : ends) {
        Curve path = follow_cover(end, tracing, ink);
        if (path.empty()) continue;
        const double chord = (path.front() - end.at).length();
        const bool is_direct = length_of(smoothed(path, 3)) < 1.2 * chord + 0.3;
        if (chord > widest_pen_lift && is_direct) covered.push_back({std::move(path)});
    }
    return covered;
}

bool is_inked(const Span& span, const Ink& ink) {
    const auto steps = static_cast<int>(span.length() * ink.pixels_per_square) + 1;
    return std::ranges::all_of(points_on(span, steps), [&](Spot spot) {
        return cv::countNonZero(ink.mask(ink.around(spot, 2))) > 0;
    });
}

Bridges find_bridges(const std::vector<Stroke>& strokes, const Ink& ink) {
    Bridges bridges;
    std::vector<End> ends = ends_of(strokes, ink);
    // A short stroke only joins what it points at.
    join_pairs(ends, widest_pen_lift, bridges.short_ones, [](const End& a, const End& b) {
        return facing(a, b) > 0.5 || (a.at - b.at).length() < 0.3 ||
               std::min(a.length, b.length) >= shortest_line;
    });
    join_pairs(ends, widest_cover, bridges.short_ones, [&](const End& a, const End& b) {
        return facing(a, b) > 0.7 && is_inked({a.at, b.at}, ink);
    });
    for (End& end : ends) {
        if (!end.is_free || end.length < shortest_line) continue;
        if (const auto landing = landing_for(end, strokes, ink)) {
            bridges.short_ones.push_back({end.at, *landing});
        } else if (ink.is_near_edge(end.at, ink.is_ruled ? 0.6 : 0.3)) {
            if (end.length >= shortest_wall) bridges.exits.push_back(end.at);
        } else {
            if (end.length >= shortest_wall) bridges.loose_ends.push_back(end.at);
            continue;
        }
        end.is_free = false;
    }
    join_pairs(ends, widest_gap, bridges.long_ones, [](const End& a, const End& b) {
        const double straightness = std::min(a.length, b.length) >= shortest_line ? 0.3 : 0.8;
        return std::max(a.length, b.length) >= shortest_wall && facing(a, b) > straightness;
    });
    return bridges;
}

}  // namespace racetrack::picture
