#include "tests/support/random_track.hpp"

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

#include "solver/track/road.hpp"

namespace racetrack::testing {
namespace {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
    bool one_in(int count) { return engine_() % count == 0; }
    double fraction() { return between(0, 1000) / 1000.0; }
    Vec node_in(const Box& box) {
        return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)};
    }

private:
    std::mt19937_64 engine_;
};

Rules random_rules(Dice& dice) {
    Rules rules;
    if (dice.one_in(3)) rules.laps = dice.between(2, 3);
    rules.finish = dice.one_in(2) ? Finish::cross : static_cast<Finish>(dice.between(1, 2));
    if (dice.one_in(2)) rules.checkpoints = CheckpointOrder::any;
    rules.standstill = !dice.one_in(4);
    rules.diagonal_steering = !dice.one_in(4);
    if (dice.one_in(4)) rules.max_speed = dice.between(1, 3);
    return rules;
}

/// Two to four different nodes of the road, if it has that many.
void place_starts(Dice& dice, Track& track, const Box& area) {
    const std::size_t count = dice.between(2, 4);
    for (int attempt = 0; attempt < 400 && track.starts.size() < count; ++attempt) {
        const Vec node = dice.node_in(attempt < 40 ? area : track.bounds());
        if (track.road.nodes.contains(node) && std::ranges::count(track.starts, node) == 0) {
            track.starts.push_back(node);
        }
    }
}

void paint(Grid& grid, const Box& box, Cell cell) {
    for (int y = box.min.y; y <= box.max.y; ++y) {
        for (int x = box.min.x; x <= box.max.x; ++x) {
            if (grid.bounds().contains({x, y})) grid.set({x, y}, cell);
        }
    }
}

void paint_zone(Dice& dice, Grid& grid, Cell cell) {
    const Vec corner = dice.node_in(grid.bounds());
    paint(grid, {corner, corner + Vec{dice.between(0, 1), dice.between(0, 2)}}, cell);
}

Track transformed(const Track& track, const std::function<Point(Point)>& map) {
    const auto map_node = [&](Vec node) {
        const Point point = map(to_point(node));
        return Vec{static_cast<int>(point.x / units_per_square),
                   static_cast<int>(point.y / units_per_square)};
    };
    // Both maps are reflections, which swap a line's sides.
    const auto map_line = [&](const Line& line) { return Line{{map(line.to), map(line.from)}}; };

    Track result = track;
    for (Vec& start : result.starts) start = map_node(start);
    for (Line& line : result.checkpoint_lines) line = map_line(line);
    if (track.finish_line) result.finish_line = map_line(*track.finish_line);
    if (const Grid* grid = track.grid()) {
        const Box box = Box::spanning(map_node({}), map_node(grid->bounds().max));
        Grid cells(box.width(), box.height());
        track.road.nodes.for_each([&](Vec node) { cells.set(map_node(node), grid->at(node)); });
        result.road = find_road(cells);
        result.shape = std::move(cells);
        return result;
    }
    for (Polyline& wall : std::get<Outline>(result.shape).walls) {
        for (Point& point : wall) point = map(point);
    }
    result.road = find_road(*result.outline(), *result.finish_line).value();
    return result;
}

}  // namespace

Track random_grid(std::uint64_t seed, int size) {
    Dice dice(seed);
    Track track;
    track.rules = random_rules(dice);
    const bool is_ring = dice.one_in(2);
    track.rules.touch = static_cast<Touch>(dice.between(0, is_ring ? 2 : 3));

    Grid grid(dice.between(is_ring ? 6 : 3, size), dice.between(is_ring ? 5 : 2, size));
    paint(grid, grid.bounds(), Cell::road);
    for (auto walls = grid.bounds().area() * dice.between(0, is_ring ? 12 : 30) / 100; walls > 0;
         --walls) {
        grid.set(dice.node_in(grid.bounds()), Cell::wall);
    }
    for (int zones = dice.one_in(2) ? 0 : dice.between(1, 3); zones > 0; --zones) {
        paint_zone(dice, grid, checkpoint_cell(dice.between(1, 4)));
    }

    Box start_area = grid.bounds();
    if (is_ring) {
        const int top = dice.between(1, grid.height() / 2);
        const Box island{{2, top}, {grid.width() - 3, dice.between(top, grid.height() - 3)}};
        paint(grid, island, Cell::wall);
        const int x = dice.between(island.min.x, island.max.x);
        paint(grid, {{x, 0}, {x, top - 1}}, Cell::road);
        track.finish_line = Line::facing(round_to_point(x, -0.5), round_to_point(x, top - 0.5),
                                         {dice.one_in(2) ? 1 : -1, 0});
        start_area = {{x - 1, 0}, {x + 1, top - 1}};
    } else {
        paint_zone(dice, grid, Cell::finish);
    }
    track.road = find_road(grid);
    bool has_checkpoint = false;
    track.road.nodes.for_each(
        [&](Vec node) { has_checkpoint |= checkpoint_number(grid.at(node)) != 0; });
    if (!is_ring && !has_checkpoint) track.rules.laps = 1;
    track.shape = std::move(grid);
    place_starts(dice, track, start_area);
    return track;
}

