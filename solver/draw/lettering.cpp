#include "solver/draw/lettering.hpp"

namespace racetrack::draw {
namespace {

// In ems. A character of several bytes counts at its first.
double advance(char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0xe0 || std::string_view("mwMW@%").find(c) != std::string_view::npos) return 1;
    if (byte >= 0xc0 || (c >= 'A' && c <= 'Z')) return 0.76;
    if (byte >= 0x80) return 0;
    return std::string_view(" .,:;'!ijlftr()-").find(c) != std::string_view::npos ? 0.38 : 0.64;
}

std::size_t bytes_that_fit(std::string_view text, double size, bool bold, double width) {
    std::size_t count = 0;
    while (count < text.size() && (width -= text_width(text.substr(count, 1), size, bold)) >= 0) {
        ++count;
    }
    return count;
}

}  // namespace

double text_width(std::string_view text, double size, bool bold) {
    double ems = 0;
    for (const char c : text) ems += advance(c);
    return ems * size * (bold ? 1.1 : 1);
}

std::vector<std::string> wrap(std::string_view text, double size, bool bold, double width,
                              std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t fit = bytes_that_fit(text, size, bold, width);
        if (fit == text.size()) {
            lines.emplace_back(text);
            break;
        }
        if (lines.size() + 1 >= most_lines) {
            lines.emplace_back(text.substr(0, bytes_that_fit(text, size, bold, width - size)));
            lines.back() += "…";
            break;
        }
        const std::size_t space = text.rfind(' ', fit);
        const bool at_space = space != std::string_view::npos;
        lines.emplace_back(text.substr(0, at_space ? space : fit));
        text.remove_prefix(at_space ? space + 1 : fit);
    }
    return lines;
}

Text centred(Spot centre, std::string text, double size, Colour colour, bool bold) {
    return {centre + Spot{0, size * 0.36}, std::move(text), size, colour, Anchor::middle, bold};
}

}  // namespace racetrack::draw
