#include "solver/vision/ink/ink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

/// Narrower breaks are the grain of the ink, and not worth a note. In squares.
constexpr double narrowest_pen_lift = 0.25;
/// A pen that drew less than this share of the walls' length drew lines, and no walls or races.
constexpr double minor_share = 0.2;

/// One choice of which strokes are walls.
class Attempt {
public:
    Attempt(const Ink& ink, const std::vector<Stroke>& strokes, const std::set<int>& pens,
            const Hints& hints)
        : ink_(ink), hints_(hints) {
        // Where strokes cross, their colours mix: a scrap between two junctions is anyone's.
        std::vector<Stroke> chosen;
        for (const Stroke& stroke : strokes) {
            const bool is_scrap = !stroke.is_loose_at_front && !stroke.is_loose_at_back &&
                                  length_of(stroke.points) < 0.3;
            if (pens.contains(stroke.pen) || is_scrap) chosen.push_back(stroke);
            if (stroke.pen != hints.wall_pen || pens.size() > 1) all_.push_back(stroke);
        }
        walls_ = retraced(chosen, ink, hints.wall_pen);
        const std::vector<Stroke> covered = find_covered(walls_, strokes, ink);
        if (!covered.empty()) {
            walls_.insert(walls_.end(), covered.begin(), covered.end());
            walls_ = retraced(walls_, ink, hints.wall_pen);
        }
        bridges_ = find_bridges(walls_, ink);
        if (pens.size() == 1) all_.insert(all_.end(), walls_.begin(), walls_.end());
    }

    const Bridges& bridges() const { return bridges_; }

    /// The longer strokes as they are, to show what was seen when there is no road.
    Outline sketch() const {
        Outline outline;
        for (const Stroke& stroke : walls_) {
            if (length_of(stroke.points) < 2) continue;
            outline.walls.push_back(to_polyline(simplified(stroke.points, 0.08)));
        }
        return outline;
    }

    /// The track, if the walls and the short bridges and `more` enclose a road.
    std::optional<Interpretation> read(std::vector<Span> more) const {
        more.insert(more.end(), bridges_.short_ones.begin(), bridges_.short_ones.end());
        Regions regions = find_regions(walls_, more, ink_);
        if (hints_.finish_line) {
            const bool has_ring = std::ranges::any_of(regions.all, &Region::is_ring);
            std::ranges::stable_sort(regions.all, {}, [&](const Region& region) {
                return region.is_ring() != has_ring ||
                       !region.contains(hints_.finish_line->middle());
            });
        }
        // Beside a long wall that encloses nothing, a small closed shape is not the track.
        if (regions.all.empty() ||
            regions.longest_stray > 0.6 * total_length(regions.all[0].rims)) {
            return std::nullopt;
        }
        Interpretation track = interpret(regions.all[0], all_, ink_, hints_);
        for (std::size_t i = 1; i < regions.all.size(); ++i) {
            const Region& other = regions.all[i];
            if (!other.is_ring()) continue;
            if (!encloses(track.road.rims[0], other.rims[1][0])) {
                warn(track.draft, "several-tracks",
                     "this may be another track; the largest was read, so crop the picture or "
                     "give a finish line to choose",
                     other.rims[0][0], {{"finish-line"}});
            } else if (!track.has_lines) {
                // The largest region lay between the track and a frame round it.
                Interpretation framed = interpret(other, all_, ink_, hints_);
                if (!framed.draft.has_errors()) track = std::move(framed);
            }
        }
        report_bridges(track);
        return track;
    }

private:
    void report_bridges(Interpretation& track) const {
        const auto is_wall = [&](const Span& span) {
            return track.road.distance_to_rim(span.middle()) < 0.12;
        };
        for (const Span& span : bridges_.short_ones) {
            if (span.length() < narrowest_pen_lift || !is_wall(span) || is_inked(span, ink_))
                continue;
            note(track.draft, "pen-lift",
                 fmt::format("a break of {:.1f} squares in the wall was closed", span.length()),
                 span.middle());
        }
        for (const Span& span : bridges_.long_ones) {
            if (!is_wall(span)) continue;
            refuse(track.draft, "wall-gap",
                   fmt::format("the road leaks through a gap of {:.1f} squares in the wall; close "
                               "it, or go over the wall if it is faint there",
                               span.length()),
                   span.middle());
        }
    }

    const Ink& ink_;
    Hints hints_;
    std::vector<Stroke> walls_;
    std::vector<Stroke> all_;
    Bridges bridges_;
};

/// Reports why there is no road.
void give_up(Draft& draft, const Bridges& bridges) {
    draft.readable = false;
    if (!bridges.exits.empty()) {
        refuse(draft, "cut-off",
               "the track is cut off: a wall runs out of the picture or off the squares; take a "
               "picture that shows all of it",
               bridges.exits[0]);
    } else if (!bridges.loose_ends.empty()) {
        refuse(draft, "wall-gap",
               "a wall ends here, and the walls enclose no road; close them, go over them where "
               "they are faint, or name their colour",
               bridges.loose_ends[0], {{"wall-colour"}});
    } else {
        refuse(draft, "no-track",
               "no walls that enclose a road were found; draw both sides of the road "
               "in one colour that stands out from the paper");
    }
}

bool is_sound(const std::optional<Interpretation>& track) {
    return track && !track->draft.has_errors();
}

