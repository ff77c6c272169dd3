// Draws a scene's primitives with Cairo.
#pragma once

#include <cairo.h>

#include <memory>

#include "solver/draw/scene.hpp"

namespace racetrack::draw {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

inline Surface own(cairo_surface_t* surface) {
    return {surface, cairo_surface_destroy};
}

/// Throws unless `status` is success.
void require(cairo_status_t status);

class Canvas {
public:
    explicit Canvas(const Surface& surface);

    cairo_t* cairo() const { return cairo_.get(); }

    void draw(const Scene& scene) const;
    void draw(const Shape& shape) const;
    void draw(const Circle& circle) const;
    void draw(const Text& text) const;
    void draw(const Raster& raster) const;

private:
    void trace(const Contours& contours) const;
    void use(Colour colour) const;
    /// Uses up the traced path.
    void paint(const std::optional<Colour>& fill, const std::optional<Pen>& pen) const;

    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo_;
};

/// Cairo fails on anything but UTF-8 without noncharacters.
std::string drawable(std::string_view bytes);

}  // namespace racetrack::draw
