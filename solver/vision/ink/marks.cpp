// What else was drawn on a road and beside it, and what it means.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

// In squares.
constexpr double rim_width = 0.25;
constexpr double line_width = 0.22;
constexpr double farthest_beside = 5;
/// Enough to join the halves of a stroke that crosses a line.
constexpr double widest_mark_break = 0.55;
constexpr double touching = 0.45;
constexpr double smallest_mark = 0.9;
constexpr double shortest_spur = 1.5;
constexpr double largest_scribble = 6;

bool ends_near(const Curve& piece, const Curve& other) {
    const double reach =
        static_cast<double>(other.size()) / 4 + widest_mark_break;  // Spares the search.
    return std::ranges::any_of(std::array{piece.front(), piece.back()}, [&](Spot end) {
        return (end - other.front()).length() < reach &&
               nearest_on(other, end).distance < widest_mark_break;
    });
}

/// Joins the pieces into marks, leaving out what belongs to `lines`.
std::vector<Mark> gather_marks(const std::vector<Mark>& pieces, const std::vector<Span>& lines) {
    const auto is_off_lines = [&](Spot spot) { return !is_near(lines, spot, line_width); };
    std::vector<Mark> parts;
    for (const Mark& piece : pieces) {
        for (Curve& run : runs_of(piece.pieces[0], is_off_lines)) {
            parts.push_back({{std::move(run)}, piece.pen, piece.is_on_road});
        }
    }
    if (parts.empty()) return {};  // OpenCV would index the first.
    std::vector<int> labels;
    std::vector<Mark> marks(cv::partition(parts, labels, [](const Mark& a, const Mark& b) {
        return a.pen == b.pen && a.is_on_road == b.is_on_road &&
               ends_near(a.pieces[0], b.pieces[0]);
    }));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Mark& mark = marks[labels[i]];
        mark = {std::move(mark.pieces), parts[i].pen, parts[i].is_on_road};
        mark.pieces.push_back(std::move(parts[i].pieces[0]));
    }
    return marks;
}

/// The piece as a wall, joined to the rims that it ends at.
Polyline spur_of(Curve piece, const Region& road) {
    for (int end = 0; end < 2; ++end) {
        const Foot foot = road.nearest_rim(piece.back());
        if (foot.distance < touching) {
            piece.push_back(Span{piece.back(), foot.at}.lengthened(0.02).to);
        }
        std::ranges::reverse(piece);
    }
    return to_polyline(simplified(piece, 0.04));
}

/// A mark on the road in the walls' pen is a spur of wall, a scribble, or unclear.
void read_wall_mark(const Mark& mark, const Surroundings& around, Draft& draft) {
    const std::vector<Spot> points = mark.points();
    const double extent = extent_of(points).length();
    if (extent < smallest_mark) return;
    const Spot middle = points[points.size() / 2];
    std::set<std::size_t> rims_met;
    bool meets_line = false;
    for (const Spot spot : points) {
        const Foot foot = around.road.nearest_rim(spot);
        if (foot.distance < touching) rims_met.insert(foot.rim);
        meets_line |= is_near(around.lines, spot, touching);
    }
    const double longest = length_of(std::ranges::max(mark.pieces, {}, length_of));
    const bool is_stroke = extent >= shortest_spur && longest > 0.8 * mark.length();
    const bool is_spur = is_stroke && !meets_line && (!rims_met.empty() || !around.ink.is_ruled);
    if (is_spur && rims_met.size() > 1) {
        refuse(draft, "mark-unclear",
               "a stroke joins two walls, but is no straight line across the road; erase it, "
               "as a road cannot pass under a bridge",
               middle);
    } else if (is_spur) {
        for (const Curve& piece : mark.pieces)
            std::get<Outline>(draft.layout.shape).walls.push_back(spur_of(piece, around.road));
        warn(draft, "spur-read",
             fmt::format("a stroke {} the road, and was read as wall; if it is none, erase it",
                         rims_met.empty() ? "lies on" : "runs from the wall into"),
             middle);
    } else if (extent > largest_scribble || longest > 1.5 * largest_scribble) {
        refuse(draft, "mark-unclear",
               "a long stroke in the walls' colour lies on the road, and may be a wall or a "
               "race; join it to a wall, erase it, or draw races in another colour",
               middle);
    } else {
        (is_stroke ? warn : note)(
            draft, "mark-ignored",
            "a mark on the road was ignored; if it is an obstacle, draw it as a closed "
            "outline of at least two squares",
            middle);
    }
}

}  // namespace

std::vector<Spot> Mark::points() const {
    std::vector<Spot> all;
    for (const Curve& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
    return all;
}

std::vector<Mark> find_pieces(const std::vector<Stroke>& strokes, const Region& road) {
    std::vector<Mark> pieces;
    const auto is_kept = [&](Spot spot) {
        const double distance = road.distance_to_rim(spot);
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

std::vector<Arrow> read_marks(const std::vector<Mark>& pieces, const Region& road,
                              const std::vector<Span>& lines, const Ink& ink, int wall_pen,
                              Draft& draft) {
    const std::vector<Mark> marks = gather_marks(pieces, lines);
    const Surroundings around{marks, road, lines, ink};
    std::vector<Arrow> arrows;
    bool has_other_colours = false;
    for (const Mark& mark : marks) {
        if (const auto arrow = as_arrow(mark, around)) {
            arrows.push_back(*arrow);
        } else if (mark.is_on_road && mark.pen == wall_pen) {
            read_wall_mark(mark, around, draft);
        } else if (mark.is_on_road && !has_other_colours) {
            const std::vector<Spot> points = mark.points();
            if (extent_of(points).length() < shortest_spur) continue;
            has_other_colours = true;
            // On paper they are mostly a race. Nobody races on a computer drawing.
            (ink.is_ruled ? note : warn)(
                draft, "mark-ignored",
                "marks in another colour on the road were ignored; walls and obstacles "
                "must be in the walls' pen",
                points[points.size() / 2]);
        }
    }
    return arrows;
}

}  // namespace racetrack::picture
