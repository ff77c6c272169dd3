#include "solver/draw/cairo/canvas.hpp"

#include <new>
#include <numbers>
#include <stdexcept>

#include "solver/track/printable.hpp"

namespace racetrack::draw {

void require(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
    throw std::runtime_error(std::string("cannot draw the picture: ") +
                             cairo_status_to_string(status));
}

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

Canvas::Canvas(const Surface& surface) : cairo_(cairo_create(surface.get()), cairo_destroy) {
    cairo_set_fill_rule(cairo(), CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(cairo(), CAIRO_LINE_JOIN_ROUND);
}

void Canvas::trace(const Contours& contours) const {
    for (const Contour& contour : contours) {
        cairo_new_sub_path(cairo());
        for (const Spot spot : contour.spots) cairo_line_to(cairo(), spot.x, spot.y);
        if (contour.spots.size() == 1) cairo_rel_line_to(cairo(), 0, 0);
        if (contour.closed) cairo_close_path(cairo());
    }
}

void Canvas::use(Colour colour) const {
    const auto channel = [&](int shift) { return (colour.rgb >> shift & 0xff) / 255.0; };
    cairo_set_source_rgba(cairo(), channel(16), channel(8), channel(0), colour.opacity);
}

void Canvas::paint(const std::optional<Colour>& fill, const std::optional<Pen>& pen) const {
    if (fill) {
        use(*fill);
        cairo_fill_preserve(cairo());
    }
    if (pen) {
        use(pen->colour);
        cairo_set_line_width(cairo(), pen->width);
        cairo_set_line_cap(cairo(), pen->round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
        cairo_set_dash(cairo(), pen->dashes.data(), static_cast<int>(pen->dashes.size()), 0);
        cairo_stroke(cairo());
    }
    cairo_new_path(cairo());
}

void Canvas::draw(const Scene& scene) const {
    for (const Item& item : scene.items) {
        std::visit([&](const auto& primitive) { draw(primitive); }, item);
    }
    require(cairo_status(cairo()));
}

void Canvas::draw(const Shape& shape) const {
    cairo_save(cairo());
    if (!shape.clip.empty()) {
        trace(shape.clip);
        cairo_clip(cairo());
    }
    trace(shape.contours);
    paint(shape.fill, shape.pen);
    cairo_restore(cairo());
}

void Canvas::draw(const Circle& circle) const {
    cairo_arc(cairo(), circle.centre.x, circle.centre.y, circle.radius, 0, 2 * std::numbers::pi);
    paint(circle.fill, circle.pen);
}

void Canvas::draw(const Text& text) const {
    const std::string letters = drawable(text.text);
    cairo_select_font_face(cairo(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo(), text.size);
    cairo_text_extents_t extents{};
    cairo_text_extents(cairo(), letters.c_str(), &extents);
    const double share = text.anchor == Anchor::start ? 0 : text.anchor == Anchor::middle ? 0.5 : 1;
    const Spot start = text.at - Spot{share * extents.x_advance, 0};
    if (text.halo) {
        cairo_move_to(cairo(), start.x, start.y);
        cairo_text_path(cairo(), letters.c_str());
        paint(std::nullopt, Pen{*text.halo, 3});
    }
    use(text.colour);
    cairo_move_to(cairo(), start.x, start.y);
    cairo_show_text(cairo(), letters.c_str());
    cairo_new_path(cairo());
}

void Canvas::draw(const Raster& raster) const {
    const Bitmap& bitmap = *raster.bitmap;
    const Surface image =
        own(cairo_image_surface_create(CAIRO_FORMAT_RGB24, bitmap.width, bitmap.height));
    require(cairo_surface_status(image.get()));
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

    cairo_save(cairo());
    cairo_translate(cairo(), raster.place.min.x, raster.place.min.y);
    cairo_scale(cairo(), raster.place.width() / bitmap.width,
                raster.place.height() / bitmap.height);
    cairo_set_source_surface(cairo(), image.get(), 0, 0);
    cairo_paint(cairo());
    cairo_restore(cairo());
}

}  // namespace racetrack::draw
