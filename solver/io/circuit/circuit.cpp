#include "solver/io/circuit/circuit.hpp"

#include <fmt/core.h>

#include "solver/io/circuit/ribbon.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/road.hpp"
#include "solver/track/segment_index.hpp"

namespace racetrack::circuit {
namespace {

/// In squares. A narrower road has no unbroken chain of nodes when it runs diagonally.
constexpr double least_width = 1.5;
/// What a suggested cell size aims at.
constexpr double good_width = 4;
/// Squares between the walls and the axes.
constexpr double paper_margin = 2;
/// In metres.
constexpr double default_cell_size = 2;
constexpr double least_cell_size = 1e-6;

/// The largest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at most `value`.
double round_size_below(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

/// The box round a circuit's road, in metres.
class Footprint {
public:
    explicit Footprint(const CentreLine& centre) {
        const auto [west, east] = std::ranges::minmax(centre, {}, &CentrePoint::east);
        const auto [south, north] = std::ranges::minmax(centre, {}, &CentrePoint::north);
        for (const CentrePoint& p : centre)
            reach_ = std::max({reach_, p.right_width, p.left_width});
        west_ = west.east;
        north_ = north.north;
        across_ = east.east - west.east + 2 * reach_;
        down_ = north.north - south.north + 2 * reach_;
    }

    /// From the top left.
    Place place_of(const CentrePoint& p) const {
        return {p.east - west_ + reach_, north_ - p.north + reach_};
    }

    bool fits(double cell_size) const {
        const double columns = across_ / cell_size + 2 * paper_margin;
        const double rows = down_ / cell_size + 2 * paper_margin;
        return std::max(columns, rows) <= limits::coordinate && columns * rows <= limits::cells;
    }
    /// The first round size from `cell_size` up that fits.
    double fitting_size(double cell_size) const {
        cell_size = round_size_below(cell_size);
        while (!fits(cell_size)) cell_size = round_size_below(cell_size * 2.6);
        return cell_size;
    }
    /// Where the road is narrower than this, no cell size that fits leaves room for a car.
    double narrowest_road() const { return least_width * fitting_size(least_cell_size); }

    std::string size() const { return fmt::format("{:.0f} by {:.0f} m", across_, down_); }

private:
    double reach_ = 0;
    double west_ = 0;
    double north_ = 0;
    double across_ = 0;
    double down_ = 0;
};

/// The size that it advises both fits and leaves room.
void check_cell_size(const std::vector<Section>& sections, const Footprint& footprint,
                     const Draft& draft) {
    const double cell_size = *draft.cell_size;
    const double width = std::ranges::min(sections, {}, &Section::full_width).full_width();
    if (width >= least_width && footprint.fits(cell_size)) return;
    const double metres = width * cell_size;
    if (metres < footprint.narrowest_road()) {
        throw Unbuildable(fmt::format(
            "the road has almost no width in places, for a circuit of {}, or runs back over "
            "itself; check the widths and the order of the points, and look for a stray one",
            footprint.size()));
    }
    const bool fits = footprint.fits(cell_size);
    const std::string fault =
        fits ? fmt::format(" there is no room for a car where the road is {:.3g} m wide", metres)
             : fmt::format(", this circuit of {} is past the limit of {} squares, or {} a side",
                           footprint.size(), limits::cells, limits::coordinate);
    const double better =
        footprint.fitting_size(fits ? std::max(metres / good_width, least_cell_size) : cell_size);
    throw InputError(
        draft.file, "cell-size",
        fmt::format("at {:g} m a square{}; try a cell size of {:g} m", cell_size, fault, better),
        {{"cell-size", fmt::format("{:g}", better)}});
}

std::vector<Section> in_squares(const CentreLine& centre, const Footprint& footprint,
                                double cell_size) {
    std::vector<Section> points;
    points.reserve(centre.size());
    for (const CentrePoint& p : centre) {
        points.push_back({footprint.place_of(p) / cell_size + Place{paper_margin, paper_margin},
                          {p.right_width / cell_size, p.left_width / cell_size}});
    }
    return points;
}

/// A straight piece of an edge, which begins at a section.
struct Piece {
    int section = 0;
    Place from;
    Place to;
};

std::vector<Piece> edge_of(const Ribbon& ribbon, int side) {
    const std::vector<bool> folded = folded_points(ribbon, side);
    std::vector<Piece> edge;
    for (int i = 0; i < ribbon.size(); ++i) {
        if (!folded[i]) edge.push_back({i, ribbon[i].edge(side)});
    }
    for (std::size_t i = 0; i < edge.size(); ++i) edge[i].to = edge[(i + 1) % edge.size()].from;
    return edge;
}

/// The road of one stretch.
class Patch {
public:
    Patch(const std::array<std::vector<Piece>, 2>& edges, const Stretch& stretch) {
        std::array<std::vector<Place>, 2> ends;
        for (const int side : {right, left}) {
            const auto first =
                std::ranges::lower_bound(edges[side], stretch.first, {}, &Piece::section);
            const auto end =
                std::ranges::upper_bound(edges[side], stretch.last, {}, &Piece::section);
            if (first == end) return;
            walls_.insert(walls_.end(), first, end);
            ends[side] = {first->from, std::prev(end)->to};
        }
        rim_ = walls_;
        for (const int end : {0, 1}) rim_.push_back({0, ends[right][end], ends[left][end]});
    }

    const std::vector<Piece>& walls() const { return walls_; }

    bool contains(Place p) const {
        const auto passes_left = [&](const Piece& piece) {
            const bool ends_below = piece.to.imag() > p.imag();
            return (piece.from.imag() > p.imag()) != ends_below &&
                   (cross(piece.to - piece.from, p - piece.from) < 0) == ends_below;
        };
        return std::ranges::count_if(rim_, passes_left) % 2 == 1;
    }

private:
    std::vector<Piece> walls_;
    std::vector<Piece> rim_;
};

/// Adds the parts of `piece` that lie on none of the `roads`.
void add_outside(const Piece& piece, const std::vector<const Patch*>& roads, Outline& outline) {
    std::vector<Place> cuts{piece.from, piece.to};
    for (const Patch* road : roads) {
        for (const Piece& wall : road->walls()) {
            // Both pieces must be cut at the very same point, so always measure along the earlier.
            const auto [a, b] = std::minmax(piece, wall, [](const Piece& one, const Piece& other) {
                return one.section < other.section;
            });
            if (const auto share = meeting(a.from, a.to, b.from, b.to)) {
                cuts.push_back(a.from + (a.to - a.from) * *share);
            }
        }
    }
    std::ranges::sort(cuts, {},
                      [&](Place p) { return dot(p - piece.from, piece.to - piece.from); });
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Place middle = (cuts[i - 1] + cuts[i]) / 2.0;
        const auto covers = [&](const Patch* road) { return road->contains(middle); };
        // A part too short to judge is kept, so that no gap opens.
        if (std::abs(cuts[i] - cuts[i - 1]) < 1e-6 || std::ranges::none_of(roads, covers)) {
            outline.walls.push_back({rounded(cuts[i - 1]), rounded(cuts[i])});
        }
    }
}

/// The right wall and the left, in loose pieces, with the junctions opened.
std::array<Outline, 2> wall_pieces(const Ribbon& ribbon) {
    const std::array edges{edge_of(ribbon, right), edge_of(ribbon, left)};
    std::vector<std::pair<Stretch, Patch>> crossed_by;
    for (const Junction& junction : ribbon.junctions) {
        const auto& [one, other] = junction.passes;
        crossed_by.emplace_back(one, Patch(edges, other));
        crossed_by.emplace_back(other, Patch(edges, one));
    }
    std::array<Outline, 2> walls;
    for (const int side : {right, left}) {
        for (const Piece& piece : edges[side]) {
            std::vector<const Patch*> roads;
            for (const auto& [stretch, road] : crossed_by) {
                if (stretch.contains(piece.section)) roads.push_back(&road);
            }
            add_outside(piece, roads, walls[side]);
        }
    }
    return walls;
}

[[noreturn]] void no_ring() {
    throw Unbuildable(
        "the edges make no road round an infield; check the widths and the order of "
        "the points");
}

using Edges = std::array<SegmentIndex, 2>;

/// From the right wall to the left. Nothing where one is out of reach, as in the tip of a sharp
/// corner.
std::optional<Line> line_across(const Section& section, const Edges& walls) {
    const Place middle = (section.edge(right) + section.edge(left)) / 2.0;
    std::array<Point, 2> ends;
    for (const int side : {right, left}) {
        const Place ray = section.outwards(side) * section.full_width();
        const auto contact = walls[side].first_contact({rounded(middle), rounded(middle + ray)});
        if (!contact) return std::nullopt;
        // A little into the wall, so that rounding leaves no way past.
        ends[side] = rounded(middle + ray * contact->value() + section.outwards(side) * 0.005);
    }
    const auto is_met_once = [&](const SegmentIndex& wall) {
        const auto there = wall.first_contact({ends[right], ends[left]});
        const auto back = wall.first_contact({ends[left], ends[right]});
        return there && *there == Instant{back->denominator - back->numerator, back->denominator};
    };
    if (!std::ranges::all_of(walls, is_met_once)) return std::nullopt;
    return Line::facing(ends[right], ends[left], rounded(section.heading));
}

/// The first line that fits at least `distance` along the centre line, and its own distance.
std::pair<Line, double> line_after(double distance, const Ribbon& ribbon, const Edges& walls) {
    for (const Section& section : ribbon.sections) {
        if (section.distance < distance) continue;
        if (const auto line = line_across(section, walls)) return {*line, section.distance};
    }
    no_ring();
}

/// Three lines on each stretch between two passes through junctions. A car that turns off must then
/// drive more of the stretch twice than it leaves out. The finish line guards the last stretch.
std::vector<Line> checkpoints(const Ribbon& ribbon, const Edges& walls) {
    std::vector<Stretch> passes;
    for (const Junction& junction : ribbon.junctions) {
        passes.insert(passes.end(), junction.passes.begin(), junction.passes.end());
    }
    std::ranges::sort(passes, {}, &Stretch::first);
    std::vector<Line> lines;
    int reached = 0;
    for (std::size_t i = 1; i < passes.size(); ++i) {
        reached = std::max(reached, passes[i - 1].last);
        if (reached >= passes[i].first) continue;
        const Section& first = ribbon[reached];
        const double length = ribbon[passes[i].first].distance - first.distance;
        const int count = length < 6 * first.full_width() ? 1 : 3;
        for (int k = 0; k < count; ++k) {
            const double distance = first.distance + length * (k + 0.5) / count;
            lines.push_back(line_after(distance, ribbon, walls).first);
        }
    }
    return lines;
}

/// A file that was cut short would else pass for a shorter circuit.
void warn_of_open_end(const std::vector<Section>& points, double cell_size, Draft& draft) {
    if (std::ranges::count(draft.findings, "open-circuit", &Finding::code) > 0) return;
    double longest = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        longest = std::max(longest, std::abs(points[i].centre - points[i - 1].centre));
    }
    const double gap = std::abs(points.front().centre - points.back().centre);
    if (gap <= 5 * longest || gap <= points.back().full_width()) return;
    draft.report(
        {"open-circuit", Severity::warning,
         fmt::format("the last point is {:.0f} m from the first, and a straight now joins them; "
                     "check that the file is complete",
                     gap * cell_size),
         rounded(points.back().centre)});
}

}  // namespace

