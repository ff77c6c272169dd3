// A picture as a short list of primitives, which every back end draws alike. Places are in pixels
// from the top left of the page.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/track/spot.hpp"

namespace racetrack::draw {

struct Rect {
    Spot min;
    Spot max;

    static constexpr Rect around(Spot centre, double half_width, double half_height) {
        return {centre - Spot{half_width, half_height}, centre + Spot{half_width, half_height}};
    }
    constexpr double width() const { return max.x - min.x; }
    constexpr double height() const { return max.y - min.y; }
    constexpr Spot centre() const { return (min + max) * 0.5; }
    constexpr bool contains(Spot spot) const {
        return spot.x >= min.x && spot.x <= max.x && spot.y >= min.y && spot.y <= max.y;
    }
};

struct Colour {
    std::uint32_t rgb = 0;
    double opacity = 1;

    constexpr Colour faded(double factor) const { return {rgb, opacity * factor}; }
};

/// Straight pieces through the spots. Under a round pen, a single spot is a dot.
struct Contour {
    std::vector<Spot> spots;
    bool closed = false;

    static Contour of(const Rect& rect) {
        return {{rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}}, true};
    }
};

using Contours = std::vector<Contour>;

struct Pen {
    Colour colour;
    double width = 1;
    std::vector<double> dashes;  ///< Lengths on and off, in turn.
    bool round = true;           ///< Else its ends are cut square at the contour's ends.
};

/// Filled by the even-odd rule, then stroked.
struct Shape {
    Contours contours;
    std::optional<Colour> fill;
    std::optional<Pen> pen;
    Contours clip;  ///< If there is any, only what lies inside is drawn.
};

inline Shape stroke(Spot from, Spot to, Pen pen) {
    return {.contours = {{{from, to}}}, .pen = std::move(pen)};
}

struct Circle {
    Spot centre;
    double radius = 0;
    std::optional<Colour> fill;
    std::optional<Pen> pen;
};

enum class Anchor { start, middle, end };

/// One line in a sans-serif face.
struct Text {
    Spot at;           ///< On the baseline.
    std::string text;  ///< Any bytes: it is the back end that makes them safe.
    double size = 12;
    Colour colour;
    Anchor anchor = Anchor::start;
    bool bold = false;
    std::optional<Colour> halo;  ///< An outline that keeps it legible over lines.
};

struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;  ///< Three bytes a pixel, row by row from the top.
    std::string jpeg;               ///< The same as a file, for back ends that embed one.
};

/// A bitmap, stretched over its place.
struct Raster {
    Rect place;
    std::shared_ptr<const Bitmap> bitmap;
};

using Item = std::variant<Shape, Circle, Text, Raster>;

struct Scene {
    double width = 0;
    double height = 0;
    std::string title;
    std::vector<Item> items;  ///< Back to front.
    /// Made for paper, with `pixels_per_printed_square`.
    bool is_true_size = false;
    bool has_stamp = false;
    /// What a print cannot do without: the walls, the numbers of the axes and the stamp.
    Rect track;
};

}  // namespace racetrack::draw
