#include "solver/draw/overlays.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "solver/draw/contours.hpp"
#include "solver/draw/lettering.hpp"
#include "solver/draw/palette.hpp"

namespace racetrack::draw {
namespace {

// From this size of square, a move's number fits on its node.
constexpr double square_for_discs = 22;
constexpr int shades = 32;

double speed_of(const State& state) {
    return std::hypot(state.velocity.x, state.velocity.y);
}

class LinePainter {
public:
    LinePainter(Sheet& sheet, const Path& line, const LineStyle& style)
        : sheet_(sheet),
          line_(line),
          style_(style),
          last_(line.size() - 1),
          weight_(style.thin ? 0.6 : 1),
          width_(weight_ * std::clamp(sheet.view().square() / 7, 2.2, 4.0)),
          top_speed_(std::max(2.0, std::round(speed_of(std::ranges::max(line, {}, speed_of))))) {}

    void paint() {
        paint_moves();
        paint_stops();
        if (!style_.thin) number_moves();
        add_keys();
    }

private:
    Spot spot(std::size_t move) const { return sheet_.view().at(line_[move].at); }
    int shade(std::size_t move) const {
        const double share = std::clamp((speed_of(line_[move]) - 1) / (top_speed_ - 1), 0.0, 1.0);
        return static_cast<int>(std::lround(share * (shades - 1)));
    }
    Colour colour_of(int shade) const {
        return style_.colour.value_or(palette::speed(shade / (shades - 1.0)));
    }
    Pen dashed(Colour colour) const {
        return {colour, width_ * 0.75, {width_ + 1, width_ * 1.75 + 1}};
    }
    double stop_radius() const {
        return weight_ * std::clamp(sheet_.view().square() * 0.3, 2.3, 5.0);
    }

    // In pixels, and never zero.
    double mean_move() const {
        double length = 1;
        for (std::size_t move = 1; move <= last_; ++move) {
            length += (spot(move) - spot(move - 1)).length();
        }
        return length / static_cast<double>(std::max<std::size_t>(last_, 1));
    }

    // One path a shade, and each piece once, keeps a race of a thousand laps small.
    void add_by_shade(Layer layer, std::array<Contours, shades> contours, double width) {
        for (int i = 0; i < shades; ++i) {
            if (contours[i].empty()) continue;
            sheet_.placer().avoid(contours[i], width);
            sheet_.add(layer,
                       Shape{.contours = std::move(contours[i]), .pen = Pen{colour_of(i), width}});
        }
    }

    void paint_moves() {
        std::array<Contours, shades> pieces;
        std::set<std::pair<Vec, Vec>> drawn;
        for (std::size_t move = 1; move <= last_; ++move) {
            const Contour piece{{spot(move - 1), spot(move)}};
            if (move == last_ && style_.last_move_dashed) {
                sheet_.placer().avoid({piece}, width_);
                sheet_.add(Layer::lines,
                           Shape{.contours = {piece}, .pen = dashed(colour_of(shade(move)))});
            } else if (drawn.emplace(line_[move - 1].at, line_[move].at).second) {
                pieces[shade(move)].push_back(piece);
            }
        }
        add_by_shade(Layer::lines, std::move(pieces), width_);
    }

    void paint_stops() {
        // Dots that touch would only thicken the line.
        if (mean_move() < 2.5 * stop_radius()) return;
        std::array<Contours, shades> dots;
        std::set<Vec> drawn;
        for (std::size_t move = 1; move <= last_; ++move) {
            if (drawn.insert(line_[move].at).second) {
                dots[shade(move)].push_back({{spot(move)}});
            }
        }
        add_by_shade(Layer::lines, std::move(dots), 2 * stop_radius());
    }

    // Every how many moves there is room for a number.
    std::size_t number_step() const {
        constexpr double room = 22;
        constexpr double most_numbers = 160;

        const auto moves = static_cast<double>(last_);
        const bool roomy = sheet_.view().square() >= square_for_discs;
        const int step = round_step(std::max(roomy ? 1 : room / mean_move(), moves / most_numbers));
        return step == 2 ? 5 : step;
    }

    // The outside of the bend at a stop, where a label is least in the way.
    Spot outside(std::size_t move) const {
        const Spot in = move > 0 ? (spot(move) - spot(move - 1)).unit() : Spot{};
        const Spot out = move < last_ ? (spot(move + 1) - spot(move)).unit() : Spot{};
        return (in - out).length() > 0.01 ? in - out : in.turned() * -1;
    }

