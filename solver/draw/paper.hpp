// Sheets of squared paper, and how a picture is spread over them.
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
    std::string_view square_in_words;
};

inline constexpr std::array papers{Paper{"a4", 210, 297, 5, "5 mm"},
                                   Paper{"letter", 215.9, 279.4, 6.35, "a quarter of an inch"}};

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
    /// Only the track fits, without heading, axes and legend.
    bool is_bare = false;

    int count() const { return columns * rows; }
};

/// The fewest sheets that hold a scene of this size at true scale.
Pages paginate(Spot scene_size, const Paper& paper);
/// The same, but a track that fills a sheet to its edges gets one bare sheet.
Pages paginate(const Scene& scene, const Paper& paper);

}  // namespace racetrack::draw
