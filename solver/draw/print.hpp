// How a scene lies on sheets of paper, whichever back end prints it.
#pragma once

#include <array>
#include <string_view>

#include "solver/draw/scene.hpp"

namespace racetrack::draw {

/// Upright, and in millimetres.
struct Paper {
    std::string_view name;
    double width = 0;
    double height = 0;
    double square = 0;
};

inline constexpr std::array papers{Paper{"a4", 210, 297, 5}, Paper{"letter", 215.9, 279.4, 6.35}};

/// A square's side in a scene that is made for paper. It sets the size of pens and letters.
inline constexpr double pixels_per_printed_square = 20;
/// What a scene leaves blank all round, in pixels. Printers cannot reach it.
inline constexpr double page_margin = 28;
/// A track that needs more sheets is shrunk onto one.
inline constexpr int most_sheets = 36;

struct Pages {
    int columns = 1;
    int rows = 1;
    Spot size;  ///< Of a sheet as it lies, in the scene's pixels.
    Spot step;  ///< From one sheet to the next. Their printed parts share a square.
    /// Only the track fits, without heading and legend.
    bool is_bare = false;

    int count() const { return columns * rows; }
};

/// The fewest sheets that hold a scene of this size at true scale.
Pages paginate(Spot scene_size, const Paper& paper);
/// The same, but a track that fills a sheet to its edges gets one bare sheet.
Pages paginate(const Scene& scene, const Paper& paper);

/// In the scene's pixels, from the sheet's top left.
struct PrintedPage {
    Rect clip;
    /// The scene is scaled, and then shifted.
    Spot shift;
    double scale = 1;
    Text foot;
};

struct Printout {
    Spot size;  ///< Of each sheet.
    double pixels_per_millimetre = 0;
    std::vector<PrintedPage> pages;
};

/// A scene that was made for paper is at true size, on the sheets of `paginate`. Any other is
/// fitted to one sheet. Each sheet's foot says which.
Printout lay_out(const Scene& scene, const Paper& paper);

}  // namespace racetrack::draw
