// The cars' lines on one sheet: of a race, or of a game that is reviewed.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solver/draw/palette.hpp"
#include "solver/draw/pictures.hpp"

namespace racetrack::draw {
namespace {

constexpr Spot key_centre{6, 0};
constexpr double key_width = 12;

// Open, so that a number on the same node stays legible. A square is a block, a diamond a choice.
Shape detour_sign(Spot centre, double radius, bool blocked) {
    const double reach = radius * 1.3;
    const Contour diamond{{centre + Spot{0, -reach}, centre + Spot{reach, 0},
                           centre + Spot{0, reach}, centre + Spot{-reach, 0}},
                          true};
    return {.contours = {blocked ? Contour::of(Rect::around(centre, radius, radius)) : diamond},
            .pen = Pen{palette::red_pen, 2}};
}

void draw_detour(Sheet& sheet, const Path& path, const Detour& detour, Colour colour) {
    const Spot from = sheet.view().at(path[detour.move - 1].at);
    const Spot wanted = sheet.view().at(detour.wanted);
    const double radius = std::clamp(sheet.view().square() * 0.55, 6.0, 17.0);
    sheet.add(Layer::lines, stroke(from, wanted, {colour, 2, {0.5, 5}}));
    sheet.add(Layer::marks, detour_sign(wanted, radius, detour.blocked));
    sheet.add(Label{wanted,
                    fmt::format("{} {}", detour.blocked ? "blocked on" : "tactic on", detour.move),
                    colour, wanted - from, radius * 1.2});
    const char* meaning = detour.blocked ? "taken by the rival" : "faster, but worse for the race";
    sheet.add(Key{{detour_sign(key_centre, 5, detour.blocked)}, key_width, meaning});
}

/// More would hide the line.
constexpr std::size_t most_marks = 200;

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
    const Spot better = view.at(mistake.better);
    const double radius = std::clamp(view.square() * 0.42, 3.5, 13.0) + 2;
    const Pen dotted{palette::red_pen, 2, {0.5, 4.5}};
    const Pen thin{palette::red_pen, 1.5};
    sheet.add(Layer::lines, stroke(from, better, dotted));
    sheet.add(Layer::marks, Circle{better, radius * 0.3, palette::road, thin});
    const Circle end{{20, 0}, 3.5, palette::road, thin};
    sheet.add(Key{{stroke({1, 0}, {19, 0}, dotted), end}, 24, "better move"});
    if (mistake.label.empty()) return;
    sheet.add(Layer::marks, ring(to, radius));
    sheet.add(Label{to, mistake.label, palette::red_pen, to - better, radius + 1});
    sheet.add(Key{{ring(key_centre, 5.5)}, key_width, "?! inaccuracy, ? mistake, ?? blunder"});
}

void draw_contact(Sheet& sheet, Point contact, const std::string& label) {
    const Spot centre = sheet.view().at(contact);
    const double reach = std::clamp(sheet.view().square() * 0.25, 5.0, 8.0);
    sheet.add(Layer::labels, x_mark(centre, reach, {palette::road, 6}));
    sheet.add(Layer::labels, x_mark(centre, reach, {palette::red_pen, 3}));
    sheet.add(Label{centre, label, palette::red_pen, {0, -1}, reach * 1.8});
    sheet.add(Key{{x_mark(key_centre, 4.5, {palette::red_pen, 2.5})},
                  key_width,
                  "point of contact or last stop"});
}

void draw_target(Sheet& sheet, const Target& target) {
    const Spot centre = sheet.view().at(target.at);
    const double radius = std::clamp(sheet.view().square() * 0.45, 2.0, 14.0);
    sheet.add(Layer::labels, Circle{centre, radius, target.colour});
    if (radius >= 6)
        sheet.add(Layer::labels, centred(centre, target.text, radius, palette::road, true));
    sheet.add(Key{{Circle{key_centre, 5, target.colour}}, key_width, target.meaning});
}

Box extent_of_race(const Track& track, std::span<const DrivenLine> cars) {
    Box nodes = extent(track);
    for (const DrivenLine& car : cars) {
        for (const State& state : car.path) nodes.include(state.at);
        for (const State& state : car.best) nodes.include(state.at);
        for (const Detour& detour : car.detours) nodes.include(detour.wanted);
        for (const Mistake& mistake : car.mistakes) nodes.include(mistake.better);
        for (const Target& target : car.targets) nodes.include(target.at);
    }
    return nodes;
}

}  // namespace

void draw_crash_shares(Sheet& sheet, std::span<const std::pair<Vec, double>> shares) {
    const Pen pen{palette::red_pen, 2};
    for (const auto& [node, share] : shares)
        sheet.add(Layer::marks, x_mark(sheet.view().at(node), 2.5 + 9 * std::sqrt(share), pen));
    if (!shares.empty())
        sheet.add(Key{{x_mark(key_centre, 4.5, pen)}, key_width, "crashes, the larger the more"});
}

void draw_crashes(Sheet& sheet, const Path& line, std::span<const Contact> crashes) {
    for (const auto& [move, at] : crashes.first(std::min(most_marks, crashes.size()))) {
        sheet.add(Layer::lines, stroke(sheet.view().at(line[move - 1].at), sheet.view().at(at),
                                       {palette::red_pen, 1.5, {4, 4}}));
        draw_contact(sheet, at, fmt::format("{}: crash", move));
    }
}

Sheet race_sheet(const Track& track, std::span<const DrivenLine> cars, const Medium& medium) {
    Sheet sheet(extent_of_race(track, cars), medium);
    draw_track(sheet, track, &track.road);

    const bool is_alone = cars.size() == 1;
    // Before the lines, so that these labels get the best places and no mark hides a number.
    for (const DrivenLine& car : cars) {
        draw_line(sheet, car.best,
                  {.colour = is_alone ? palette::start : car.colour.faded(0.4),
                   .name = is_alone ? "a best line"
                                    : car.name + (car.targets.empty() ? ", best play"
                                                                      : ", a fastest line"),
                   .thin = true});
        if (car.contact) draw_contact(sheet, *car.contact, car.contact_label);
        for (const Detour& detour : car.detours) draw_detour(sheet, car.path, detour, car.colour);
        draw_crashes(sheet, car.path, car.crashes);
        const auto shown = std::span(car.mistakes).first(std::min(most_marks, car.mistakes.size()));
        for (const Mistake& mistake : shown) draw_mistake(sheet, car.path, mistake);
    }
    for (std::size_t seat = 0; seat < cars.size(); ++seat) {
        draw_line(sheet, cars[seat].path,
                  {.colour = cars[seat].colour,
                   .name = is_alone ? "driven" : cars[seat].name,
                   .last_move_dashed = cars[seat].last_move_dashed,
                   .border = seat + 1 < cars.size() ? 2.0 : 0.0});
    }
    for (const DrivenLine& car : cars) {
        for (const Target& target : car.targets) draw_target(sheet, target);
    }
    return sheet;
}

}  // namespace racetrack::draw
