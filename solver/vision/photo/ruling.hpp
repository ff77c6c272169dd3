// Finds the printed squares of a page.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/ink/ink.hpp"

namespace racetrack::picture {

/// Of the patches whose spectra are taken, in pixels. No ruling is found in a smaller picture.
inline constexpr int patch_side = 192;

/// A square of a ruling, in pixels.
struct Square {
    Spot corner;
    Spot right;
    Spot down;

    double pitch() const { return std::sqrt(std::abs(cross(right, down))); }
};

/// Squares that patches of `darkness` suggest, clearest first. A corner is its patch's middle,
/// not yet a crossing. With `pitch`, only squares of about that size.
std::vector<Square> find_seeds(const cv::Mat1f& darkness, std::optional<double> pitch);

struct Ruling {
    /// Turned so that its rows are as level in the picture as they can be.
    Frame frame;
    /// For each node of the frame, not 0 where the ruling was seen or can be inferred.
    cv::Mat1b is_known;
    /// The median side of a square, in pixels.
    double pitch = 0;
};

/// Nothing if the picture shows no squared paper, or none with about `pitch` pixels a square.
std::optional<Ruling> find_ruling(const Image& image, std::optional<double> pitch);

/// The same on a page that we printed.
std::optional<Ruling> find_printed_ruling(const Image& image);

/// Every `step`th line of the ruling each way: the darkest such lines, as bold ones are.
Ruling coarsened(const Ruling& ruling, int step, const Image& image);

/// Whether the page is one that we printed. If so, fills in `reading`, or reports why not.
/// One of our pictures without a stamp gets a warning, and counts as drawn by hand.
bool read_printout(const Image& image, PictureReading& reading);

/// Flattens the page, evens out its light and takes away what was printed on it.
Ink lift_ink(const Image& image, const Ruling& ruling);

}  // namespace racetrack::picture