Track random_outline(std::uint64_t seed, int size) {
    for (Dice dice(seed);;) {
        const double step = std::array{1.0, 0.5, 0.5, 0.001}[dice.between(0, 3)];
        const Vec centre = dice.node_in({{-12, -12}, {12, 12}});
        const double turn = dice.one_in(2) ? 0 : dice.fraction();
        const int corners = dice.between(4, 9);
        const auto ring = [&](double least, double most) {
            Polyline wall;
            for (int i = 0; i < corners; ++i) {
                const double angle =
                    2 * std::numbers::pi * (turn + static_cast<double>(i) / corners);
                const double radius = size / 2.0 * (least + dice.fraction() * (most - least));
                wall.push_back(
                    round_to_point(centre.x + std::round(radius * std::cos(angle) / step) * step,
                                   centre.y + std::round(radius * std::sin(angle) / step) * step));
            }
            wall.push_back(wall.front());
            return wall;
        };
        Outline outline{{ring(0.75, 1), ring(0.1, 0.35)}};
        const bool clockwise = dice.one_in(2);
        const auto gate = [&](int corner) {
            const Point outer = outline.walls[0][corner];
            const Point inner = outline.walls[1][corner];
            return clockwise ? Line{{inner, outer}} : Line{{outer, inner}};
        };

        Track track;
        track.rules = random_rules(dice);
        track.finish_line = gate(0);
        for (int lines = dice.one_in(2) ? 0 : dice.between(1, 2); lines > 0; --lines) {
            track.checkpoint_lines.push_back(gate(dice.between(0, corners - 1)));
        }
        for (int spurs = dice.between(0, 2); spurs > 0; --spurs) {
            const Vec from = centre + dice.node_in(Box{{}, {}}.grown(size / 2));
            outline.walls.push_back(
                {to_point(from), to_point(from + dice.node_in({{-2, -2}, {2, 2}}))});
        }

        auto road = find_road(outline, *track.finish_line);
        if (!road) continue;
        track.road = std::move(*road);
        track.shape = std::move(outline);
        place_starts(dice, track, track.finish_line->bounds().grown(1));
        if (track.starts.size() >= 2) return track;
    }
}

Track random_track(std::uint64_t seed, int size) {
    return seed % 3 == 0 ? random_outline(seed, size) : random_grid(seed, size);
}

Track random_house_track(std::uint64_t seed, int size) {
    Track track = random_track(seed, size);
    Dice dice(~seed);
    if (dice.one_in(2)) track.rules.crash = Crash::stop;
    if (track.rules.crash == Crash::stop && !dice.one_in(3))
        track.rules.penalty = dice.between(1, 3);
    if (dice.one_in(2)) track.rules.turns = Turns::equal;
    return track;
}

Track mirrored(const Track& track) {
    const std::int64_t right = to_point(track.bounds().max).x;
    return transformed(track, [right](Point p) { return Point{right - p.x, p.y}; });
}

Track transposed(const Track& track) {
    return transformed(track, [](Point p) { return Point{p.y, p.x}; });
}

std::string show(const Track& track) {
    std::string text = "rules " + to_string(track.rules) + "\nstarts";
    for (const Vec start : track.starts) text += " " + to_string(start);
    const auto add = [&](const char* label, const Polyline& points) {
        text += label;
        for (const Point point : points) text += " " + to_string(point);
    };
    if (track.finish_line) add("\nfinish", {track.finish_line->from, track.finish_line->to});
    for (const Line& line : track.checkpoint_lines) add("\ncheckpoint", {line.from, line.to});
    if (const Grid* grid = track.grid()) {
        for (int y = 0; y < grid->height(); ++y) {
            text += '\n';
            for (int x = 0; x < grid->width(); ++x)
                text += "#.F123456789"[static_cast<int>(grid->at({x, y}))];
        }
    } else {
        for (const Polyline& wall : track.outline()->walls) add("\nwall", wall);
    }
    return text;
}

}  // namespace racetrack::testing
