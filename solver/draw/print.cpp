#include "solver/draw/print.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solver/draw/palette.hpp"

namespace racetrack::draw {
namespace {

/// In pixels.
double millimetre_of(const Paper& paper) {
    return pixels_per_printed_square / paper.square;
}

/// Upright and turned, in pixels.
std::array<Spot, 2> sizes_of(const Paper& paper) {
    const double scale = millimetre_of(paper);
    return {Spot{paper.width, paper.height} * scale, Spot{paper.height, paper.width} * scale};
}

Pages spread(Spot scene_size, Spot size) {
    constexpr double shared = 2 * page_margin + pixels_per_printed_square;
    const Spot step = size - Spot{shared, shared};
    const auto sheets = [](double excess, double each) {
        return 1 + static_cast<int>(std::ceil(std::max(excess - 1e-6, 0.0) / each));
    };
    return {sheets(scene_size.x - size.x, step.x), sheets(scene_size.y - size.y, step.y), size,
            step};
}

std::string footer(const Scene& scene, const Paper& paper, const Pages& pages, int page) {
    if (!scene.is_true_size) return "Shrunk to fit: the squares are not at true size.";
    std::string text = fmt::format("Printed at 100%, a square is {:g} mm.", paper.square);
    if (scene.has_stamp) text += " A photo must show the black strip too.";
    if (pages.is_bare) return fmt::format("{}. {}", scene.title, text);
    if (pages.count() == 1) return text;
    return text + fmt::format(" Row {} of {}, column {} of {}; sheets overlap by a square.",
                              page / pages.columns + 1, pages.rows, page % pages.columns + 1,
                              pages.columns);
}

PrintedPage place_scene(const Scene& scene, const Pages& pages, int page, double millimetre) {
    constexpr Spot margin{page_margin, page_margin};
    const Spot room = pages.size;
    if (pages.is_bare) {
        const Spot shift = room * 0.5 - scene.track.centre() - Spot{0, 1.5 * millimetre};
        return {{scene.track.min - margin * 0.7 + shift, scene.track.max + margin + shift}, shift};
    }
    const double scale =
        scene.is_true_size ? 1 : std::min(room.x / scene.width, room.y / scene.height);
    const int row = page / pages.columns;
    return {pages.count() > 1 ? Rect{margin, room - margin} : Rect{{}, room},
            {pages.columns == 1 ? (room.x - scale * scene.width) / 2
                                : -pages.step.x * (page % pages.columns),
             -pages.step.y * row},
            scale};
}

}  // namespace

Pages paginate(Spot scene_size, const Paper& paper) {
    const auto [upright, turned] = sizes_of(paper);
    return std::ranges::min(spread(scene_size, upright), spread(scene_size, turned), {},
                            &Pages::count);
}

Pages paginate(const Scene& scene, const Paper& paper) {
    // In millimetres: what a printer cannot reach on both sides, and down the sheet its foot too.
    const Spot margins = Spot{8, 10} * millimetre_of(paper);
    const Pages pages = paginate(Spot{scene.width, scene.height}, paper);
    for (const Spot size : sizes_of(paper)) {
        if (pages.count() > 1 && scene.track.width() + margins.x <= size.x &&
            scene.track.height() + margins.y <= size.y) {
            return {.size = size, .is_bare = true};
        }
    }
    return pages;
}

Printout lay_out(const Scene& scene, const Paper& paper) {
    Pages pages = scene.is_true_size ? paginate(scene, paper) : paginate(Spot{}, paper);
    if (!scene.is_true_size && scene.width > scene.height) std::swap(pages.size.x, pages.size.y);
    const double millimetre = millimetre_of(paper);
    Printout printout{pages.size, millimetre};
    for (int page = 0; page < pages.count(); ++page) {
        printout.pages.push_back(place_scene(scene, pages, page, millimetre));
        printout.pages.back().foot = {{7 * millimetre, pages.size.y - 4.5 * millimetre},
                                      footer(scene, paper, pages, page),
                                      2.25 * millimetre,
                                      palette::faint_ink};
    }
    return printout;
}

}  // namespace racetrack::draw
