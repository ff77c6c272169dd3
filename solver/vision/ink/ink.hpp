// The stage that photos and outlined drawings share: from ink on a flat page to a track.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/curve.hpp"
#include "solver/vision/raster.hpp"

namespace racetrack::picture {

/// A flat, upright page. The centre of its pixel (x,y) lies at (x,y) / `pixels_per_square` squares.
struct Ink {
    /// As on white paper. Colour tells one pen from another.
    cv::Mat3b colours;
    /// Not 0 where there is ink.
    cv::Mat1b mask;
    /// Not 0 where the picture shows the page.
    cv::Mat1b visible;
    /// Best from 8 to 24.
    double pixels_per_square = 16;
    /// On squared paper, a line that was drawn along the ruling snaps to it.
    bool is_ruled = false;
    /// Places well inside dark patches that are too broad to be in `mask`, in squares.
    std::vector<Spot> blots;

    cv::Point pixel_at(Spot spot) const { return to_pixel(spot, pixels_per_square); }
    /// The page's pixels within `reach` of the one at `spot`.
    cv::Rect around(Spot spot, int reach) const {
        return grown({pixel_at(spot), cv::Size(1, 1)}, reach, mask);
    }
    /// Whether the picture or the page ends within so many squares.
    bool is_near_edge(Spot spot, double squares) const {
        const auto reach = static_cast<int>(squares * pixels_per_square);
        return cv::countNonZero(visible(around(spot, reach))) < (2 * reach + 1) * (2 * reach + 1);
    }
};

/// Traces the walls and finds the finish, the start line and the direction. Fills in the layout of
/// `reading.draft`, or reports why not. `reading.frame` must be set: it places the options' lines.
void read_ink(const Ink& ink, const PictureOptions& options, PictureReading& reading);

/// In squares. A shorter stroke may be handwriting.
inline constexpr double shortest_line = 1.5;

/// From a loose end or a junction to the next, or a whole ring. Its points are a pixel apart.
struct Stroke {
    Curve points;
    bool is_loose_at_front = false;
    bool is_loose_at_back = false;
    int pen = 0;

    Spot middle() const { return points[points.size() / 2]; }
};

/// No drawing of a track has more. Tracing stops just past it.
inline constexpr std::size_t most_strokes = 10'000;

std::vector<Stroke> trace_strokes(const Ink& ink);

/// The strokes as if one pen had drawn only them: whole again where others had crossed them.
std::vector<Stroke> retraced(const std::vector<Stroke>& strokes, const Ink& ink, int pen);

/// From a chain of pixels to a smooth line along the middle of its ink. `reach` is as for
/// `smoothed`, and `tolerance` as for `simplified`.
Curve refined(const Curve& curve, const Ink& ink, int reach, double tolerance);

struct Pen {
    /// Blueness and redness for each unit of darkness, so the same however hard the pen pressed.
    Spot hue;
    /// Of its longer strokes, which leaves out handwriting.
    double length = 0;
};

/// Gives each stroke its pen. The pen that drew most comes first.
std::vector<Pen> sort_by_pen(std::vector<Stroke>& strokes, const Ink& ink);

/// The pen most like `colour`, unless none is anything like it.
std::optional<int> find_pen(const std::vector<Pen>& pens, Rgb colour);

/// A wider break is a gap that the author must close. In squares.
inline constexpr double widest_pen_lift = 0.9;

/// Straight links over the breaks in strokes.
struct Bridges {
    /// Over pen lifts, and where other ink covers the stroke.
    std::vector<Span> short_ones;
    /// Between long strokes that point at each other.
    std::vector<Span> long_ones;
    /// Where long strokes run out of the picture or off the page.
    std::vector<Spot> exits;
    /// The ends of long strokes that no short bridge or exit explains.
    std::vector<Spot> loose_ends;
};

Bridges find_bridges(const std::vector<Stroke>& strokes, const Ink& ink);

/// The stretches of `all` strokes under which `walls` run on, hidden by another pen.
std::vector<Stroke> find_covered(const std::vector<Stroke>& walls, const std::vector<Stroke>& all,
                                 const Ink& ink);

/// Whether there is ink, of any pen, all along the span.
bool is_inked(const Span& span, const Ink& ink);

}  // namespace racetrack::picture
