#include "solver/draw/finding_picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/draw/lettering.hpp"
#include "solver/draw/palette.hpp"

namespace racetrack::draw {
namespace {

constexpr Colour error_colour{0xd92d20};
constexpr Colour warning_colour{0xc26400};
constexpr double badge_radius = 9;

Pen pen_for(Severity severity) {
    if (severity == Severity::error) return {error_colour, 2.5};
    return {warning_colour, 2.5, {6, 4}, false};
}

std::vector<Item> badge(Spot centre, int number, Colour colour) {
    return {Circle{centre, badge_radius, colour, Pen{palette::road, 1}},
            centred(centre, std::to_string(number), 11, palette::road, true)};
}

/// On the ring, clear of other badges, since findings may share a place.
Spot badge_place(Sheet& sheet, Spot centre, double radius) {
    const auto area = [](Spot spot) { return Rect::around(spot, badge_radius, badge_radius); };
    Spot place = centre;
    for (const Spot side :
         {Spot{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        place = centre + side.unit() * (radius + badge_radius / 2);
        if (sheet.placer().is_free(area(place))) break;
    }
    sheet.placer().reserve(area(place));
    return place;
}

}  // namespace

void draw_findings(Sheet& sheet, std::span<const Finding> findings) {
    const double radius = std::clamp(sheet.view().square() * 1.3, 15.0, 40.0);
    for (const Finding& finding : findings) {
        if (!finding.at) continue;
        sheet.placer().reserve(Rect::around(sheet.view().at(*finding.at), radius / 5, radius / 5));
    }
    int number = 0;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::note) continue;
        const Pen pen = pen_for(finding.severity);
        sheet.add(Key{badge({badge_radius, 0}, ++number, pen.colour), 2 * badge_radius,
                      fmt::format("{}: {}{}", to_string(finding.severity), finding.code,
                                  finding.at ? " at " + to_string(*finding.at) : "")});
        if (!finding.at) continue;
        const Spot centre = sheet.view().at(*finding.at);
        sheet.add(Layer::marks, Circle{centre, radius, pen.colour.faded(0.1), pen});
        for (Item& item : badge(badge_place(sheet, centre, radius), number, pen.colour)) {
            sheet.add(Layer::labels, std::move(item));
        }
    }
}

}  // namespace racetrack::draw
