#include "solver/draw/race_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "solver/draw/overlays.hpp"
#include "solver/draw/palette.hpp"
#include "solver/draw/track_picture.hpp"

namespace racetrack::draw {
namespace {

constexpr double key_radius = 6;

double mark_radius(const Sheet& sheet) {
    return std::clamp(sheet.view().square() * 0.55, 6.0, 17.0);
}

// Open, so that a number on the same node stays legible. A square is a block, a diamond a choice.
Shape frame(Spot centre, double radius, bool blocked) {
    const double reach = radius * 1.3;
    const Contour diamond{{centre + Spot{0, -reach}, centre + Spot{reach, 0},
                           centre + Spot{0, reach}, centre + Spot{-reach, 0}},
                          true};
    return {.contours = {blocked ? Contour::of(Rect::around(centre, radius, radius)) : diamond},
            .pen = Pen{palette::red_pen, 2}};
}

Shape ring_of_rays(Spot centre, double radius, Colour colour) {
    Shape rays{.pen = Pen{colour, 2}};
    for (const Vec way : all_accelerations) {
        if (way == Vec{}) continue;
        const Spot unit = Spot{static_cast<double>(way.x), static_cast<double>(way.y)}.unit();
        rays.contours.push_back({{centre + unit * (radius * 0.9), centre + unit * (radius * 1.3)}});
    }
    return rays;
}

void draw_detour(Sheet& sheet, const Path& path, const Detour& detour) {
    const Spot from = sheet.view().at(path[detour.move - 1].at);
    const Spot wanted = sheet.view().at(detour.wanted);
    const Colour colour = car_colours[detour.seat];
    const double radius = mark_radius(sheet);
    sheet.add(Layer::lines, Shape{.contours = {{{from, wanted}}}, .pen = Pen{colour, 2, {0.5, 5}}});
    sheet.add(Layer::marks, frame(wanted, radius, detour.blocked));
    sheet.add(Label{wanted,
                    fmt::format("{} {}", detour.blocked ? "blocked on" : "tactic on", detour.move),
                    colour, wanted - from, radius * 1.2});
    sheet.add(Key{{frame({key_radius, 0}, key_radius - 1, detour.blocked)},
                  2 * key_radius,
                  detour.blocked ? "taken by the rival" : "faster, but worse for the race"});
}

// The second line hides the first where they coincide, so there the first returns in dashes.
void stripe_shared_moves(Sheet& sheet, const Path& below, const Path& above) {
    std::set<std::pair<Vec, Vec>> covered;
    for (std::size_t move = 1; move < above.size(); ++move) {
        covered.emplace(above[move - 1].at, above[move].at);
    }
    const double width = std::clamp(sheet.view().square() / 7, 2.2, 4.0) + 0.3;
    Shape stripes{.pen = Pen{car_colours[0], width, {6, 6}, false}};
    for (std::size_t move = 1; move < below.size(); ++move) {
        const Vec from = below[move - 1].at;
        if (covered.erase({from, below[move].at}) == 0) continue;
        stripes.contours.push_back({{sheet.view().at(from), sheet.view().at(below[move].at)}});
    }
    if (!stripes.contours.empty()) sheet.add(Layer::lines, std::move(stripes));
}

}  // namespace

Sheet race_sheet(const Track& track, const std::array<CarLine, 2>& cars,
                 std::span<const Detour> detours, const Medium& medium) {
    Path stops = cars[0].path;
    stops.insert(stops.end(), cars[1].path.begin(), cars[1].path.end());
    for (const Detour& detour : detours) stops.push_back({detour.wanted});
    Sheet sheet(extent(track, stops), medium);
    draw_track(sheet, track, &track.road);

    // First, since labels that come first get the best places.
    for (const Detour& detour : detours) draw_detour(sheet, cars[detour.seat].path, detour);
    for (std::size_t seat = 0; seat < cars.size(); ++seat) {
        const CarLine& car = cars[seat];
        draw_line(sheet, car.path,
                  {.colour = car_colours[seat],
                   .name = car.name,
                   .last_move_dashed = car.last_move_dashed});
        if (!car.is_out) continue;
        sheet.add(Layer::marks, ring_of_rays(sheet.view().at(car.path.back().at),
                                             mark_radius(sheet), car_colours[seat]));
        sheet.add(Key{
            {ring_of_rays({key_radius, 0}, key_radius - 1, palette::ink)}, 2 * key_radius, "out"});
    }
    stripe_shared_moves(sheet, cars[0].path, cars[1].path);
    return sheet;
}

}  // namespace racetrack::draw
