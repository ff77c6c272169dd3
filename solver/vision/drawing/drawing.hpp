// Pictures that were made on a computer: flat colours, and no ruling to measure by.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/curve.hpp"
#include "solver/vision/raster.hpp"

namespace racetrack::picture::drawing {

/// Reads a road that is filled with a colour or drawn in outline, and chooses the square size.
void read_drawing(const Image& image, const PictureOptions& options, PictureReading& reading);

/// A crisp road that is at most this many pixels wide was drawn cell by cell.
inline constexpr double widest_road_of_cells = 12;

/// A larger drawing is scaled down.
inline constexpr double most_pixels = 6e6;

/// A drawing reduced to its few colours.
struct Colours {
    std::vector<Rgb> palette;  ///< The commonest first.
    cv::Mat1b labels;          ///< Into the palette.
    cv::Mat3b shades;          ///< The pixels that were labelled.
    int ground = 0;            ///< The commonest label along the picture's edge.
    /// The picture's pixels along one of these: it may be enlarged pixel art, or very large.
    int zoom = 1;
    /// No edge is smoothed or blurred.
    bool is_crisp = false;
    /// False for a photo.
    bool is_flat = false;

    /// The label nearest to a colour.
    int nearest(Rgb colour) const;
    /// The pixels whose shade is further than `least` from the colour of `label`.
    cv::Mat1b unlike(int label, double least) const;
    /// How many pixels of `mask`, which lies at `corner`, have each label.
    std::vector<int> count(const cv::Mat1b& mask, cv::Point corner = {}) const;

    bool has_cells(double road_width) const {
        return is_crisp && road_width <= widest_road_of_cells;
    }
    Spot to_pixel(Spot own) const { return rescaled(own, zoom); }
    Spot from_pixel(Spot pixel) const { return rescaled(pixel, 1.0 / zoom); }
};

Colours find_colours(const Image& image);

double distance(Rgb a, Rgb b);

/// A connected part of a mask.
struct Patch {
    cv::Rect box;
    cv::Mat1b mask;  ///< Of the box's size.
    int area = 0;

    int extent() const { return std::max(box.width, box.height); }
};

/// The parts of at least `least_area`, the largest first; of very many, only the largest.
std::vector<Patch> patches_of(const cv::Mat1b& mask, int connectivity, int least_area = 1);

/// What the picture's edge cannot reach within `mask`.
cv::Mat1b enclosed(const cv::Mat1b& mask, int connectivity = 4);

/// From each pixel to the nearest that is not in `mask`, or beyond its edge.
cv::Mat1f depth_of(const cv::Mat1b& mask);

/// How wide the bands of `mask` mostly are, or 0. Wide open areas count for little.
double usual_width(const cv::Mat1b& mask);

/// A line or a band from wall to wall.
struct Bar {
    Spot middle;
    Spot along;  ///< Of length 1.
    double length = 0;
    double thickness = 0;
    /// Those that make up much of it, the commonest first. None for a line that the user gave.
    std::vector<Rgb> colours;
    /// The cells of another colour that touch it.
    std::vector<cv::Point> dots;

    Spot normal() const { return along.turned(); }
    Spot at(double lengthwise, double sideways) const {
        return middle + along * lengthwise + normal() * sideways;
    }
    /// As if it were thicker by `margin` on either side.
    bool covers(Spot spot, double margin) const {
        return std::abs(dot(spot - middle, along)) < length / 2 &&
               std::abs(dot(spot - middle, normal())) < thickness / 2 + margin;
    }
};

struct FilledRoad {
    int colour = 0;
    double width = 0;
    /// With the bars and the paint on it.
    cv::Mat1b mask;
    std::vector<Bar> bars;
    /// Small marks that were taken for paint, not for obstacles.
    int painted = 0;
    /// Where a mark was taken for paint, and where for a wall, that may as well be the other.
    std::optional<Spot> doubtful_paint;
    std::optional<Spot> doubtful_wall;
};

/// The road that there would be if `colour` filled it.
FilledRoad find_filled_road(const Colours& colours, int colour, const cv::Mat1b& area);

bool is_arrow(const Patch& patch);

/// Whether an arrow near the bar points along its normal. Nothing without one, or if two disagree.
std::optional<bool> arrow_follows_normal(const Colours& colours, const FilledRoad& road,
                                         const Bar& bar);

struct Crossing {
    std::size_t bar = 0;
    bool follows_normal = true;
};

/// An order in which a car can cross the bars, each of them once.
struct Route {
    /// The start, the checkpoints and the finish. A circuit starts as it finishes; a route out and
    /// back starts over the finish the other way.
    std::vector<Crossing> crossings;
    /// Which way it first goes round an island.
    std::optional<Direction> direction;
};

/// `road.bars` reach from wall to wall. Without a `start`, these are the circuits if there are any,
/// else the routes out and back, else those from another bar. Only the first few are found.
std::vector<Route> find_routes(const FilledRoad& road, std::size_t finish,
                               std::optional<std::size_t> start);

/// Fills in the layout of `reading.draft`, or reports why not. `reading.frame` must be set.
void read_filled(const Colours& colours, FilledRoad road, const PictureOptions& options,
                 PictureReading& reading);

}  // namespace racetrack::picture::drawing
