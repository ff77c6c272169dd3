// Repairs the errors of a draft that have one obvious cure.
#include "solver/check/checks.hpp"
#include "solver/io/load.hpp"
#include "solver/track/segment_index.hpp"

namespace racetrack::checking {
namespace {

/// In squares: more than any rounding, so that a stroke surely meets the wall that it ends on.
constexpr double overshoot = 0.01;

/// The point `squares` beyond `end`, seen from `other`.
Point beyond(Point end, Point other, double squares) {
    const double factor = squares / length_of({end, other});
    return end + round_to_point(to_squares(end.x - other.x) * factor,
                                to_squares(end.y - other.y) * factor);
}

/// The draft's road runs as if its gaps were closed, so its rim holds the missing stroke.
void close_gap(Outline& outline, const Road& road, Point gap) {
    for (const Polyline& rim : road.rims) {
        for (std::size_t i = 1; i < rim.size(); ++i) {
            const Point from = rim[i - 1];
            const Point to = rim[i];
            const double excess =
                length_of({from, gap}) + length_of({gap, to}) - length_of({from, to});
            if (from == to || excess > overshoot) continue;
            outline.walls.push_back(
                {beyond(from, to, overshoot), from, to, beyond(to, from, overshoot)});
        }
    }
}

void lengthen_line(Layout& layout, Point short_end) {
    Line& line = *layout.finish_line;
    Point& end = short_end == line.from ? line.from : line.to;
    const Point other = short_end == line.from ? line.to : line.from;
    if (const Grid* grid = layout.grid()) {
        while (grid->at(floor_node(beyond(end, other, 0.5))) != Cell::wall)
            end = beyond(end, other, 1);
        return;
    }
    const double reach = std::max(layout.bounds().width(), layout.bounds().height());
    end = on_to_wall(SegmentIndex(layout.outline()->pieces()), end, other, reach);
}

}  // namespace

Point on_to_wall(const SegmentIndex& walls, Point end, Point other, double reach) {
    const auto contact = walls.first_contact({end, beyond(end, other, reach)});
    return contact ? beyond(end, other, reach * contact->value() + overshoot) : end;
}

std::optional<Track> repaired(const Draft& draft) {
    Layout layout = draft.layout;
    Outline* outline = std::get_if<Outline>(&layout.shape);
    for (const auto& [code, severity, message, at, source, cures] : draft.findings) {
        // The reader has taken an unknown character for road.
        if (severity != Severity::error || code == "unknown-character") continue;
        if (code == "start-off-road") {
            std::erase_if(layout.starts,
                          [&](Vec start) { return !draft.road->nodes.contains(start); });
        } else if (code == "wall-gap" && at && outline != nullptr) {
            close_gap(*outline, *draft.road, *at);
        } else if (code == "line-short" && at) {
            lengthen_line(layout, *at);
        } else {
            return std::nullopt;
        }
    }
    Draft mended = make_draft(std::move(layout));
    if (mended.has_errors()) return std::nullopt;
    return make_track(std::move(mended));
}

}  // namespace racetrack::checking
