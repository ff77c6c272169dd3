#include "tests/vision/sketch.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "solver/io/load.hpp"
#include "tests/vision/judge.hpp"

namespace racetrack::testing {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr int steps = 600;

struct Circuit {
    Curve middle;
    Curve outer;
    Curve inner;

    /// From the outer wall to the inner one.
    Span across(int step) const { return {outer[step % steps], inner[step % steps]}; }
};

/// Between an ellipse and a box, whose sides run along the ruling, and dented by a few waves.
Curve random_middle(Dice& dice, Vec page) {
    const Spot centre{page.x / 2.0 + dice.between(-1, 1), page.y / 2.0 + dice.between(-1, 1)};
    const double boxiness = dice.chance(0.25) ? 4 : 2;
    std::array<Spot, 4> waves;
    for (Spot& wave : waves)
        wave = Spot{dice.between(-1, 1), dice.between(-1, 1)} * (0.5 / boxiness / boxiness);
    Curve middle;
    for (int i = 0; i < steps; ++i) {
        const double angle = full_turn * i / steps;
        const Spot ray{std::cos(angle), std::sin(angle)};
        double radius =
            std::pow(std::pow(ray.x, boxiness) + std::pow(ray.y, boxiness), -1 / boxiness);
        for (int k = 0; k < std::ssize(waves); ++k) {
            radius +=
                dot(waves[k], {std::cos((k + 2) * angle), std::sin((k + 2) * angle)}) * 2 / (k + 2);
        }
        middle.push_back(centre +
                         Spot{ray.x * (page.x / 2.0 - 7), ray.y * (page.y / 2.0 - 6.5)} * radius);
    }
    middle.push_back(middle.front());
    return middle;
}

/// Tries until the walls neither fold nor come near the edge of the page.
Circuit random_circuit(Dice& dice, Vec page) {
    for (;;) {
        Circuit circuit{random_middle(dice, page)};
        const double width = dice.between(3, 5);
        const double phase = dice.between(0, full_turn);
        bool is_sound = true;
        for (int i = 0; i <= steps; ++i) {
            const Span along{circuit.middle[(i + steps - 1) % steps],
                             circuit.middle[(i + 1) % steps]};
            const double half =
                width / 2 + 0.3 * std::sin(phase + 3 * full_turn * (i % steps) / steps);
            const Spot outer = circuit.middle[i] + along.ahead() * half;
            circuit.outer.push_back(outer);
            circuit.inner.push_back(circuit.middle[i] - along.ahead() * half);
            for (const double side : {-half - 0.7, half + 0.7}) {
                const Spot beside = circuit.middle[i] + along.ahead() * side;
                is_sound =
                    is_sound && picture::nearest_on(circuit.middle, beside).distance > half + 0.65;
            }
            is_sound &= std::min({outer.x, outer.y, page.x - outer.x, page.y - outer.y}) > 2.5;
        }
        if (is_sound) return circuit;
    }
}

Span wall_to_wall(const Circuit& circuit, Spot middle, Spot inwards) {
    return {picture::first_hit(circuit.outer, middle, inwards * -1).at,
            picture::first_hit(circuit.inner, middle, inwards).at};
}

struct Finish {
    int step = 0;
    Span meant;
    Span drawn;
};

/// Along the ruling, though never quite on it, or else clearly aslant.
Finish random_finish(Dice& dice, const Circuit& circuit) {
    const bool is_ruled = dice.chance(0.8);
    for (;;) {
        const int step = dice.below(steps);
        const Span across = circuit.across(step);
        const Spot way = across.direction();
        const double slant = std::min(std::abs(way.x), std::abs(way.y));
        if (!is_ruled && slant > 0.35) return {step, across, across};
        if (!is_ruled || slant > 0.15) continue;
        const Spot axis{std::round(way.x), std::round(way.y)};
        const Spot node{std::round(across.middle().x), std::round(across.middle().y)};
        const Spot slip{dice.between(-0.12, 0.12), dice.between(-0.12, 0.12)};
        return {step, wall_to_wall(circuit, node, axis), wall_to_wall(circuit, node + slip, axis)};
    }
}

/// Starts anywhere, and may stop a little short of where it started.
Curve drawn_wall(Dice& dice, const Curve& wall) {
    const int first = dice.below(steps);
    const double lift = dice.chance(0.4) ? dice.between(0.2, 0.6) : 0;
    Curve drawn;
    for (int i = 0; i <= steps; ++i) drawn.push_back(wall[(first + i) % steps]);
    while ((drawn[drawn.size() - 2] - drawn.front()).length() < lift) drawn.pop_back();
    return drawn;
}

void add_race(SketchedTrack& track, const Nib& nib) {
    Curve line;
    for (const Vec node : best_line(make_track(make_draft(track.truth)))) {
        const Spot at = picture::spot_of(node);
        line.push_back(at);
        for (const Spot arm : {Spot{0.2, 0.2}, Spot{0.2, -0.2}}) {
            track.sketch.lines.push_back({{at - arm, at + arm}, nib});
        }
    }
    track.sketch.lines.push_back({line, nib});
}

}  // namespace

