// Draws a scene with Cairo, as PNG or PDF.
#include <cairo-pdf.h>
#include <cairo.h>

#include <algorithm>
#include <memory>
#include <new>
#include <numbers>
#include <stdexcept>

#include "solver/draw/output.hpp"
#include "solver/track/printable.hpp"

namespace racetrack::draw {
namespace {

constexpr double points_per_millimetre = 72 / 25.4;

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Canvas = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

void require(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
    throw std::runtime_error(std::string("cannot draw the picture: ") +
                             cairo_status_to_string(status));
}

Surface new_image(int width, int height) {
    Surface image(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                  cairo_surface_destroy);
    require(cairo_surface_status(image.get()));
    return image;
}

/// Cairo fails on anything but UTF-8 without noncharacters.
std::string drawable(std::string_view bytes) {
    const std::string text = printable(bytes);
    std::string kept;
    for (std::string_view rest = text; !rest.empty();) {
        const char32_t code = take_character(rest);
        const bool is_noncharacter =
            (code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef);
        append_character(kept, is_noncharacter ? replacement_character : code);
    }
    return kept;
}

Canvas canvas_on(const Surface& surface, double scale) {
    Canvas canvas(cairo_create(surface.get()), cairo_destroy);
    cairo_set_fill_rule(canvas.get(), CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(canvas.get(), CAIRO_LINE_JOIN_ROUND);
    cairo_scale(canvas.get(), scale, scale);
    return canvas;
}

void trace(cairo_t* cairo, const Contours& contours) {
    for (const Contour& contour : contours) {
        cairo_new_sub_path(cairo);
        for (const Spot spot : contour.spots) cairo_line_to(cairo, spot.x, spot.y);
        if (contour.spots.size() == 1) cairo_rel_line_to(cairo, 0, 0);
        if (contour.closed) cairo_close_path(cairo);
    }
}

void clip(cairo_t* cairo, const Contours& contours) {
    trace(cairo, contours);
    cairo_clip(cairo);
}

void use(cairo_t* cairo, Colour colour) {
    const auto channel = [&](int shift) { return (colour.rgb >> shift & 0xff) / 255.0; };
    cairo_set_source_rgba(cairo, channel(16), channel(8), channel(0), colour.opacity);
}

/// Uses up the traced path.
void paint(cairo_t* cairo, const std::optional<Colour>& fill, const std::optional<Pen>& pen) {
    if (fill) {
        use(cairo, *fill);
        cairo_fill_preserve(cairo);
    }
    if (pen) {
        use(cairo, pen->colour);
        cairo_set_line_width(cairo, pen->width);
        cairo_set_line_cap(cairo, pen->round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
        cairo_set_dash(cairo, pen->dashes.data(), static_cast<int>(pen->dashes.size()), 0);
        cairo_stroke(cairo);
    }
    cairo_new_path(cairo);
}

void draw(cairo_t* cairo, const Shape& shape) {
    cairo_save(cairo);
    if (!shape.clip.empty()) clip(cairo, shape.clip);
    trace(cairo, shape.contours);
    paint(cairo, shape.fill, shape.pen);
    cairo_restore(cairo);
}

void draw(cairo_t* cairo, const Circle& circle) {
    cairo_arc(cairo, circle.centre.x, circle.centre.y, circle.radius, 0, 2 * std::numbers::pi);
    paint(cairo, circle.fill, circle.pen);
}

void draw(cairo_t* cairo, const Text& text) {
    const std::string letters = drawable(text.text);
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, text.size);
    cairo_text_extents_t extents{};
    cairo_text_extents(cairo, letters.c_str(), &extents);
    const double share = text.anchor == Anchor::start ? 0 : text.anchor == Anchor::middle ? 0.5 : 1;
    const Spot start = text.at - Spot{share * extents.x_advance, 0};
    if (text.halo) {
        cairo_move_to(cairo, start.x, start.y);
        cairo_text_path(cairo, letters.c_str());
        paint(cairo, std::nullopt, Pen{*text.halo, 3});
    }
    use(cairo, text.colour);
    cairo_move_to(cairo, start.x, start.y);
    cairo_show_text(cairo, letters.c_str());
    cairo_new_path(cairo);
}

void draw(cairo_t* cairo, const Raster& raster) {
    const Bitmap& bitmap = *raster.bitmap;
    const Surface image = new_image(bitmap.width, bitmap.height);
    // Rows of four-byte pixels need no padding.
    auto* pixel = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image.get()));
    for (std::size_t i = 0; i < bitmap.rgb.size(); i += 3) {
        *pixel++ = bitmap.rgb[i] << 16 | bitmap.rgb[i + 1] << 8 | bitmap.rgb[i + 2];
    }
    cairo_surface_mark_dirty(image.get());
    // A PDF then holds the JPEG, and only once for all its pages.
    const auto attach = [&](const char* type, std::string_view bytes) {
        auto* copy = new std::string(bytes);
        cairo_surface_set_mime_data(
            image.get(), type, reinterpret_cast<const unsigned char*>(copy->data()), copy->size(),
            [](void* text) { delete static_cast<std::string*>(text); }, copy);
    };
    attach(CAIRO_MIME_TYPE_JPEG, bitmap.jpeg);
    attach(CAIRO_MIME_TYPE_UNIQUE_ID, std::to_string(std::hash<std::string>{}(bitmap.jpeg)));

    cairo_save(cairo);
    cairo_translate(cairo, raster.place.min.x, raster.place.min.y);
    cairo_scale(cairo, raster.place.width() / bitmap.width, raster.place.height() / bitmap.height);
    cairo_set_source_surface(cairo, image.get(), 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

void draw(cairo_t* cairo, const Scene& scene) {
    for (const Item& item : scene.items) {
        std::visit([&](const auto& primitive) { draw(cairo, primitive); }, item);
    }
    require(cairo_status(cairo));
}

cairo_status_t append(void* text, const unsigned char* bytes, unsigned count) try {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
}

}  // namespace

std::string to_png(const Scene& scene) {
    // Twice the pixels look sharp on any screen, but a photo would then be slow to compress.
    const bool has_photo = std::ranges::any_of(
        scene.items, [](const Item& item) { return std::holds_alternative<Raster>(item); });
    const double scale = has_photo ? 1 : 2;
    const Surface surface =
        new_image(static_cast<int>(scene.width * scale), static_cast<int>(scene.height * scale));
    draw(canvas_on(surface, scale).get(), scene);
    std::string bytes;
    require(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    return bytes;
}

std::string to_pdf(const Scene& scene, const Paper& paper) {
    const auto [size, pixels_per_millimetre, pages] = lay_out(scene, paper);
    const double points = points_per_millimetre / pixels_per_millimetre;
    std::string bytes;
    const Surface surface(
        cairo_pdf_surface_create_for_stream(append, &bytes, size.x * points, size.y * points),
        cairo_surface_destroy);
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE,
                                   drawable(scene.title).c_str());
    const Canvas canvas = canvas_on(surface, points);
    for (const PrintedPage& page : pages) {
        cairo_save(canvas.get());
        clip(canvas.get(), {Contour::of(page.clip)});
        cairo_translate(canvas.get(), page.shift.x, page.shift.y);
        cairo_scale(canvas.get(), page.scale, page.scale);
        draw(canvas.get(), scene);
        cairo_restore(canvas.get());
        draw(canvas.get(), page.foot);
        cairo_show_page(canvas.get());
    }
    require(cairo_status(canvas.get()));
    cairo_surface_finish(surface.get());
    require(cairo_surface_status(surface.get()));
    return bytes;
}

}  // namespace racetrack::draw
