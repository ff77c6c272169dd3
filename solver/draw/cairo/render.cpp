#include "solver/draw/cairo/render.hpp"

#include <cairo-pdf.h>
#include <fmt/core.h>

#include <algorithm>

#include "solver/draw/cairo/canvas.hpp"
#include "solver/draw/palette.hpp"

namespace racetrack::draw {
namespace {

constexpr double points_per_millimetre = 72 / 25.4;

cairo_status_t append(void* text, const unsigned char* bytes, unsigned count) {
    try {
        static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    } catch (const std::bad_alloc&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
    return CAIRO_STATUS_SUCCESS;
}

std::string footer(const Scene& scene, const Paper& paper, const Pages& pages, int page) {
    if (!scene.is_true_size) return "Shrunk to fit: the squares are not at true size.";
    std::string text = fmt::format("Printed at 100%, a square is {}.", paper.square_in_words);
    if (pages.is_bare) return fmt::format("{}. {}", scene.title, text);
    if (pages.count() == 1) return text;
    return text + fmt::format(" Row {} of {}, column {} of {}; sheets overlap by a square.",
                              page / pages.columns + 1, pages.rows, page % pages.columns + 1,
                              pages.columns);
}

/// Clips to the printable part of a sheet, and moves the scene's share of it there.
void place_scene(cairo_t* cairo, const Scene& scene, const Pages& pages, int page) {
    const Spot room = pages.size;
    if (pages.is_bare) {
        const Spot shift = room * 0.5 - scene.track.centre();
        cairo_translate(cairo, shift.x, shift.y);
        cairo_rectangle(cairo, scene.track.min.x - page_margin, scene.track.min.y - page_margin,
                        scene.track.width() + 2 * page_margin,
                        scene.track.height() + 2 * page_margin);
        cairo_clip(cairo);
        return;
    }
    if (pages.count() > 1) {
        cairo_rectangle(cairo, page_margin, page_margin, room.x - 2 * page_margin,
                        room.y - 2 * page_margin);
        cairo_clip(cairo);
    }
    const double scale =
        scene.is_true_size ? 1 : std::min(room.x / scene.width, room.y / scene.height);
    const int row = page / pages.columns;
    cairo_translate(cairo,
                    pages.columns == 1 ? (room.x - scale * scene.width) / 2
                                       : -pages.step.x * (page % pages.columns),
                    -pages.step.y * row);
    cairo_scale(cairo, scale, scale);
}

}  // namespace

std::string to_png(const Scene& scene) {
    // Twice the pixels look sharp on any screen, but a photo would then be slow to compress.
    const bool has_photo = std::ranges::any_of(
        scene.items, [](const Item& item) { return std::holds_alternative<Raster>(item); });
    const double scale = has_photo ? 1 : 2;
    const Surface surface =
        own(cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(scene.width * scale),
                                       static_cast<int>(scene.height * scale)));
    const Canvas canvas(surface);
    cairo_scale(canvas.cairo(), scale, scale);
    canvas.draw(scene);
    std::string bytes;
    require(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    return bytes;
}

std::string to_pdf(const Scene& scene, const Paper& paper) {
    Pages pages = scene.is_true_size ? paginate(scene, paper) : paginate(Spot{}, paper);
    if (!scene.is_true_size && scene.width > scene.height) std::swap(pages.size.x, pages.size.y);
    const double points = paper.square * points_per_millimetre / pixels_per_printed_square;

    std::string bytes;
    const Surface surface = own(cairo_pdf_surface_create_for_stream(
        append, &bytes, pages.size.x * points, pages.size.y * points));
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE,
                                   drawable(scene.title).c_str());
    const Canvas canvas(surface);
    cairo_scale(canvas.cairo(), points, points);
    for (int page = 0; page < pages.count(); ++page) {
        cairo_save(canvas.cairo());
        place_scene(canvas.cairo(), scene, pages, page);
        canvas.draw(scene);
        cairo_restore(canvas.cairo());
        canvas.draw(Text{{page_margin, pages.size.y - page_margin + 9},
                         footer(scene, paper, pages, page),
                         9,
                         palette::faint_ink});
        cairo_show_page(canvas.cairo());
    }
    require(cairo_status(canvas.cairo()));
    cairo_surface_finish(surface.get());
    require(cairo_surface_status(surface.get()));
    return bytes;
}

}  // namespace racetrack::draw