void Sketch::add_arrow(Spot tail, Spot tip, const Nib& nib) {
    const Spot back = tip + (tail - tip) * 0.28;
    const Spot aside = Span{tail, tip}.ahead() * (0.17 * (tip - tail).length());
    lines.push_back({{tail, tip}, nib});
    lines.push_back({{back - aside, tip, back + aside}, nib});
}

Curve arc(Spot centre, Spot radii, double from, double to) {
    Curve points;
    for (int i = 0; i <= steps; ++i) {
        const double angle = full_turn * std::lerp(from, to, 1.0 * i / steps);
        points.push_back(centre + Spot{radii.x * std::cos(angle), radii.y * std::sin(angle)});
    }
    return points;
}

SketchedTrack random_sketch(std::uint64_t seed) {
    Dice dice(seed);
    SketchedTrack track{{.page = {34 + dice.below(12), 28 + dice.below(8)}}};
    Sketch& sketch = track.sketch;
    constexpr std::array nibs{blue_biro, blue_biro,  black_biro,   pencil,
                              pencil,    red_marker, green_marker, black_marker};
    Nib nib = nibs[dice.below(nibs.size())];
    nib.width *= dice.between(0.85, 1.25);
    const Nib other{(nib.colour == red_marker.colour ? blue_biro : red_marker).colour, 0.1};

    const Circuit circuit = random_circuit(dice, sketch.page);
    const Finish finish = random_finish(dice, circuit);
    const bool has_race = dice.chance(0.25);
    const bool has_arrow = dice.chance(0.5);
    const double sense = has_arrow && dice.chance(0.5) ? -1 : 1;
    const Spot more = finish.meant.direction() * 0.02;
    track.truth.shape =
        Outline{{picture::to_polyline(circuit.outer), picture::to_polyline(circuit.inner)}};
    track.truth.finish_line = Line::facing(picture::rounded(finish.meant.from - more),
                                           picture::rounded(finish.meant.to + more),
                                           picture::rounded(finish.meant.ahead() * sense));

    sketch.lines.push_back({drawn_wall(dice, circuit.outer), nib});
    sketch.lines.push_back({drawn_wall(dice, circuit.inner), nib});
    const Spot inwards = finish.drawn.direction();
    sketch.lines.push_back({{finish.drawn.from - inwards * dice.between(-0.2, 0.5),
                             finish.drawn.to + inwards * dice.between(-0.2, 0.5)},
                            !has_race && dice.chance(0.3) ? other : nib});
    if (has_arrow) {
        const Span across = circuit.across(finish.step + 25 + dice.below(20));
        const Spot middle =
            has_race || dice.chance(0.3) ? across.from - across.direction() * 1.2 : across.middle();
        const Spot half = across.ahead() * (sense * dice.between(1, 1.5));
        sketch.add_arrow(middle - half, middle + half, nib);
    }
    if (has_race) add_race(track, other);
    if (dice.chance(0.6))
        sketch.writing.push_back({"Monday, 2 laps", {dice.between(2, 20), 1.8}, nib});
    if (dice.chance(0.4))
        sketch.writing.push_back({"Start", finish.drawn.to + inwards * 2.5 - Spot{1.3, -0.4}, nib});
    if (dice.chance(0.4)) {
        const Spot centre{dice.between(5, sketch.page.x - 5), sketch.page.y + 3.0};
        sketch.lines.push_back({arc(centre, {9, 4.6}), nib});
    }
    return track;
}

}  // namespace racetrack::testing
