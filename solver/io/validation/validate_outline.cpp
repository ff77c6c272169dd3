#include <fmt/core.h>

#include <array>

#include "solver/io/validation/wall_network.hpp"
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

void check_line_end(Draft& draft, const HalfLine& half) {
    const Point end = half.inwards.from;
    const auto report = [&](const char* code, Severity severity, std::string_view message) {
        draft.report(
            {code, severity,
             fmt::format("the finish line ends on the road at {}, {}", to_string(end), message),
             end, draft.place_of_part(half.part)});
    };
    if (half.pieces.empty()) {
        report("line-short", Severity::error,
               "so it does not run from wall to wall; lengthen it: it may overshoot the wall");
    } else if (half.first_contact.numerator > 0 && is_within(*draft.road, end)) {
        // It has passed an island, or a wall with more road behind it.
        const bool is_slight = half.first_contact.value() * length_of(half.inwards) < 1;
        report(is_slight ? "line-overshoots" : "line-short",
               is_slight ? Severity::warning : Severity::error,
               "past a wall, and cars can meet it there; end it on a wall");
    }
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

/// Gives the road that there would be without the leaks, so that the other checks can go on.
std::optional<Road> report_leaks(Draft& draft, const WallNetwork& walls) {
    const Layout& layout = draft.layout;
    const Line& line = *layout.finish_line;
    const std::vector<Gap> gaps = find_leaks(
        walls, line, layout.starts.empty() ? std::nullopt : std::optional(layout.starts.front()));
    if (gaps.empty()) {
        report_middle(draft, "wall-gap",
                      "no walls enclose the middle of the finish line, {}; draw them all round the "
                      "road, and the line across it");
        return std::nullopt;
    }
    Outline mended = *layout.outline();
    for (const Gap& gap : gaps) {
        report_gap(draft, gap, Severity::error, "the road leaks");
        // A little longer, as its end on a slanted wall was rounded.
        const double overshoot = 1 + 0.005 / std::max(length_of(gap.span), 0.001);
        mended.walls.push_back({gap.span.from, gap.span.to, point_along(gap.span, overshoot)});
    }
    return find_road(mended, line);
}

/// A stroke that all but closes, with road on both sides of the gap, lets cars into the infield.
void warn_of_open_rings(Draft& draft, const WallNetwork& walls) {
    constexpr double widest_gap = 2;
    constexpr int most_tries = 100;  // Each costs a pass over the rims.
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
        if (length_of(gap.span) > std::min(widest_gap, stroke / 10)) continue;
        ++tries;
        if (is_within(*draft.road, point_along(gap.span, 0.5))) {
            report_gap(draft, gap, Severity::warning, "cars can drive");
        }
    }
}

}  // namespace

void check_outline(Draft& draft) {
    if (!draft.layout.finish_line) {
        draft.report_error("no-finish",
                           R"(the track has no finish; add "finish", a line from wall to wall )"
                           R"(with "from", "to" and "heading")");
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
    if (draft.road) {
        warn_of_open_rings(draft, walls);
    } else {
        draft.road = report_leaks(draft, walls);
    }
    if (!draft.road) return;
    for (const HalfLine& half : halves) check_line_end(draft, half);
}

bool road_leads_round(const Outline& outline, const Line& finish) {
    // Walls that join the line's two halves close a ring with it, which parts front from back.
    const WallNetwork walls(outline);
    const auto halves = halves_of(finish, walls);
    return !walls.joins(halves[0].pieces, halves[1].pieces);
}

}  // namespace racetrack
