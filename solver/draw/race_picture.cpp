// The cars' lines on one sheet: of a race, or of a game that is reviewed.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "solver/draw/palette.hpp"
#include "solver/draw/pictures.hpp"

namespace racetrack::draw {
namespace {

constexpr Spot key_centre{6, 0};
constexpr double key_width = 12;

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
    const Colour colour = palette::cars[detour.seat];
    const double radius = mark_radius(sheet);
    sheet.add(Layer::lines, stroke(from, wanted, {colour, 2, {0.5, 5}}));
    sheet.add(Layer::marks, frame(wanted, radius, detour.blocked));
    sheet.add(Label{wanted,
                    fmt::format("{} {}", detour.blocked ? "blocked on" : "tactic on", detour.move),
                    colour, wanted - from, radius * 1.2});
    const char* meaning = detour.blocked ? "taken by the rival" : "faster, but worse for the race";
    sheet.add(Key{{frame(key_centre, 5, detour.blocked)}, key_width, meaning});
}

// The second line hides the first where they coincide, so there the first returns in dashes.
void stripe_shared_moves(Sheet& sheet, const Path& below, const Path& above) {
    std::set<std::pair<Vec, Vec>> covered;
    for (std::size_t move = 1; move < above.size(); ++move) {
        covered.emplace(above[move - 1].at, above[move].at);
    }
    const double width = std::clamp(sheet.view().square() / 7, 2.2, 4.0) + 0.3;
    Shape stripes{.pen = Pen{palette::cars[0], width, {6, 6}, false}};
    for (std::size_t move = 1; move < below.size(); ++move) {
        const Vec from = below[move - 1].at;
        if (covered.erase({from, below[move].at}) == 0) continue;
        stripes.contours.push_back({{sheet.view().at(from), sheet.view().at(below[move].at)}});
    }
    if (!stripes.contours.empty()) sheet.add(Layer::lines, std::move(stripes));
}

/// More would hide the line.
constexpr std::size_t most_mistakes = 200;

Circle ring(Spot centre, double radius) {
    return {.centre = centre, .radius = radius, .pen = Pen{palette::red_pen, 2}};
}

Shape x_mark(Spot centre, double reach, const Pen& pen) {
    const Spot arm{reach, reach};
    return {.contours = {{{centre - arm, centre + arm}},
                         {{centre - arm.turned(), centre + arm.turned()}}},
            .pen = pen};
}

void draw_mistake(Sheet& sheet, const Path& path, const Mistake& mistake) {
    const Viewport& view = sheet.view();
    const Spot from = view.at(path[mistake.move - 1].at);
    const Spot to = view.at(path[mistake.move].at);
    const double radius = std::clamp(view.square() * 0.42, 3.5, 13.0) + 2;
    Spot side = (to - from).turned();
    if (mistake.better) {
        const Spot better = view.at(*mistake.better);
        const Pen dotted{palette::red_pen, 2, {0.5, 4.5}};
        const Pen thin{palette::red_pen, 1.5};
        sheet.add(Layer::lines, stroke(from, better, dotted));
        sheet.add(Layer::marks, Circle{better, radius * 0.3, palette::road, thin});
        const Circle end{{20, 0}, 3.5, palette::road, thin};
        sheet.add(Key{{stroke({1, 0}, {19, 0}, dotted), end}, 24, "better move"});
        side = to - better;
    }
    if (mistake.label.empty()) return;
    sheet.add(Layer::marks, ring(to, radius));
    sheet.add(Label{to, mistake.label, palette::red_pen, side, radius + 1});
    sheet.add(Key{{ring(key_centre, 5.5)}, key_width, "?! inaccuracy, ? mistake, ?? blunder"});
}

void draw_contact(Sheet& sheet, Point contact, const std::string& label) {
    const Spot centre = sheet.view().at(contact);
    const double reach = std::clamp(sheet.view().square() * 0.25, 5.0, 8.0);
    sheet.add(Layer::labels, x_mark(centre, reach, {palette::road, 6}));
    sheet.add(Layer::labels, x_mark(centre, reach, {palette::red_pen, 3}));
    sheet.add(Label{centre, label, palette::red_pen, {0, -1}, reach * 1.8});
    sheet.add(
        Key{{x_mark(key_centre, 4.5, {palette::red_pen, 2.5})}, key_width, "point of contact"});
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
                  {.colour = palette::cars[seat],
                   .name = car.name,
                   .last_move_dashed = car.last_move_dashed});
        if (!car.is_out) continue;
        sheet.add(Layer::marks, ring_of_rays(sheet.view().at(car.path.back().at),
                                             mark_radius(sheet), palette::cars[seat]));
        sheet.add(Key{{ring_of_rays(key_centre, 5, palette::ink)}, key_width, "out"});
    }
    stripe_shared_moves(sheet, cars[0].path, cars[1].path);
    return sheet;
}

Sheet review_sheet(const Track& track, std::span<const DrivenLine> cars, const Medium& medium) {
    Path stops;
    for (const DrivenLine& car : cars) {
        stops.insert(stops.end(), car.path.begin(), car.path.end());
        stops.insert(stops.end(), car.best.begin(), car.best.end());
        for (const Mistake& mistake : car.mistakes) {
            if (mistake.better) stops.push_back({*mistake.better});
        }
    }
    Sheet sheet(extent(track, stops), medium);
    draw_track(sheet, track, &track.road);

    const bool is_alone = cars.size() == 1;
    for (std::size_t seat = 0; seat < cars.size(); ++seat) {
        const std::string name = seat == 0 ? "first, best play" : "second, best play";
        draw_line(sheet, cars[seat].best,
                  {.colour = is_alone ? palette::start : palette::cars[seat].faded(0.4),
                   .name = is_alone ? "a best line" : name,
                   .thin = true});
    }
    // Before the lines, so that these labels get the best places and no mark hides a number.
    for (const DrivenLine& car : cars) {
        if (car.contact) draw_contact(sheet, *car.contact, car.contact_label);
        const auto shown =
            std::span(car.mistakes).first(std::min(most_mistakes, car.mistakes.size()));
        for (const Mistake& mistake : shown) draw_mistake(sheet, car.path, mistake);
    }
    for (std::size_t seat = 0; seat < cars.size(); ++seat) {
        const DrivenLine& car = cars[seat];
        const std::string name = seat == 0 ? "first" : "second";
        draw_line(sheet, car.path,
                  {.colour = palette::cars[seat],
                   .name = is_alone ? "driven" : name,
                   .last_move_dashed = car.last_move_dashed});
    }
    return sheet;
}

}  // namespace racetrack::draw
