// A car's line: its moves, their speeds and their numbers.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "solver/draw/palette.hpp"
#include "solver/draw/pictures.hpp"

namespace racetrack::draw {
namespace {

// From this size of square, a move's number fits on its node.
constexpr double square_for_discs = 22;
constexpr int shades = 32;

double speed_of(const State& state) {
    return std::hypot(state.velocity.x, state.velocity.y);
}

struct LinePainter {
    Sheet& sheet;
    const Path& line;
    const LineStyle& style;
    std::size_t last = line.size() - 1;
    double weight = style.thin ? 0.6 : 1;
    double line_width = weight * std::clamp(sheet.view().square() / 7, 2.2, 4.0) + style.border;
    double stop_radius = weight * std::clamp(sheet.view().square() * 0.3, 2.3, 5.0);
    double top_speed = std::max(2.0, std::round(speed_of(std::ranges::max(line, {}, speed_of))));

    void paint() const {
        if (style.last_move_dashed && last > 0) {
            sheet.placer().avoid({{{spot(last - 1), spot(last)}}}, line_width);
            sheet.add(Layer::lines, stroke(spot(last - 1), spot(last), last_pen()));
        }
        paint_by_shade(1, line.size() - (style.last_move_dashed ? 1 : 0), line_width);
        // Dots that touch would only thicken the line.
        if (mean_move() >= 2.5 * stop_radius) paint_by_shade(0, line.size(), 2 * stop_radius);
        if (!style.thin) number_moves();
        add_keys();
    }

    Spot spot(std::size_t move) const { return sheet.view().at(line[move].at); }
    int shade(std::size_t move) const {
        const double share = std::clamp((speed_of(line[move]) - 1) / (top_speed - 1), 0.0, 1.0);
        return static_cast<int>(std::lround(share * (shades - 1)));
    }
    Colour colour_of(int shade) const {
        return style.colour.value_or(palette::speed(shade / (shades - 1.0)));
    }
    Pen last_pen() const {
        return {colour_of(shade(last)), line_width * 0.75, {line_width + 1, line_width * 1.75 + 1}};
    }

    // In pixels, and never zero.
    double mean_move() const {
        double length = 1;
        for (std::size_t move = 1; move <= last; ++move) {
            length += (spot(move) - spot(move - 1)).length();
        }
        return length / static_cast<double>(std::max<std::size_t>(last, 1));
    }

    // The moves before `end`: as pieces if they begin a stop `back`, and as dots if that is 0.
    // One path a shade, and each piece once, keeps a race of a thousand laps small.
    void paint_by_shade(std::size_t back, std::size_t end, double width) const {
        std::map<int, Contours> by_shade;
        std::set<std::pair<Vec, Vec>> drawn;
        for (std::size_t move = 1; move < end; ++move) {
            if (!drawn.emplace(line[move - back].at, line[move].at).second) continue;
            Contour& piece = by_shade[shade(move)].emplace_back();
            for (std::size_t i = move - back; i <= move; ++i) piece.spots.push_back(spot(i));
        }
        for (const auto& [i, pieces] : by_shade) {
            sheet.placer().avoid(pieces, width);
            sheet.add(Layer::lines, Shape{.contours = pieces, .pen = Pen{colour_of(i), width}});
        }
    }

    // Every how many moves there is room for a number.
    std::size_t number_step() const {
        constexpr double room = 22;
        constexpr double most_numbers = 160;

        const auto moves = static_cast<double>(last);
        const bool roomy = sheet.view().square() >= square_for_discs;
        const int step = round_step(std::max(roomy ? 1 : room / mean_move(), moves / most_numbers));
        return step == 2 ? 5 : step;
    }

    // The outside of the bend at a stop, where a label is least in the way.
    Spot outside(std::size_t move) const {
        const Spot in = move > 0 ? (spot(move) - spot(move - 1)).unit() : Spot{};
        const Spot out = move < last ? (spot(move + 1) - spot(move)).unit() : Spot{};
        return (in - out).length() > 0.01 ? in - out : in.turned() * -1;
    }

    void number_moves() const {
        const double square = sheet.view().square();
        const bool on_discs = square >= square_for_discs;
        const double radius = on_discs ? std::min(square * 0.42, 13.0) : stop_radius + 0.8;
        const std::size_t step = number_step();
        Spot previous = spot(0);
        for (std::size_t move = 0; move <= last; ++move) {
            const bool crowded = !on_discs && step > 1 && (spot(move) - previous).length() < 14;
            if (move != 0 && move != last && (move % step != 0 || crowded)) continue;
            previous = spot(move);
            const Colour colour =
                style.colour.value_or(move == 0 ? palette::start : colour_of(shade(move)));
            const std::string number = std::to_string(move);
            const Rect area = Rect::around(spot(move), radius * 0.8, radius * 0.8);
            const bool is_first_here = !on_discs || sheet.placer().is_free(area);
            if (is_first_here) {
                sheet.placer().reserve(area);
                sheet.add(Layer::marks, Circle{spot(move), radius, colour,
                                               Pen{palette::road, on_discs ? 1.5 : 0.8}});
            }
            if (on_discs && is_first_here) {
                const double size =
                    std::min(radius * 1.12, 1.6 * radius / text_width(number, 1, true));
                sheet.add(Layer::marks, centred(spot(move), number, size, palette::road, true));
            } else {
                sheet.add(Label{spot(move), number, colour, outside(move), radius});
            }
        }
    }

    void add_keys() const {
        const auto add_key = [&](const Pen& pen, const std::string& meaning) {
            sheet.add(Key{{stroke({1, 0}, {23, 0}, pen)}, 24, meaning});
        };
        if (!style.colour) sheet.add(speed_key());
        if (style.colour && !style.name.empty()) add_key({*style.colour, line_width}, style.name);
        if (style.last_move_dashed) add_key(last_pen(), "last move, cut short");
    }

    Key speed_key() const {
        Key key{{}, 2 * shades, fmt::format("speed, from 1 to {} squares a move", top_speed)};
        for (int i = 0; i < shades; ++i) {
            key.symbol.emplace_back(Circle{{2.0 * i, 0}, 4, colour_of(i)});
        }
        return key;
    }
};

}  // namespace

void draw_line(Sheet& sheet, const Path& line, const LineStyle& style) {
    if (!line.empty()) LinePainter{sheet, line, style}.paint();
}

}  // namespace racetrack::draw
