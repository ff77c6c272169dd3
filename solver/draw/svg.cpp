#include "solver/draw/svg.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/track/printable.hpp"

namespace racetrack::draw {
namespace {

// A tenth of a pixel is finer than the eye, and keeps files small.
std::int64_t tenths(double pixels) {
    return std::llround(pixels * 10);
}

std::string decimal(std::int64_t tenths) {
    return fmt::format("{}", static_cast<double>(tenths) / 10);
}

std::string number(double pixels) {
    return decimal(tenths(pixels));
}

std::string escaped(std::string_view bytes) {
    std::string xml;
    for (const char c : printable(bytes)) {
        if (c == '&' || c == '<' || c == '>') {
            xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
        } else {
            xml += c;
        }
    }
    return xml;
}

// Steps are differences of rounded places, so that no error builds up.
std::string path_data(const Contours& contours) {
    std::string data;
    for (const Contour& contour : contours) {
        if (contour.spots.empty()) continue;
        data += fmt::format("M{} {}", number(contour.spots[0].x), number(contour.spots[0].y));
        if (contour.spots.size() == 1) data += "h0";
        for (std::size_t i = 1; i < contour.spots.size(); ++i) {
            const std::int64_t dx = tenths(contour.spots[i].x) - tenths(contour.spots[i - 1].x);
            const std::int64_t dy = tenths(contour.spots[i].y) - tenths(contour.spots[i - 1].y);
            data += dy == 0   ? fmt::format("h{}", decimal(dx))
                    : dx == 0 ? fmt::format("v{}", decimal(dy))
                              : fmt::format("l{} {}", decimal(dx), decimal(dy));
        }
        if (contour.closed) data += 'z';
    }
    return data;
}

std::string paint(std::string_view attribute, Colour colour) {
    std::string text = fmt::format(R"( {}="#{:06x}")", attribute, colour.rgb);
    if (colour.opacity < 1)
        text += fmt::format(R"( {}-opacity="{:.2f}")", attribute, colour.opacity);
    return text;
}

std::string style(const std::optional<Colour>& fill, const std::optional<Pen>& pen) {
    std::string text = fill ? paint("fill", *fill) : "";
    if (!pen) return text;
    text += paint("stroke", pen->colour) + fmt::format(R"( stroke-width="{}")", number(pen->width));
    if (!pen->round) text += R"( stroke-linecap="butt")";
    std::string dashes;
    for (const double length : pen->dashes) {
        dashes += fmt::format("{}{:.2f}", dashes.empty() ? "" : " ", length);
    }
    if (!dashes.empty()) text += fmt::format(R"( stroke-dasharray="{}")", dashes);
    return text;
}

std::string element(const Shape& shape) {
    std::string definition;
    std::string clip;
    if (!shape.clip.empty()) {
        // Named by content, so that several pictures can share one HTML page.
        const std::string data = path_data(shape.clip);
        const std::size_t id = std::hash<std::string>{}(data + path_data(shape.contours));
        definition = fmt::format(
            R"(<clipPath id="c{:x}"><path clip-rule="evenodd" d="{}"/></clipPath>)", id, data);
        clip = fmt::format(R"x( clip-path="url(#c{:x})")x", id);
    }
    return fmt::format(R"({}<path{}{} d="{}"/>)", definition, style(shape.fill, shape.pen), clip,
                       path_data(shape.contours));
}

std::string element(const Circle& circle) {
    return fmt::format(R"(<circle cx="{}" cy="{}" r="{}"{}/>)", number(circle.centre.x),
                       number(circle.centre.y), number(circle.radius),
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
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}>{}</text>)", number(text.at.x),
                       number(text.at.y), number(text.size), attributes, escaped(text.text));
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i)
            bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string element(const Raster& raster) {
    return fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none")"
                       R"( href="data:image/jpeg;base64,{}"/>)",
                       number(raster.place.min.x), number(raster.place.min.y),
                       number(raster.place.width()), number(raster.place.height()),
                       base64(raster.bitmap->jpeg));
}

}  // namespace

std::string to_svg(const Scene& scene) {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
        R"( role="img" fill="none" fill-rule="evenodd" stroke-linecap="round")"
        R"( stroke-linejoin="round" font-family="Inter, Helvetica, Arial, sans-serif">)"
        "\n<title>{2}</title>\n",
        number(scene.width), number(scene.height), escaped(scene.title));
    for (const Item& item : scene.items) {
        svg += std::visit([](const auto& primitive) { return element(primitive); }, item);
        svg += '\n';
    }
    return svg + "</svg>\n";
}

}  // namespace racetrack::draw
