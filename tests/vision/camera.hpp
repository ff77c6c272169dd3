// Imitation photos of a sketch on squared paper.
#pragma once

#include <string>

#include "solver/vision/image/image.hpp"
#include "tests/vision/sketch.hpp"

namespace racetrack::testing {

/// Pixels a square of the flat page.
inline constexpr int page_fineness = 32;

struct Paper {
    Rgb ruling{150, 180, 215};
    double ruling_width = 0.06;
    bool has_bold_fifth_lines = false;
    bool has_margin = false;
    bool has_holes = false;
    /// A dot at each crossing, and no lines.
    bool is_dotted = false;
};

/// The default is a flat, even scan.
struct Camera {
    double pitch = 20;  ///< Pixels a square, in the middle of the page.
    double turn = 0;    ///< In radians.
    /// How much smaller things look at the page's right and bottom edges than in its middle.
    Spot tilt;
    /// How far, in squares, the page's curl moves its edge.
    double curl = 0;
    /// The share of the page's width and height that the picture takes in.
    double view = 1.04;
    std::array<double, 3> light{1, 1, 1};
    double falloff = 0;
    double shadow = 0;
    double blur = 0.5;  ///< In pixels.
    double noise = 1;   ///< In grey levels.
    int quality = 85;
    int exif_orientation = 1;  ///< 1, 3, 6 or 8.
    std::uint64_t seed = 0;
};

Paper random_paper(std::uint64_t seed);
Camera random_camera(std::uint64_t seed);

/// The bytes of a JPEG file.
std::string photograph(const Sketch& sketch, const Paper& paper = {}, const Camera& camera = {});
std::string photograph(const Image& page, const Camera& camera);

}  // namespace racetrack::testing
