#include "solver/io/circuit/ribbon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "solver/track/limits.hpp"
#include "solver/track/segment_tree.hpp"

namespace racetrack::circuit {
namespace {

/// A corner that turns further is rounded in steps of at most this.
constexpr double largest_turn = std::numbers::pi / 9;
/// At such a turn, an edge point is this share of its width away from the centre line.
constexpr double least_clearance = 0.98;
/// The wall between overlapping stretches, as a share of their widths.
constexpr double wall_thickness = 0.05;
/// Pieces of the centre line within two widths of a point: enough for ten stretches side by side.
constexpr std::size_t most_neighbours = 1000;
constexpr int most_junction_sections = 1000;
constexpr std::size_t most_junctions = 100;

/// Points much closer together than the road is wide add nothing but noise to its direction.
std::vector<Section> thinned(const std::vector<Section>& points) {
    std::vector<Section> kept;
    const auto too_close = [](const Section& a, const Section& b) {
        return std::abs(a.centre - b.centre) < a.full_width() / 8;
    };
    for (const Section& point : points) {
        if (kept.empty() || !too_close(kept.back(), point)) kept.push_back(point);
    }
    while (kept.size() > 1 && too_close(kept.front(), kept.back())) kept.pop_back();
    return kept;
}

/// A section at each point, a fan of them at a sharp corner, and more along each long piece.
std::vector<Section> sections_along(const std::vector<Section>& points) {
    std::vector<Section> sections;
    int first = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Section& here = points[i];
        const Section& next = points[(i + 1) % points.size()];
        const Place in = here.centre - points[(i + points.size() - 1) % points.size()].centre;
        const Place out = next.centre - here.centre;
        const double turn = std::arg(out / in);
        const int fan = std::abs(turn) <= largest_turn
                            ? 0
                            : static_cast<int>(std::ceil(std::abs(turn) / largest_turn / 2));
        if (i == 0) first = fan;
        for (int k = -fan; k <= fan; ++k) {
            const double share = fan == 0 ? 0.5 : 0.5 + 0.5 * k / fan;
            sections.push_back(
                {here.centre, here.width, std::polar(1.0, std::arg(in) + share * turn)});
        }

        const double widths = std::abs(out) / std::min(here.full_width(), next.full_width());
        const int parts = widths <= 1 ? 1 : static_cast<int>(std::ceil(4 * widths));
        if (sections.size() + parts > limits::wall_points / 2) {
            throw Unbuildable(
                fmt::format("the circuit is too long for its width: its walls would "
                            "have more than {} points",
                            limits::wall_points));
        }
        for (int k = 1; k < parts; ++k) {
            const double share = static_cast<double>(k) / parts;
            sections.push_back({here.centre + out * share,
                                {std::lerp(here.width[right], next.width[right], share),
                                 std::lerp(here.width[left], next.width[left], share)},
                                out / std::abs(out)});
        }
    }
    std::ranges::rotate(sections, sections.begin() + first);
    return sections;
}

void measure(Ribbon& ribbon) {
    ribbon.length = 0;
    for (int i = 0; i < ribbon.size(); ++i) {
        ribbon.sections[i].distance = ribbon.length;
        ribbon.length += std::abs(ribbon[i + 1].centre - ribbon[i].centre);
    }
}

/// From `p` to the piece of the centre line that begins at section `piece`.
double distance_to(const Ribbon& ribbon, int piece, Place p) {
    const Place from = ribbon[piece].centre;
    const Place along = ribbon[piece + 1].centre - from;
    const double share = along == Place{} ? 0 : dot(p - from, along) / std::norm(along);
    return std::sqrt(std::norm(p - from - along * std::clamp(share, 0.0, 1.0)));
}

/// Whether the way along the road between two sections is much longer than the way across.
bool are_other_stretches(const Ribbon& ribbon, int a, int b) {
    const double forwards = std::abs(ribbon[a].distance - ribbon[b].distance);
    const double way = std::min(forwards, ribbon.length - forwards);
    return way > ribbon[a].full_width() + ribbon[b].full_width() &&
           way > 1.5 * std::abs(ribbon[a].centre - ribbon[b].centre);
}

/// For each section, the pieces of the centre line whose road comes near it.
auto find_neighbours(const Ribbon& ribbon) {
    std::vector<Segment> diagonals(ribbon.size());  // Of a box around each piece's road.
    for (int piece = 0; piece < ribbon.size(); ++piece) {
        const auto [from, to] = std::pair(ribbon[piece], ribbon[piece + 1]);
        const double reach = std::max(from.full_width(), to.full_width()) * (1 + wall_thickness);
        const Point margin = rounded({reach, reach});
        const Segment centre{rounded(from.centre), rounded(to.centre)};
        diagonals[piece] = {centre.least() - margin, centre.most() + margin};
    }
    return [tree = SegmentTree(std::move(diagonals))](int section) {
        const Extent own = Extent::of(tree.segments()[section]);
        std::vector<int> pieces;
        tree.search([&](const Extent& extent) { return extent.overlaps(own); },
                    [&](std::uint32_t piece) { pieces.push_back(static_cast<int>(piece)); });
        if (pieces.size() > most_neighbours) {
            throw Unbuildable("the centre line passes the same place over and over; give one lap");
        }
        return pieces;
    };
}

/// Grows the two passes until each ends well clear of the other. They may run past either end of
/// the ribbon's indices.
void grow(const Ribbon& ribbon, Junction& junction) {
    const auto is_near = [&](int section, const Stretch& other) {
        for (int piece = other.first; piece < other.last; ++piece) {
            const double reach = 0.75 * (ribbon[section].full_width() + ribbon[piece].full_width());
            if (distance_to(ribbon, piece, ribbon[section].centre) < reach) return true;
        }
        return false;
    };
    auto& [a, b] = junction.passes;
    for (bool grew = true; grew;) {
        grew = false;
        const auto extend = [&](int& end, int step, const Stretch& other) {
            if (!is_near(end, other)) return;
            end += step;
            grew = true;
        };
        extend(a.first, -1, b);
        extend(a.last, 1, b);
        extend(b.first, -1, a);
        extend(b.last, 1, a);
        if (a.last >= b.first || b.last >= a.first + ribbon.size() ||
            a.last - a.first + b.last - b.first > most_junction_sections) {
            throw Unbuildable(
                "the centre line runs over itself, or makes a loop narrower than its "
                "road; give one lap, with the points in driving order");
        }
    }
}

std::vector<Junction> find_junctions(const Ribbon& ribbon) {
    const auto neighbours_of = find_neighbours(ribbon);
    std::vector<Junction> junctions;
    const auto covers = [&](const Stretch& pass, int piece) {
        return ribbon.wrapped(piece - pass.first) <= pass.last - pass.first;
    };
    for (int a = 0; a < ribbon.size(); ++a) {
        for (const int b : neighbours_of(a)) {
            if (b <= a || !are_other_stretches(ribbon, a, b)) continue;
            const Place from = ribbon[a].centre;
            const Place to = ribbon[a + 1].centre;
            const auto share = meeting(from, to, ribbon[b].centre, ribbon[b + 1].centre);
            const auto is_known = [&](const Junction& known) {
                const auto& [one, other] = known.passes;
                return (covers(one, a) && covers(other, b)) || (covers(one, b) && covers(other, a));
            };
            if (!share || std::ranges::any_of(junctions, is_known)) continue;
            if (junctions.size() == most_junctions) {
                throw Unbuildable(
                    fmt::format("the centre line crosses itself more than {} times; "
                                "give one lap, with the points in driving order",
                                most_junctions));
            }
            junctions.push_back({from + (to - from) * *share, {{{a, a + 1}, {b, b + 1}}}});
            grow(ribbon, junctions.back());
        }
    }
    return junctions;
}

/// A finish line needs a wall at each end, so the ribbon must begin outside the junctions.
void begin_outside_junctions(Ribbon& ribbon) {
    std::vector<bool> in_junction(ribbon.size());
    for (const Junction& junction : ribbon.junctions) {
        for (const Stretch& pass : junction.passes) {
            for (int i = pass.first; i <= pass.last; ++i) in_junction[ribbon.wrapped(i)] = true;
        }
    }
    const int first =
        std::find(in_junction.begin(), in_junction.end(), false) - in_junction.begin();
    if (first == ribbon.size()) {
        throw Unbuildable(
            "the circuit is all crossings, with no place for a finish line; check "
            "the widths and the order of the points");
    }
    ribbon.start_moved = ribbon[first].distance;
    std::ranges::rotate(ribbon.sections, ribbon.sections.begin() + first);
    measure(ribbon);
    for (Junction& junction : ribbon.junctions) {
        for (Stretch& pass : junction.passes) {
            pass = {ribbon.wrapped(pass.first - first), ribbon.wrapped(pass.last - first)};
        }
    }
}

bool share_a_junction(const Ribbon& ribbon, int a, int b) {
    return std::ranges::any_of(ribbon.junctions, [&](const Junction& junction) {
        const auto& [one, other] = junction.passes;
        return (one.contains(a) && other.contains(b)) || (one.contains(b) && other.contains(a));
    });
}

/// The share of its width that a section keeps beside another stretch's piece: both give way by
/// the same share, until their edges are a wall apart.
double share_kept(const Ribbon& ribbon, const Section& section, int side, int piece) {
    const Section& other = ribbon[piece];
    const int facing = cross(other.heading, section.centre - other.centre) > 0 ? right : left;
    const double claim = std::max(other.width[facing], ribbon[piece + 1].width[facing]);
    const Place reach = section.edge(side) - section.centre;
    const auto fits = [&](double share) {
        return distance_to(ribbon, piece, section.centre + reach * share) >=
               share * (claim + wall_thickness * (claim + section.width[side]));
    };
    // In steps, since an edge that reaches right across the other road is clear of it again.
    constexpr int steps = 16;
    int step = 0;
    while (step < steps && fits((step + 1.0) / steps)) ++step;
    if (step == steps) return 1;
    double share = static_cast<double>(step) / steps;
    for (int parts = 2 * steps; parts <= 4096; parts *= 2) {
        if (fits(share + 1.0 / parts)) share += 1.0 / parts;
    }
    return share;
}

void part_overlaps(Ribbon& ribbon, double useless_width) {
    const auto neighbours_of = find_neighbours(ribbon);
    std::vector<Section> narrowed = ribbon.sections;
    for (int i = 0; i < ribbon.size(); ++i) {
        for (const int piece : neighbours_of(i)) {
            if (!are_other_stretches(ribbon, i, piece) || share_a_junction(ribbon, i, piece)) {
                continue;
            }
            for (const int side : {right, left}) {
                const double width =
                    ribbon[i].width[side] * share_kept(ribbon, ribbon[i], side, piece);
                narrowed[i].width[side] = std::min(narrowed[i].width[side], width);
            }
        }
        if (narrowed[i].full_width() < useless_width) break;
    }
    ribbon.sections = std::move(narrowed);
}

}  // namespace

