#include "solver/draw/review_picture.hpp"

#include <algorithm>

#include "solver/draw/overlays.hpp"
#include "solver/draw/palette.hpp"
#include "solver/draw/race_picture.hpp"
#include "solver/draw/track_picture.hpp"

namespace racetrack::draw {
namespace {

constexpr Spot key_centre{6, 0};
constexpr double key_width = 12;
/// More would hide the line.
constexpr std::size_t most_slips = 200;

Circle ring(Spot centre, double radius) {
    return {.centre = centre, .radius = radius, .pen = Pen{palette::red_pen, 2}};
}

Shape cross(Spot centre, double reach, const Pen& pen) {
    const Spot arm{reach, reach};
    return {.contours = {{{centre - arm, centre + arm}},
                         {{centre - arm.turned(), centre + arm.turned()}}},
            .pen = pen};
}

void draw_slip(Sheet& sheet, const Path& path, const Slip& slip) {
    const Viewport& view = sheet.view();
    const Spot from = view.at(path[slip.move - 1].at);
    const Spot to = view.at(path[slip.move].at);
    const double radius = std::clamp(view.square() * 0.42, 3.5, 13.0) + 2;
    Spot side = (to - from).turned();
    if (slip.better) {
        const Spot better = view.at(*slip.better);
        const Pen dotted{palette::red_pen, 2, {0.5, 4.5}};
        const Pen thin{palette::red_pen, 1.5};
        sheet.add(Layer::lines, Shape{.contours = {{{from, better}}}, .pen = dotted});
        sheet.add(Layer::marks, Circle{better, radius * 0.3, palette::road, thin});
        sheet.add(Key{{Shape{.contours = {{{{1, 0}, {19, 0}}}}, .pen = dotted},
                       Circle{{20, 0}, 3.5, palette::road, thin}},
                      24,
                      "better move"});
        side = to - better;
    }
    if (slip.label.empty()) return;
    sheet.add(Layer::marks, ring(to, radius));
    sheet.add(Label{to, slip.label, palette::red_pen, side, radius + 1});
    sheet.add(Key{{ring(key_centre, 5.5)}, key_width, "?! inaccuracy, ? mistake, ?? blunder"});
}

void draw_contact(Sheet& sheet, Point contact, const std::string& label) {
    const Spot centre = sheet.view().at(contact);
    const double reach = std::clamp(sheet.view().square() * 0.25, 5.0, 8.0);
    sheet.add(Layer::labels, cross(centre, reach, {palette::road, 6}));
    sheet.add(Layer::labels, cross(centre, reach, {palette::red_pen, 3}));
    sheet.add(Label{centre, label, palette::red_pen, {0, -1}, reach * 1.8});
    sheet.add(
        Key{{cross(key_centre, 4.5, {palette::red_pen, 2.5})}, key_width, "point of contact"});
}

}  // namespace

Sheet review_sheet(const Track& track, std::span<const DrivenLine> cars, const Medium& medium) {
    Path stops;
    for (const DrivenLine& car : cars) {
        stops.insert(stops.end(), car.path.begin(), car.path.end());
        stops.insert(stops.end(), car.best.begin(), car.best.end());
        for (const Slip& slip : car.slips) {
            if (slip.better) stops.push_back({*slip.better});
        }
    }
    Sheet sheet(extent(track, stops), medium);
    draw_track(sheet, track, &track.road);

    const bool is_alone = cars.size() == 1;
    for (std::size_t seat = 0; seat < cars.size(); ++seat) {
        const std::string name = seat == 0 ? "first, best play" : "second, best play";
        draw_line(sheet, cars[seat].best,
                  {.colour = is_alone ? palette::start : car_colours[seat].faded(0.4),
                   .name = is_alone ? "a best line" : name,
                   .thin = true});
    }
    // Before the lines, so that these labels get the best places and no mark hides a number.
    for (const DrivenLine& car : cars) {
        if (car.contact) draw_contact(sheet, *car.contact, car.contact_label);
        for (const Slip& slip :
             std::span(car.slips).first(std::min(most_slips, car.slips.size()))) {
            draw_slip(sheet, car.path, slip);
        }
    }
    for (std::size_t seat = 0; seat < cars.size(); ++seat) {
        const DrivenLine& car = cars[seat];
        const std::string name = seat == 0 ? "first" : "second";
        draw_line(sheet, car.path,
                  {.colour = car_colours[seat],
                   .name = is_alone ? "driven" : name,
                   .last_move_dashed = car.last_move_dashed});
    }
    return sheet;
}

}  // namespace racetrack::draw