void build(const CentreLine& centre, std::optional<double> wanted_size, Draft& draft) try {
    const double cell_size = draft.cell_size.emplace(wanted_size.value_or(default_cell_size));
    if (!std::isfinite(cell_size) || cell_size < least_cell_size || cell_size > 1e6) {
        throw InputError(draft.file, "cell-size",
                         "the cell size must be from 0.000001 to 1000000 metres, such as 2",
                         {{"cell-size"}});
    }
    if (centre.size() < 3) throw Unbuildable("a circuit needs at least three points; add more");
    const Footprint footprint(centre);
    const std::vector<Section> points = in_squares(centre, footprint, cell_size);
    check_cell_size(points, footprint, draft);
    warn_of_open_end(points, cell_size, draft);
    const Ribbon ribbon =
        make_ribbon(points, std::min(least_width, footprint.narrowest_road() / cell_size));
    check_cell_size(ribbon.sections, footprint, draft);

    auto [pieces, left_pieces] = wall_pieces(ribbon);
    const Edges walls{SegmentIndex(pieces.pieces()), SegmentIndex(left_pieces.pieces())};
    std::ranges::move(left_pieces.walls, std::back_inserter(pieces.walls));
    const auto [finish, finish_distance] = line_after(0, ribbon, walls);
    // The road's rims are its walls as closed rings, without any slivers that lie off the road.
    auto road = find_road(pieces, finish);
    if (!road || road->rims.size() < 2) no_ring();
    draft.layout.shape = Outline{std::move(road->rims)};
    draft.layout.finish_line = finish;
    draft.layout.checkpoint_lines = checkpoints(ribbon, walls);

    for (const Junction& junction : ribbon.junctions) {
        draft.report({"crossing", Severity::note,
                      fmt::format("the circuit crosses itself near {:.0f},{:.0f}; the "
                                  "crossing is open, and checkpoints keep laps from "
                                  "turning off there",
                                  junction.at.real(), junction.at.imag()),
                      rounded(junction.at)});
    }
    if (const double moved = ribbon.start_moved + finish_distance; moved > 0) {
        draft.report({"finish-moved", Severity::note,
                      fmt::format("the first point lies in a crossing or a sharp corner, so the "
                                  "finish line is {:.0f} m "
                                  "further on",
                                  moved * cell_size),
                      finish.from});
    }
} catch (const Unbuildable& error) {
    draft.give_up("bad-circuit", error.what());
} catch (const TangledWalls& error) {
    draft.give_up("bad-circuit", error.what());
}

}  // namespace racetrack::circuit