std::optional<double> meeting(Place a, Place b, Place c, Place d) {
    const double turn = cross(b - a, d - c);
    if (std::abs(turn) < 1e-12) return std::nullopt;
    const auto within = [](double share) { return share >= -1e-9 && share <= 1 + 1e-9; };
    const double share = cross(c - a, d - c) / turn;
    return within(share) && within(cross(c - a, b - a) / turn) ? std::optional(share)
                                                               : std::nullopt;
}

Ribbon make_ribbon(const std::vector<Section>& points, double useless_width) {
    Ribbon ribbon{thinned(points)};
    measure(ribbon);
    const double widest = std::ranges::max(points, {}, &Section::full_width).full_width();
    if (ribbon.size() < 3 || ribbon.length < 4 * widest) {
        throw Unbuildable(
            "the centre line is too short for a road so wide; give the points and "
            "the widths in the same unit");
    }
    ribbon.sections = sections_along(ribbon.sections);
    measure(ribbon);
    ribbon.junctions = find_junctions(ribbon);
    begin_outside_junctions(ribbon);
    part_overlaps(ribbon, useless_width);
    return ribbon;
}

std::vector<bool> folded_points(const Ribbon& ribbon, int side) {
    const auto neighbours_of = find_neighbours(ribbon);
    std::vector<bool> folded(ribbon.size());
    std::optional<Place> last;
    for (int i = 0; i < ribbon.size(); ++i) {
        const Place edge = ribbon[i].edge(side);
        const auto covers = [&](int piece) {
            return distance_to(ribbon, piece, edge) < least_clearance * ribbon[i].width[side] &&
                   !are_other_stretches(ribbon, i, piece);
        };
        const bool goes_back = last && dot(edge - *last, ribbon[i].heading) <= 0;
        folded[i] = goes_back || std::ranges::any_of(neighbours_of(i), covers);
        if (!folded[i]) last = edge;
    }
    return folded;
}

}  // namespace racetrack::circuit
