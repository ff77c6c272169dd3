// Nodes and findings, marked over a track.
#include <fmt/core.h>

#include <algorithm>

#include "solver/draw/contours.hpp"
#include "solver/draw/pictures.hpp"

namespace racetrack::draw {
namespace {

constexpr Colour error_colour{0xd92d20};
constexpr Colour warning_colour{0xc26400};

}  // namespace

void draw_nodes(Sheet& sheet, std::span<const Vec> nodes, Colour colour, std::string meaning) {
    if (nodes.empty()) return;
    const double width = std::min(sheet.view().square() * 0.72, 36.0);
    sheet.add(Layer::areas, dots_on(nodes, sheet.view(), colour.faded(0.75), width));
    sheet.add(Key{{Circle{{6, 0}, 6, colour.faded(0.75)}}, 12, std::move(meaning)});
}

void draw_findings(Sheet& sheet, std::span<const Finding> findings) {
    const double radius = std::clamp(sheet.view().square() * 1.3, 15.0, 40.0);
    int number = 0;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::note) continue;
        const Pen pen = finding.severity == Severity::error
                            ? Pen{error_colour, 2.5}
                            : Pen{warning_colour, 2.5, {6, 4}, false};
        sheet.add(
            Key{{Circle{{7, 0}, 6, pen.colour.faded(0.1), pen}},
                14,
                fmt::format("{}. {}: {}{}", ++number, to_string(finding.severity), finding.code,
                            finding.at ? " at " + to_string(*finding.at) : "")});
        if (!finding.at) continue;
        const Spot centre = sheet.view().at(*finding.at);
        sheet.add(Layer::marks, Circle{centre, radius, pen.colour.faded(0.1), pen});
        sheet.add(Label{centre, std::to_string(number), pen.colour, {1, -1}, radius});
    }
}

}  // namespace racetrack::draw
