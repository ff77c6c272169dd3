// A scene as a file. PNG and PDF need Cairo, which is why they are defined apart, in cairo/.
#pragma once

#include <string>
#include <string_view>

#include "solver/draw/sheet.hpp"

namespace racetrack::draw {

/// A whole SVG file, which refers to nothing outside itself.
std::string to_svg(const Scene& scene);

std::string to_png(const Scene& scene);

std::string to_pdf(const Scene& scene, const Paper& paper);
/// The same sheets, for a browser to print.
std::string to_printable_html(const Scene& scene, const Paper& paper);

/// A JPEG file as a URL that holds it.
std::string data_url(std::string_view jpeg);

}  // namespace racetrack::draw