/// Tries the plainest reading first. The walls have no road if it gives nothing.
std::optional<Interpretation> find_track(const Ink& ink, const std::vector<Stroke>& strokes,
                                         const std::vector<Pen>& pens, const Attempt& plain,
                                         const Hints& hints) {
    auto first = plain.read({});
    if (is_sound(first)) return first;

    if (!first || !first->road.is_ring()) {
        // The ends of an open road may be closed by its lines alone.
        std::set<int> with_lines{hints.wall_pen};
        for (int pen = 0; pen < std::ssize(pens); ++pen) {
            if (pens[pen].length < minor_share * pens[hints.wall_pen].length)
                with_lines.insert(pen);
        }
        std::vector<Span> ends;
        for (const auto& line : {hints.start_line, hints.finish_line}) {
            if (line) ends.push_back(line->lengthened(1));
        }
        auto open = Attempt(ink, strokes, with_lines, hints).read(ends);
        if (is_sound(open) && !open->road.is_ring()) return open;
    }
    if (!plain.bridges().long_ones.empty()) {
        auto leaky = plain.read(plain.bridges().long_ones);
        if (leaky && (leaky->has_lines || leaky->road.is_ring()) &&
            std::ranges::count(leaky->draft.findings, "wall-gap", &Finding::code) > 0) {
            return leaky;
        }
    }
    if (first && (first->has_lines || first->road.is_ring())) return first;
    const bool is_whole = plain.bridges().exits.empty() && plain.bridges().loose_ends.empty();
    return is_whole ? first : std::nullopt;
}

/// False where a race that touches the walls has been taken for a part of them.
bool has_one_pen_a_wall(const Region& road, const std::vector<Stroke>& strokes) {
    return std::ranges::all_of(road.rims, [&](const Curve& rim) {
        std::array<double, 2> drawn{};
        for (const Stroke& stroke : strokes) {
            if (stroke.pen < 2 && nearest_on(rim, stroke.middle()).distance < 0.15)
                drawn[stroke.pen] += length_of(stroke.points);
        }
        return std::ranges::min(drawn) < 0.03 * std::ranges::max(drawn);
    });
}

/// A circuit whose walls are not just the pen that drew most: that one raced, or drew one wall.
std::optional<Interpretation> find_in_second_pen(const Ink& ink, const std::vector<Stroke>& strokes,
                                                 Hints hints) {
    const auto is_circuit = [](const auto& track) {
        return is_sound(track) && track->road.is_ring();
    };
    hints.wall_pen = 1;
    if (auto track = Attempt(ink, strokes, {1}, hints).read({}); is_circuit(track)) {
        double balance = 0;
        for (const Stroke& stroke : strokes) {
            const bool is_on_road = track->road.contains(stroke.middle());
            if (stroke.pen == 0) balance += length_of(stroke.points) * (is_on_road ? 1 : -2);
        }
        if (balance > 0) return track;
    }
    hints.wall_pen = 0;
    std::vector<Stroke> alike = strokes;
    for (Stroke& stroke : alike) stroke.pen = stroke.pen == 1 ? 0 : stroke.pen;
    if (hints.finish_pen == 1) hints.finish_pen = 0;
    auto track = Attempt(ink, alike, {0}, hints).read({});
    if (!is_circuit(track) || !has_one_pen_a_wall(track->road, strokes)) return std::nullopt;
    warn(track->draft, "walls-mixed",
         "lines of two colours were read as walls; look at a drawing of the result", {},
         {{"draw"}});
    return track;
}

std::optional<Span> on_page(const std::optional<Span>& line, const Frame& frame) {
    if (!line) return std::nullopt;
    return Span{frame.to_squares(line->from), frame.to_squares(line->to)};
}

}  // namespace

void read_ink(const Ink& ink, const PictureOptions& options, PictureReading& reading) {
    Draft& draft = reading.draft;
    std::vector<Stroke> strokes = trace_strokes(ink);
    if (strokes.size() > most_strokes) {
        return draft.give_up(
            "no-track",
            "there are too many strokes to find a track among them; crop the picture to the track");
    }
    const std::vector<Pen> pens = sort_by_pen(strokes, ink);
    if (pens.empty()) return give_up(draft, {});
    const auto pen_of = [&](const std::optional<Rgb>& colour, const std::string& role) {
        const auto pen = colour ? find_pen(pens, *colour) : std::nullopt;
        if (colour && !pen) {
            draft.give_up(
                "colour-missing",
                "no line has the given " + role + " colour; name the one that the picture shows",
                {}, {{role + "-colour"}});
        }
        return pen;
    };
    const Hints hints{.finish_line = on_page(options.finish_line, reading.frame),
                      .start_line = on_page(options.start_line, reading.frame),
                      .direction = options.direction,
                      .wall_pen = pen_of(options.wall_colour, "wall").value_or(0),
                      .finish_pen = pen_of(options.finish_colour, "finish")};
    if (!draft.readable) return;

    const Attempt plain(ink, strokes, {hints.wall_pen}, hints);
    std::optional<Interpretation> track = find_track(ink, strokes, pens, plain, hints);
    if (!(track && track->has_lines) && !options.wall_colour && pens.size() > 1 &&
        pens[1].length > minor_share * pens[0].length) {
        if (auto other = find_in_second_pen(ink, strokes, hints)) track = std::move(other);
    }
    if (!track) {
        draft.layout.shape = plain.sketch();
        return give_up(draft, plain.bridges());
    }
    draft.layout = std::move(track->draft.layout);
    for (Finding& finding : track->draft.findings) draft.report(std::move(finding));
    // Validation would only ask for a finish again, in the words of a text file.
    draft.readable = draft.layout.finish_line.has_value();
}

}  // namespace racetrack::picture
