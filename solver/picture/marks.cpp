#include "racetrack/picture/marks.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace racetrack::picture {
namespace {

// In squares.
constexpr double rim_width = 0.25;
constexpr double line_width = 0.22;
constexpr double farthest_beside = 5;
/// Enough to join the halves of a stroke that crosses a line.
constexpr double widest_break = 0.55;

/// The runs of points that `keeps` lets pass.
template <class Keeps>
std::vector<Curve> runs_of(const Curve& curve, const Keeps& keeps) {
    std::vector<Curve> runs(1);
    for (const Spot spot : curve) {
        if (keeps(spot)) {
            runs.back().push_back(spot);
        } else if (!runs.back().empty()) {
            runs.emplace_back();
        }
    }
    std::erase_if(runs, [](const Curve& run) { return run.size() < 2; });
    return runs;
}

bool ends_near(const Curve& piece, const Curve& other) {
    const double reach =
        static_cast<double>(other.size()) / 4 + widest_break;  // Spares the search.
    return std::ranges::any_of(std::array{piece.front(), piece.back()}, [&](Spot end) {
        return norm(end - other.front()) < reach && nearest_on(other, end).distance < widest_break;
    });
}

/// Whether the points are a shaft from `tail` and two barbs that sweep back from `tip`.
bool is_arrow(const std::vector<Spot>& points, Spot tail, Spot tip) {
    const Span shaft{tail, tip};
    const double length = shaft.length();
    const Spot axis = shaft.direction();
    const auto aside = [&](Spot point) {
        return dot(tip - point, axis) < 0.6 * length ? cross(axis, point - tip) : 0.0;
    };
    const auto [left, right] = std::ranges::minmax(points, {}, aside);
    const double narrower = std::min(-aside(left), aside(right));
    if (narrower < 0.12 || narrower < 0.3 * std::max(-aside(left), aside(right))) return false;
    const std::array barbs{Span{tip, left}, Span{tip, right}};
    for (const Span& barb : barbs) {
        const double sweep = -dot(barb.direction(), axis);
        if (sweep < 0.35 || sweep > 0.98) return false;
    }
    const double slack = 0.1 + 0.04 * length;
    const auto is_drawn = [&](Spot spot) {
        return std::ranges::any_of(points,
                                   [&](Spot point) { return norm(point - spot) < 2 * slack; });
    };
    const auto fitting = std::ranges::count_if(points, [&](Spot point) {
        return shaft.distance_to(point) < 1.3 * slack || barbs[0].distance_to(point) < slack ||
               barbs[1].distance_to(point) < slack || Span{left, right}.distance_to(point) < slack;
    });
    return static_cast<double>(fitting) > 0.9 * static_cast<double>(points.size()) &&
           is_drawn(shaft.middle());
}

}  // namespace

std::vector<Spot> Mark::points() const {
    std::vector<Spot> all;
    for (const Curve& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
    return all;
}

double Mark::length() const {
    double sum = 0;
    for (const Curve& piece : pieces) sum += length_of(piece);
    return sum;
}

std::vector<Mark> find_pieces(const std::vector<Stroke>& strokes, const Region& road) {
    std::vector<Mark> pieces;
    const auto is_kept = [&](Spot spot) {
        const double distance = road.nearest_rim(spot).first.distance;
        return distance > rim_width && (distance < farthest_beside || road.contains(spot));
    };
    for (const Stroke& stroke : strokes) {
        for (Curve& run : runs_of(smoothed(stroke.points, 2), is_kept)) {
            const bool is_on_road = road.contains(run.front());
            pieces.push_back({{std::move(run)}, stroke.pen, is_on_road});
        }
    }
    return pieces;
}

std::vector<Mark> gather_marks(const std::vector<Mark>& pieces, const std::vector<Span>& lines) {
    const auto is_off_lines = [&](Spot spot) {
        return std::ranges::none_of(
            lines, [&](const Span& line) { return line.distance_to(spot) < line_width; });
    };
    std::vector<Mark> parts;
    for (const Mark& piece : pieces) {
        for (Curve& run : runs_of(piece.pieces[0], is_off_lines)) {
            parts.push_back({{std::move(run)}, piece.pen, piece.is_on_road});
        }
    }
    boost::disjoint_sets_with_storage<> sets(parts.size());
    for (std::size_t a = 0; a < parts.size(); ++a) {
        for (std::size_t b = 0; b < parts.size(); ++b) {
            if (parts[a].pen == parts[b].pen && parts[a].is_on_road == parts[b].is_on_road &&
                ends_near(parts[a].pieces[0], parts[b].pieces[0])) {
                sets.union_set(a, b);
            }
        }
    }
    std::map<std::size_t, std::size_t> mark_of_set;
    std::vector<Mark> marks;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto [entry, is_new] = mark_of_set.emplace(sets.find_set(i), marks.size());
        if (is_new) marks.push_back({{}, parts[i].pen, parts[i].is_on_road});
        marks[entry->second].pieces.push_back(std::move(parts[i].pieces[0]));
    }
    return marks;
}

std::optional<Span> as_arrow(const Mark& mark) {
    const std::vector<Spot> points = mark.points();
    const Span extent = extent_of(points);
    if (extent.length() < 1.3 || extent.length() > 15) return std::nullopt;
    const bool forwards = is_arrow(points, extent.from, extent.to);
    if (forwards == is_arrow(points, extent.to, extent.from)) return std::nullopt;
    return forwards ? extent : Span{extent.to, extent.from};
}

}  // namespace racetrack::picture
