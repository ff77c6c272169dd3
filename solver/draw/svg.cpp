#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>

#include "solver/draw/output.hpp"
#include "solver/track/printable.hpp"

namespace racetrack::draw {
namespace {

// A tenth of a pixel is finer than the eye, and keeps files small.
double tenths(double pixels) {
    return std::round(pixels * 10) / 10;
}

std::string escaped(std::string_view bytes) {
    std::string xml;
    for (const char c : printable(bytes)) {
        xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    }
    return xml;
}

// Steps are differences of rounded places, so that no error builds up.
std::string path_data(const Contours& contours) {
    std::string data;
    for (const Contour& contour : contours) {
        std::optional<Spot> last;
        for (const auto [x, y] : contour.spots) {
            data += last ? fmt::format("l{} {}", tenths(tenths(x) - last->x),
                                       tenths(tenths(y) - last->y))
                         : fmt::format("M{} {}", tenths(x), tenths(y));
            last = {tenths(x), tenths(y)};
        }
        if (contour.spots.size() == 1) data += "h0";
        if (contour.closed) data += 'z';
    }
    return data;
}

std::string paint(std::string_view attribute, Colour colour) {
    std::string solid = fmt::format(R"( {}="#{:06x}")", attribute, colour.rgb);
    if (colour.opacity >= 1) return solid;
    return solid + fmt::format(R"( {}-opacity="{:.2f}")", attribute, colour.opacity);
}

std::string style(const std::optional<Colour>& fill, const std::optional<Pen>& pen) {
    std::string text = fill ? paint("fill", *fill) : "";
    if (!pen) return text;
    text += paint("stroke", pen->colour) + fmt::format(R"( stroke-width="{}")", tenths(pen->width));
    if (!pen->round) text += R"( stroke-linecap="butt")";
    if (pen->dashes.empty()) return text;
    return text + fmt::format(R"( stroke-dasharray="{:.2f}")", fmt::join(pen->dashes, " "));
}

std::string element(const Shape& shape) {
    const std::string look = style(shape.fill, shape.pen);
    const std::string data = path_data(shape.contours);
    if (shape.clip.empty()) return fmt::format(R"(<path{} d="{}"/>)", look, data);
    // Named by content, so that several pictures can share one HTML page.
    const std::string clip = path_data(shape.clip);
    return fmt::format(R"(<clipPath id="c{0:x}"><path clip-rule="evenodd" d="{1}"/></clipPath>)"
                       R"x(<path{2} clip-path="url(#c{0:x})" d="{3}"/>)x",
                       std::hash<std::string>{}(clip + data), clip, look, data);
}

std::string element(const Circle& circle) {
    return fmt::format(R"(<circle cx="{}" cy="{}" r="{}"{}/>)", tenths(circle.centre.x),
                       tenths(circle.centre.y), tenths(circle.radius),
                       style(circle.fill, circle.pen));
}

std::string element(const Text& text) {
    std::string attributes = paint("fill", text.colour);
    if (text.anchor == Anchor::middle) attributes += R"( text-anchor="middle")";
    if (text.anchor == Anchor::end) attributes += R"( text-anchor="end")";
    if (text.bold) attributes += R"( font-weight="bold")";
    if (text.halo) {
        attributes += paint("stroke", *text.halo) + R"( stroke-width="3" paint-order="stroke")";
    }
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}>{}</text>)", tenths(text.at.x),
                       tenths(text.at.y), tenths(text.size), attributes, escaped(text.text));
}

std::string element(const Raster& raster) {
    return fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none")"
                       R"( href="{}"/>)",
                       tenths(raster.place.min.x), tenths(raster.place.min.y),
                       tenths(raster.place.width()), tenths(raster.place.height()),
                       data_url(raster.bitmap->jpeg));
}

std::string elements(const Scene& scene) {
    std::string svg;
    for (const Item& item : scene.items)
        svg += std::visit([](const auto& primitive) { return element(primitive); }, item) + '\n';
    return svg;
}

constexpr std::string_view usual_style =
    R"(fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round")"
    R"( font-family="Inter, Helvetica, Arial, sans-serif")";

}  // namespace

std::string data_url(std::string_view jpeg) {
    namespace codes = boost::archive::iterators;
    using Base64 = codes::base64_from_binary<codes::transform_width<decltype(jpeg.begin()), 6, 8>>;
    const std::string digits(Base64{jpeg.begin()}, Base64{jpeg.end()});
    return "data:image/jpeg;base64," + digits + std::string((3 - jpeg.size() % 3) % 3, '=');
}

std::string to_svg(const Scene& scene) {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
        " role=\"img\" {2}>\n<title>{3}</title>\n{4}</svg>\n",
        tenths(scene.width), tenths(scene.height), usual_style, escaped(scene.title),
        elements(scene));
}

std::string to_printable_html(const Scene& scene, const Paper& paper) {
    const auto [size, pixels_per_millimetre, pages] = lay_out(scene, paper);
    // A sheet is a hair short, or rounding would spill it onto a blank one.
    std::string html = fmt::format(
        "<!doctype html><meta charset=utf-8><title>{0}</title>\n"
        "<style>@page{{size:{1:.1f}mm {2:.1f}mm;margin:0}}body{{margin:0}}"
        "div{{height:calc({2:.1f}mm - 1mm);overflow:hidden}}div+div{{break-before:page}}"
        "div>svg{{width:{1:.1f}mm;height:{2:.1f}mm}}</style>\n"
        "<svg style=position:absolute width=0 height=0><defs><g id=scene>\n{3}</g></defs></svg>\n",
        escaped(scene.title), size.x / pixels_per_millimetre, size.y / pixels_per_millimetre,
        elements(scene));
    for (const auto& [clip, shift, scale, foot] : pages) {
        html += fmt::format(
            R"(<div><svg viewBox="0 0 {} {}" {}><svg x="{}" y="{}" width="{}" height="{}">)"
            R"x(<use href="#scene" transform="translate({} {}) scale({})"/></svg>{}</svg></div>)x",
            size.x, size.y, usual_style, clip.min.x, clip.min.y, clip.width(), clip.height(),
            shift.x - clip.min.x, shift.y - clip.min.y, scale, element(foot));
    }
    return html;
}

}  // namespace racetrack::draw
