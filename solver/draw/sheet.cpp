#include "solver/draw/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/draw/contours.hpp"
#include "solver/draw/palette.hpp"
#include "solver/io/stamp.hpp"

namespace racetrack::draw {
namespace {

constexpr double least_text_width = 520;
constexpr double title_size = 24;
constexpr double caption_size = 14;
constexpr double axis_size = 11;
constexpr double printed_axis_size = 8;
constexpr double key_size = 12;

double widest_number(int first, int last, double size = axis_size) {
    return std::max(text_width(std::to_string(first), size),
                    text_width(std::to_string(last), size));
}

// Squares from one ruling to the next. Every fifth is bold.
int ruling_step(double square) {
    return square >= 5 ? 1 : round_step(8 / square);
}

Box with_underlay(Box nodes, const Medium& medium) {
    if (medium.underlay && !medium.underlay->nodes.empty()) {
        nodes.include(medium.underlay->nodes.min);
        nodes.include(medium.underlay->nodes.max);
    }
    return nodes;
}

bool can_be_true_size(const Box& nodes, const Medium& medium) {
    if (!medium.paper) return false;
    constexpr Spot lettering{120, 220};  // About what heading, axes, legend and margins add.
    const Spot squares{static_cast<double>(nodes.width()), static_cast<double>(nodes.height())};
    return paginate(squares * pixels_per_printed_square + lettering, *medium.paper).count() <=
           most_sheets;
}

void append(Scene& scene, std::vector<Item> items, Spot by) {
    const auto shift = [&](auto&... spots) { ((spots = spots + by), ...); };
    for (Item& item : items) {
        if (auto* circle = std::get_if<Circle>(&item)) shift(circle->centre);
        if (auto* text = std::get_if<Text>(&item)) shift(text->at);
        if (auto* raster = std::get_if<Raster>(&item)) shift(raster->place.min, raster->place.max);
        if (auto* shape = std::get_if<Shape>(&item)) {
            for (Contour& contour : shape->contours) std::ranges::for_each(contour.spots, shift);
            for (Contour& contour : shape->clip) std::ranges::for_each(contour.spots, shift);
        }
        scene.items.push_back(std::move(item));
    }
}

// Each of these writes below `scene.height`, and raises it.

void append_heading(Scene& scene, std::string_view caption, double left, double width) {
    for (std::string& line : wrap(scene.title, title_size, true, width, 2)) {
        scene.height += title_size + 6;
        const Spot at{left, scene.height - 6};
        scene.items.emplace_back(
            Text{at, std::move(line), title_size, palette::ink, Anchor::start, true});
    }
    for (std::string& line : wrap(caption, caption_size, false, width, 4)) {
        scene.height += caption_size + 6;
        scene.items.emplace_back(
            Text{{left, scene.height - 3}, std::move(line), caption_size, palette::faint_ink});
    }
}

void append_legend(Scene& scene, std::vector<Key> keys, double left, double width) {
    constexpr double row_height = 26;
    double x = width;
    for (Key& key : keys) {
        const double symbol = key.symbol.empty() ? 0 : key.width + 7;
        const double needed = symbol + text_width(key.meaning, key_size);
        if (x + needed > width) {
            x = 0;
            scene.height += row_height;
        }
        key.symbol.emplace_back(
            Text{{symbol, key_size * 0.36}, key.meaning, key_size, palette::faint_ink});
        append(scene, std::move(key.symbol), {left + x, scene.height - 4});
        x += needed + 20;
    }
}

}  // namespace

Sheet::Sheet(Box nodes, const Medium& medium)
    : is_on_paper_(medium.paper),
      is_true_size_(can_be_true_size(with_underlay(nodes, medium), medium)),
      has_underlay_(medium.underlay),
      view_(with_underlay(nodes, medium), {},
            is_true_size_ ? std::optional(pixels_per_printed_square) : std::nullopt),
      placer_(view_.frame()) {
    if (medium.underlay) {
        add(Layer::ground,
            Raster{view_.frame(), std::make_shared<Bitmap>(medium.underlay->bitmap(view_))});
    }
    if (is_on_paper_ && !has_underlay_) return;
    add(Layer::ground,
        Shape{{Contour::of(view_.frame())}, has_underlay_ ? palette::veil : palette::outside});
}

void Sheet::stamp(const Layout& layout, const Contours& walls) {
    constexpr double square = pixels_per_printed_square;
    constexpr double side = square / modules_per_square;
    // The ruling must fill enough of a photo to be found.
    constexpr Spot least_ruled{30 * square, 30 * square};
    if (walls.empty()) return;
    numbered_ = bounds(walls);
    const Box room{view_.nearest_node(numbered_.min - Spot{0.49, 0.49} * square),
                   view_.nearest_node(numbered_.max + Spot{0.49, 0.94} * square)};
    Shape modules{.fill = palette::printed_wall};
    for (const Vec module : write_stamp(layout, room)) {
        const Spot at = view_.at(Stamp{room}.corner()) + Spot{module.x * side, module.y * side};
        modules.contours.push_back(Contour::of({at, at + Spot{side, side}}));
        numbered_.max = {std::max(numbered_.max.x, at.x + side), at.y + side};
    }
    has_stamp_ = !modules.contours.empty();
    add(Layer::labels, std::move(modules));
    ruled_.max = {std::max({ruled_.max.x, numbered_.max.x + square, least_ruled.x}),
                  std::max({ruled_.max.y, numbered_.max.y + 1.5 * square, least_ruled.y})};
}

void Sheet::rule_paper() {
    const Rect& frame = ruled_;
    // A full sheet has only a narrow margin for the numbers.
    const double size = is_printout() ? printed_axis_size : axis_size;
    const auto halo = is_printout() ? std::optional(palette::road) : std::nullopt;
    const double gap = is_printout() ? 3.5 : 6;
    const Box& nodes = view_.nodes();
    const Box ruled = Box::spanning(view_.nearest_node(frame.min), view_.nearest_node(frame.max));
    std::array<Contours, 2> rulings;  // Fine, and main.
    const auto rule = [&](int Vec::* axis, double Spot::* pixel, double number_room, Spot aside,
                          Anchor anchor) {
        const double square = view_.scale().*pixel;
        const int step = ruling_step(square);
        int numbered = number_room <= square ? 1 : 5 * step;
        while (numbered * square < number_room) numbered *= 2;
        // Far out in the margin, a number would name nothing.
        const Box named = nodes.grown(numbered / 2);
        for (int i = ruled.min.*axis; i <= ruled.max.*axis; ++i) {
            Span line{frame.min, frame.max};
            line.from.*pixel = line.to.*pixel = view_.at(i, i).*pixel;
            if (i % step != 0 || !frame.contains(line.from)) continue;
            rulings[i % (5 * step) == 0].push_back({{line.from, line.to}});
            if (i % numbered != 0 || i < named.min.*axis || i > named.max.*axis) continue;
            Spot at = numbered_.min;
            at.*pixel = line.from.*pixel;
            add(Layer::labels,
                Text{at + aside, std::to_string(i), size, palette::faint_ink, anchor, false, halo});
        }
    };
    rule(&Vec::x, &Spot::x, widest_number(nodes.min.x, nodes.max.x) + 9, {0, -gap}, Anchor::middle);
    rule(&Vec::y, &Spot::y, axis_size + 9, {-gap, size * 0.36}, Anchor::end);
    rulings[1].push_back(Contour::of(frame));
    const double width = view_.square() >= 12 ? 1 : 0.6;
    // A printer and then a camera lose a faint line.
    const double strength = is_printout() ? 1.8 : 1;
    add(Layer::ruling,
        Shape{.contours = rulings[0], .pen = Pen{palette::ruling.faded(strength), width}});
    add(Layer::ruling,
        Shape{.contours = rulings[1], .pen = Pen{palette::main_ruling.faded(strength), width}});
    numbered_.min = numbered_.min -
                    Spot{gap + widest_number(nodes.min.y, nodes.max.y, size), gap + 0.75 * size};
}

void Sheet::add(Key key) {
    if (std::ranges::find(keys_, key.meaning, &Key::meaning) == keys_.end()) {
        keys_.push_back(std::move(key));
    }
}

Scene Sheet::finish(std::string_view title, std::string_view caption) && {
    rule_paper();
    for (const Label& label : labels_) {
        for (Item& item : placer_.place(label)) add(Layer::labels, std::move(item));
    }
    const Spot scale = view_.scale();
    if (scale.x != scale.y) {
        add(Key{.meaning =
                    fmt::format("not to scale: {} is stretched", scale.x > scale.y ? "x" : "y")});
    } else if (const int ruling = ruling_step(scale.x); ruling > 1) {
        add(Key{.meaning = fmt::format("ruled every {} squares", ruling)});
    }

    const double left =
        page_margin + std::ceil(widest_number(view_.nodes().min.y, view_.nodes().max.y));
    const double width = std::ceil(std::max(ruled_.width(), least_text_width));
    Scene scene{left + width + page_margin, page_margin - 4, std::string(title)};
    scene.is_true_size = is_true_size_;
    scene.has_stamp = has_stamp_;
    scene.items.emplace_back();  // The page, once its height is known.
    append_heading(scene, caption, left, width);
    scene.height += 32;
    const Spot corner{left, scene.height};
    scene.track = {corner + numbered_.min, corner + numbered_.max};
    for (auto& [layer, items] : layers_) append(scene, std::move(items), corner);
    scene.height += std::ceil(ruled_.height());
    append_legend(scene, std::move(keys_), left, width);
    scene.height += page_margin - 4;
    scene.items.front() = Shape{{Contour::of({{}, {scene.width, scene.height}})},
                                is_on_paper_ ? palette::road : palette::page};
    return scene;
}

}  // namespace racetrack::draw
