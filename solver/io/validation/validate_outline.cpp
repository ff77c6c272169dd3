#include <fmt/core.h>

#include <array>

#include "solver/io/validation/wall_network.hpp"
#include "solver/track/file_advice.hpp"
#include "solver/track/road.hpp"

namespace racetrack {
namespace {

constexpr Instant halfway{1, 2};

/// The finish line from one of its ends to its middle, and the walls that it meets on the way.
struct HalfLine {
    Segment inwards;  ///< The whole line, from this end.
    Part part;
    std::vector<std::uint32_t> pieces;
    Instant first_contact = halfway;
};

std::array<HalfLine, 2> halves_of(const Line& line, const WallNetwork& walls) {
    std::array halves{HalfLine{{line.from, line.to}, {Part::Kind::finish_from}},
                      HalfLine{{line.to, line.from}, {Part::Kind::finish_to}}};
    for (HalfLine& half : halves) {
        walls.for_each_contact(half.inwards, [&](std::uint32_t piece, Instant when) {
            if (when > halfway) return;
            half.pieces.push_back(piece);
            half.first_contact = std::min(half.first_contact, when);
        });
        std::ranges::sort(half.pieces);
    }
    return halves;
}

bool is_within(const Road& road, Point point) {
    bool inside = false;
    for (const Polyline& rim : road.rims) {
        for (std::size_t i = 1; i < rim.size(); ++i) {
            inside ^= crosses_ray({rim[i - 1], rim[i]}, point);
        }
    }
    return inside;
}

std::optional<Finding> fault_of_line_end(const Draft& draft, const HalfLine& half) {
    const Point end = half.inwards.from;
    const auto fault = [&](const char* code, Severity severity, std::string_view message) {
        return Finding{
            code, severity,
            fmt::format("the finish line ends on the road at {}, {}", to_string(end), message), end,
            draft.place_of_part(half.part)};
    };
    if (half.pieces.empty()) {
        return fault(
            "line-short", Severity::error,
            "so it does not run from wall to wall; lengthen it: it may overshoot the wall");
    }
    if (half.first_contact.numerator == 0 || !is_within(*draft.road, end)) return std::nullopt;
    // It has passed an island, or a wall with more road behind it.
    const bool is_slight = half.first_contact.value() * length_of(half.inwards) < 1;
    return fault(is_slight ? "line-overshoots" : "line-short",
                 is_slight ? Severity::warning : Severity::error,
                 "past a wall, and cars can meet it there; end it on a wall");
}

/// `message` has a {} for the middle of the finish line.
void report_middle(Draft& draft, const char* code, fmt::format_string<std::string> message) {
    const Point middle = point_along(*draft.layout.finish_line, 0.5);
    draft.report({code, Severity::error, fmt::format(message, to_string(middle)), middle,
                  draft.place_of_part(Part{Part::Kind::finish_from})});
}

void report_gap(Draft& draft, const Gap& gap, Severity severity, std::string_view effect) {
    if (draft.is_flooded_with("wall-gap")) return;
    draft.report({"wall-gap", severity,
                  fmt::format("{} through the gap in the wall from {} to {}; close it", effect,
                              to_string(gap.span.from), to_string(gap.span.to)),
                  point_along(gap.span, 0.5), draft.place_of_part(gap.end)});
}

/// The road round the middle of `line` that there would be without the gaps.
std::optional<Road> road_without(const std::vector<Gap>& gaps, const Layout& layout,
                                 const Line& line) {
    Outline mended = *layout.outline();
    for (const Gap& gap : gaps) {
        // A little longer, as its end on a slanted wall was rounded.
        const double overshoot = 1 + 0.005 / std::max(length_of(gap.span), 0.001);
        mended.walls.push_back({gap.span.from, gap.span.to, point_along(gap.span, overshoot)});
    }
    return find_road(mended, line);
}

std::vector<Gap> report_leaks(Draft& draft, const WallNetwork& walls) {
    const Layout& layout = draft.layout;
    std::vector<Gap> gaps =
        find_leaks(walls, *layout.finish_line,
                   layout.starts.empty() ? std::nullopt : std::optional(layout.starts.front()));
    if (gaps.empty()) {
        report_middle(draft, "wall-gap",
                      "no walls enclose the middle of the finish line, {}; draw them all round the "
                      "road, and the line across it");
    }
    for (const Gap& gap : gaps) report_gap(draft, gap, Severity::error, "the road leaks");
    return gaps;
}

/// The point of the line's straight that lies `squares` further out than `when`.
Point outwards_of(const HalfLine& half, Instant when, double squares) {
    return point_along(half.inwards, when.value() - squares / length_of(half.inwards));
}

/// Whether the line, or the square beyond its end, passes through the gap.
bool runs_into(const HalfLine& half, const Gap& gap) {
    return first_contact({half.inwards.middle(), outwards_of(half, {}, 1)}, gap.span).has_value();
}

/// Those of the wall at this end of the line, if the road has run round to the back of that wall.
/// They make up at most `share` of the ring.
std::vector<Gap> gaps_behind(const Draft& draft, const WallNetwork& walls, const HalfLine& half,
                             double share) {
    constexpr std::size_t most_ends = 2000;  // More are hatching, and slow to bridge.
    const Point behind = half.pieces.empty() ? outwards_of(half, {}, 1)
                                             : outwards_of(half, half.first_contact, 0.05);
    if (!is_within(*draft.road, behind) || walls.loose_ends().size() > most_ends) return {};
    std::vector<Gap> gaps = find_infield_gaps(walls, *draft.layout.finish_line, behind);
    if (gaps.empty()) return {};
    const auto infield =
        road_without(gaps, draft.layout, {{behind - half_cell, behind + half_cell}});
    if (!infield) return {};
    // A bent stroke is a wall between two roads. Only a ring that is mostly drawn was meant.
    double tolerated = 0;
    for (const Segment& piece : Outline{infield->rims}.pieces())
        tolerated += share * length_of(piece);
    for (const Gap& gap : gaps) tolerated -= length_of(gap.span);
    return tolerated >= 0 ? gaps : std::vector<Gap>{};
}

/// Reports the faults of one end of the line, unless a gap is their cause. `closed` has the gaps
/// that were errors.
void check_line_end(Draft& draft, const WallNetwork& walls, const HalfLine& half,
                    std::vector<Gap>& closed) {
    const auto is_in = [&](const std::vector<Gap>& gaps) {
        return std::ranges::any_of(gaps, [&](const Gap& gap) { return runs_into(half, gap); });
    };
    if (half.pieces.empty() && is_in(closed)) return;
    const std::optional<Finding> fault = fault_of_line_end(draft, half);
    // A line that ends beyond the wall is a further sign that no road was meant there.
    const std::vector<Gap> gaps = gaps_behind(draft, walls, half, fault ? 1.0 / 3 : 1.0 / 5);
    if (fault && (half.pieces.empty() ? !is_in(gaps) : gaps.empty())) draft.report(*fault);
    const Severity severity = fault ? fault->severity : Severity::warning;
    for (const Gap& gap : gaps) report_gap(draft, gap, severity, "cars can drive");
    if (gaps.empty() || severity != Severity::error) return;
    closed.insert(closed.end(), gaps.begin(), gaps.end());
    if (auto road = road_without(closed, draft.layout, *draft.layout.finish_line))
        draft.road = std::move(road);
}

/// A stroke that all but closes, with road on both of its sides, lets cars into an island.
void warn_of_open_rings(Draft& draft, const WallNetwork& walls, std::span<const HalfLine> halves) {
    constexpr int most_tries = 100;  // Each costs a pass over the rims.
    const bool is_infield_open = std::ranges::count(draft.findings, "wall-gap", &Finding::code) > 0;
    const std::vector<LooseEnd> ends = walls.loose_ends();
    int tries = 0;
    for (std::size_t i = 1; i < ends.size() && tries < most_tries; ++i) {
        const LooseEnd& front = ends[i - 1];
        const LooseEnd& back = ends[i];
        if (front.part.index != back.part.index) continue;
        const Gap gap{{back.at, front.at}, back.part};
        double stroke = 0;
        for (auto piece = front.piece; piece <= back.piece; ++piece) {
            stroke += length_of(walls.segments()[piece]);
        }
        if (length_of(gap.span) > stroke / 10) continue;
        const auto is_own = [&](auto piece) { return piece >= front.piece && piece <= back.piece; };
        const auto meets = [&](const HalfLine& half) {
            return std::ranges::any_of(half.pieces, is_own) || runs_into(half, gap);
        };
        if (is_infield_open && std::ranges::any_of(halves, meets)) continue;
        ++tries;
        // A wall that leads in through the opening makes it a part of the course.
        bool is_parted = false;
        walls.for_each_contact(gap.span, [&](auto piece, Instant) { is_parted |= !is_own(piece); });
        // A stroke whose ends cross has road on one side only.
        const Segment& side = walls.segments()[(front.piece + back.piece) / 2];
        const Point along = point_along(side, 0.02 / length_of(side)) - side.from;
        const Point aside{-along.y, along.x};
        if (!is_parted && is_within(*draft.road, gap.span.middle()) &&
            is_within(*draft.road, side.middle() + aside) &&
            is_within(*draft.road, side.middle() - aside)) {
            report_gap(draft, gap, Severity::warning, "cars can drive");
        }
    }
}

/// Whether more of `line` lies on the road than a pen would overshoot a wall by.
bool meets_road(const Line& line, const WallNetwork& walls, const Road& road) {
    constexpr std::size_t most_cuts = 20;  // Each costs a pass over the rims.
    const Vec middle = floor_node(line.middle());
    if (road.nodes.contains(middle) && road.nodes.contains(middle + Vec{1, 1})) return true;
    std::vector cuts{0.0, 1.0};
    walls.for_each_contact(line,
                           [&](auto /*piece*/, Instant when) { cuts.push_back(when.value()); });
    if (cuts.size() > most_cuts) return true;
    std::ranges::sort(cuts);
    const double least = std::min(0.25 / length_of(line), 0.05);
    return std::ranges::adjacent_find(cuts, [&](double from, double to) {
               return to - from > least && is_within(road, point_along(line, (from + to) / 2));
           }) != cuts.end();
}

void check_checkpoint_lines(Draft& draft, const WallNetwork& walls) {
    for (int number = 0; const Line& line : draft.layout.checkpoint_lines) {
        ++number;
        heed_limits();
        if (draft.is_flooded_with("checkpoint-off-road")) return;
        if (meets_road(line, walls, *draft.road)) continue;
        draft.report({"checkpoint-off-road", Severity::warning,
                      fmt::format("checkpoint {} at {} lies off the road, in the infield or "
                                  "outside; draw it across the road",
                                  number, to_string(line.middle())),
                      line.middle()});
    }
}

}  // namespace

void check_outline(Draft& draft) {
    if (!draft.layout.finish_line) {
        draft.report_error(
            "no-finish", "the track has no finish; add a line across the road, from wall to wall",
            file_advice(R"(in the file, add "finish" with "from", "to" and "heading")"));
        return;
    }
    const Outline& outline = *draft.layout.outline();
    const Line& line = *draft.layout.finish_line;
    const WallNetwork walls(outline);
    const auto halves = halves_of(line, walls);
    // Only a piece through the middle touches both halves.
    const auto is_in_other_half = [&](auto piece) {
        return std::ranges::binary_search(halves[1].pieces, piece);
    };
    if (std::ranges::any_of(halves[0].pieces, is_in_other_half)) {
        report_middle(draft, "line-on-wall",
                      "the middle of the finish line, {}, lies on a wall; draw the line across the "
                      "road, and only once across");
        return;
    }
    draft.road = find_road(outline, line);
    std::vector<Gap> closed;
    if (!draft.road) closed = report_leaks(draft, walls);
    if (!closed.empty()) draft.road = road_without(closed, draft.layout, line);
    if (!draft.road) return;
    for (const HalfLine& half : halves) check_line_end(draft, walls, half, closed);
    if (closed.empty()) warn_of_open_rings(draft, walls, halves);
    check_checkpoint_lines(draft, walls);
}

bool road_leads_round(const Outline& outline, const Line& finish) {
    // Walls that join the line's two halves close a ring with it, which parts front from back.
    const WallNetwork walls(outline);
    const auto halves = halves_of(finish, walls);
    return !walls.joins(halves[0].pieces, halves[1].pieces);
}

}  // namespace racetrack