    void number_moves() {
        const double square = sheet_.view().square();
        const bool on_discs = square >= square_for_discs;
        const double radius = on_discs ? std::min(square * 0.42, 13.0) : stop_radius() + 0.8;
        const std::size_t step = number_step();
        Spot previous = spot(0);
        for (std::size_t move = 0; move <= last_; ++move) {
            const bool crowded = !on_discs && step > 1 && (spot(move) - previous).length() < 14;
            if (move != 0 && move != last_ && (move % step != 0 || crowded)) continue;
            previous = spot(move);
            const Colour colour =
                style_.colour.value_or(move == 0 ? palette::start : colour_of(shade(move)));
            const std::string number = std::to_string(move);
            const Rect area = Rect::around(spot(move), radius * 0.8, radius * 0.8);
            const bool is_first_here = !on_discs || sheet_.placer().is_free(area);
            if (is_first_here) {
                sheet_.placer().reserve(area);
                sheet_.add(Layer::marks, Circle{spot(move), radius, colour,
                                                Pen{palette::road, on_discs ? 1.5 : 0.8}});
            }
            if (on_discs && is_first_here) {
                const double size =
                    std::min(radius * 1.12, 1.6 * radius / text_width(number, 1, true));
                sheet_.add(Layer::marks, centred(spot(move), number, size, palette::road, true));
            } else {
                sheet_.add(Label{spot(move), number, colour, outside(move), radius});
            }
        }
    }

    void add_keys() {
        const Contours stroke{{{{1, 0}, {23, 0}}}};
        if (!style_.colour) {
            sheet_.add(speed_key());
        } else if (!style_.name.empty()) {
            sheet_.add(Key{
                {Shape{.contours = stroke, .pen = Pen{*style_.colour, width_}}}, 24, style_.name});
        }
        if (style_.last_move_dashed) {
            sheet_.add(Key{{Shape{.contours = stroke, .pen = dashed(colour_of(shade(last_)))}},
                           24,
                           "last move, cut short"});
        }
    }

    Key speed_key() const {
        constexpr double size = 12;
        constexpr double band = 3;
        const std::string top = std::to_string(std::lround(top_speed_));
        const double left = text_width("speed 1", size);
        Key key{{Text{{left, size * 0.36}, "speed 1", size, palette::faint_ink, Anchor::end}},
                left + 5,
                "squares a move"};
        for (int i = 0; i < shades; ++i, key.width += band) {
            // Each overlaps the next, so that no seam shows.
            key.symbol.emplace_back(
                Shape{{Contour::of({{key.width, -4}, {key.width + band + 1, 4}})}, colour_of(i)});
        }
        key.symbol.emplace_back(Text{{key.width + 6, size * 0.36}, top, size, palette::faint_ink});
        key.width += 4 + text_width(top, size);
        return key;
    }

    Sheet& sheet_;
    const Path& line_;
    const LineStyle& style_;
    std::size_t last_;
    double weight_;
    double width_;
    double top_speed_;
};

}  // namespace

void draw_line(Sheet& sheet, const Path& line, const LineStyle& style) {
    if (!line.empty()) LinePainter(sheet, line, style).paint();
}

void draw_nodes(Sheet& sheet, std::span<const Vec> nodes, Colour colour, std::string meaning) {
    if (nodes.empty()) return;
    const Viewport& view = sheet.view();
    if (view.square() >= 8) {
        Shape dots{.pen = Pen{colour.faded(0.75), std::min(view.square() * 0.72, 36.0)}};
        for (const Vec node : nodes) dots.contours.push_back({{view.at(node)}});
        sheet.add(Layer::areas, std::move(dots));
    } else {
        Patch patch(view);
        for (const Vec node : nodes) patch.add(node);
        // The pen widens specks to something that can be seen.
        const Pen pen{colour, std::max(0.3, 2.5 - view.square())};
        sheet.add(Layer::areas, Shape{patch.contours(), colour, pen});
    }
    sheet.add(Key{{Circle{{6, 0}, 6, colour.faded(0.75)}}, 12, std::move(meaning)});
}

}  // namespace racetrack::draw
