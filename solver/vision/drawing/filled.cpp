#include "solver/vision/drawing/filled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "solver/io/colours.hpp"
#include "solver/track/road.hpp"
#include "solver/vision/drawing/rims.hpp"
#include "solver/vision/drawing/routes.hpp"

namespace racetrack::drawing {
namespace {

/// A crisp road that is at most this many pixels wide was drawn cell by cell.
constexpr double widest_road_of_cells = 12;
constexpr std::size_t most_bars = 24;

bool has_colour_near(const Bar& bar, Rgb colour) {
    return std::ranges::any_of(bar.colours, [&](Rgb own) { return distance(own, colour) < 90; });
}

bool is_green(const Bar& bar) {
    return std::ranges::any_of(bar.colours,
                               [](Rgb own) { return own[1] > std::max(own[0], own[2]) + 40; });
}

std::string_view name_of(Direction direction) {
    return direction == Direction::clockwise ? "clockwise" : "anticlockwise";
}

class Reader {
public:
    Reader(const Colours& colours, FilledRoad road, const PictureOptions& options,
           PictureReading& reading)
        : colours_(colours),
          road_(std::move(road)),
          options_(options),
          reading_(reading),
          draft_(reading.draft) {}

    void read() {
        choose_squares(colours_, road_.width, true, options_, reading_);
        note_colours();
        const auto start =
            options_.start_line ? place_line(*options_.start_line, "--start-line") : std::nullopt;
        const auto finish = options_.finish_line
                                ? place_line(*options_.finish_line, "--finish-line")
                                : choose_finish();
        if (finish) keep_road_at(road_.bars[*finish]);
        trace_walls();
        if (!finish || draft_.has_errors()) return;
        for (Bar& bar : road_.bars) reach_walls(bar);
        if (const auto route = choose_route(*finish, start)) set_gates(*route);
    }

private:
    Spot in_squares(Spot own) const { return reading_.frame.to_squares(colours_.to_pixel(own)); }
    Point point_of(Spot own) const { return round_to_point(in_squares(own).x, in_squares(own).y); }
    bool is_road(Spot at) const { return value_at(road_.mask, at) != 0; }

    void note(std::string code, std::string message) {
        draft_.report({std::move(code), Severity::note, std::move(message)});
    }
    void refuse(std::string code, std::string message, Spot at) {
        draft_.report({std::move(code), Severity::error, std::move(message), point_of(at)});
    }

    /// As the flags take it.
    std::string ends_of(const Bar& bar) const {
        const Spot from = colours_.to_pixel(bar.at(-bar.length / 2, 0));
        const Spot to = colours_.to_pixel(bar.at(bar.length / 2, 0));
        return fmt::format("{},{},{},{}", std::lround(from.x), std::lround(from.y),
                           std::lround(to.x), std::lround(to.y));
    }

    std::string describe(const Bar& bar) const {
        std::vector<std::string> names;
        names.reserve(bar.colours.size());
        for (const Rgb colour : bar.colours) names.push_back(racetrack::name_of(colour));
        return fmt::format("the {} line at {}",
                           names.empty() ? "given" : fmt::format("{}", fmt::join(names, " and ")),
                           ends_of(bar));
    }

    void note_colours() {
        std::string message = fmt::format("the road is what is {}",
                                          racetrack::name_of(colours_.palette[road_.colour]));
        if (options_.wall_colour) {
            road_.mask |= (colours_.labels != colours_.nearest(*options_.wall_colour)) &
                          (colours_.labels != colours_.ground);
            message += fmt::format(", with all beside it up to the {} walls",
                                   racetrack::name_of(*options_.wall_colour));
        } else {
            message +=
                ", and every colour beside it is wall; --road-colour and --wall-colour change that";
        }
        note("road-colour", message);
        if (road_.painted > 0) {
            note("mark-ignored",
                 fmt::format("small marks on the road are paint, not obstacles ({} found)",
                             road_.painted));
        }
    }

    /// The bar that the user's line lies on, or else a new one.
    std::optional<std::size_t> place_line(const PixelLine& line, std::string_view flag) {
        const Spot from = colours_.from_pixel(line.from);
        const Spot span = colours_.from_pixel(line.to) - from;
        Bar bar{from + span * 0.5, span * (1 / std::max(span.length(), 1e-9)), span.length()};
        if (bar.length == 0 || !is_road(bar.middle)) {
            refuse("line-off-road",
                   fmt::format("the middle of {} is not on the road; give its ends in pixels, one "
                               "on each wall",
                               flag),
                   bar.middle);
            return std::nullopt;
        }
        auto drawn = std::ranges::find_if(road_.bars, [&](const Bar& other) {
            const Spot offset = bar.middle - other.middle;
            return !other.colours.empty() &&
                   std::abs(dot(offset, other.along)) < other.length / 2 &&
                   std::abs(dot(offset, other.normal())) < other.thickness / 2 + 0.2 * road_.width;
        });
        if (drawn == road_.bars.end()) drawn = road_.bars.emplace(drawn);
        *drawn = bar;
        return drawn - road_.bars.begin();
    }

    std::optional<std::size_t> choose_finish() {
        const auto matching = [&](auto test) {
            std::vector<std::size_t> found;
            for (std::size_t i = 0; i < road_.bars.size(); ++i) {
                if (!road_.bars[i].colours.empty() && test(road_.bars[i])) found.push_back(i);
            }
            return found;
        };
        const auto coloured = [&](Rgb colour) {
            return matching([&](const Bar& bar) { return has_colour_near(bar, colour); });
        };
        const auto drawn =
            options_.finish_colour
                ? coloured(colours_.palette[colours_.nearest(*options_.finish_colour)])
                : matching([](const Bar&) { return true; });
        if (drawn.empty()) {
            draft_.report_error(
                "no-finish",
                fmt::format("no {}line crosses the road from wall to wall; draw one, or give "
                            "--finish-line X,Y,X,Y in pixels",
                            options_.finish_colour
                                ? racetrack::name_of(*options_.finish_colour) + ' '
                                : ""));
            return std::nullopt;
        }
        if (drawn.size() == 1) return drawn.front();
        if (!options_.finish_colour) {
            for (const auto& likely : {coloured({0, 0, 0}), coloured({255, 255, 255}),
                                       matching(std::not_fn(is_green))}) {
                if (likely.size() == 1) return likely.front();
            }
        }
        const Bar& first = road_.bars[drawn.front()];
        refuse("finish-unclear",
               fmt::format("{} lines cross the road, and any could be the finish; choose one with "
                           "--finish-colour or --finish-line, such as --finish-line {}",
                           drawn.size(), ends_of(first)),
               first.middle);
        return std::nullopt;
    }

    void keep_road_at(const Bar& finish) {
        const cv::Point seed(cvFloor(finish.middle.x + 0.5), cvFloor(finish.middle.y + 0.5));
        const int area = cv::floodFill(road_.mask, seed, 1);
        const std::vector<Patch> apart = patches_of(road_.mask == 255, 4, area / 10 + 1);
        road_.mask = road_.mask == 1;
        if (apart.empty() || road_.colour == colours_.ground) return;
        cv::Point deepest;
        cv::minMaxLoc(depth_of(apart.front().mask), nullptr, nullptr, nullptr, &deepest);
        deepest += apart.front().box.tl();
        draft_.report({"road-apart", Severity::warning,
                       "an area in the road's colour is left out, as it does not join the finish; "
                       "if it is road, clear what cuts it off",
                       point_of({1.0 * deepest.x, 1.0 * deepest.y})});
    }

    bool has_cells() const {
        return colours_.is_crisp && reading_.frame.square_size({}) <= colours_.zoom + 1e-9;
    }

    void trace_walls() {
        Outline outline;
        for (const std::vector<Spot>& rim :
             trace_rims(road_.mask, !has_cells() && road_.width > widest_road_of_cells)) {
            Polyline& wall = outline.walls.emplace_back();
            for (const Spot corner : rim) wall.push_back(point_of(corner));
        }
        draft_.layout.shape = std::move(outline);
    }

    /// Squares a bar that is all but upright or level, puts it on nodes that it covers, and ends it
    /// on the walls.
    void reach_walls(Bar& bar) const {
        if (std::min(std::abs(bar.along.x), std::abs(bar.along.y)) * bar.length < 1.5 &&
            !bar.colours.empty()) {
            bar.along = std::abs(bar.along.x) > std::abs(bar.along.y) ? Spot{1, 0} : Spot{0, 1};
            const Spot squares = in_squares(bar.middle);
            const Spot node = colours_.from_pixel(
                reading_.frame.to_pixel({std::round(squares.x), std::round(squares.y)}));
            const double shift = dot(node - bar.middle, bar.normal());
            if (std::abs(shift) < bar.thickness / 2 && is_road(bar.at(0, shift)))
                bar.middle = bar.at(0, shift);
        }
        constexpr double step = 1.0 / 16;
        std::array<double, 2> reach{};
        for (const int end : {0, 1}) {
            while (is_road(bar.at((2 * end - 1) * reach[end], 0))) reach[end] += step;
        }
        bar.middle = bar.at((reach[1] - reach[0]) / 2, 0);
        bar.length = reach[0] + reach[1];
    }

    std::optional<Route> choose_route(std::size_t finish, std::optional<std::size_t> start) {
        const Bar& line = road_.bars[finish];
        std::vector<Route> routes;
        if (road_.bars.size() <= most_bars) routes = find_routes(road_, finish, start);
        if (routes.empty() && options_.finish_line && road_.colour == colours_.ground && !start) {
            refuse(
                "line-off-road",
                "the middle of --finish-line lies in the ground's colour, and that does not "
                "lead round; put it on the road, or give an open track its --start-line",
                colours_.from_pixel((options_.finish_line->from + options_.finish_line->to) * 0.5));
            return std::nullopt;
        }
        if (routes.empty() && road_.bars.size() == 1) {
            refuse(
                "no-start",
                fmt::format(
                    "the road does not lead back to {}; close the circuit, or give an open track "
                    "its --start-line X,Y,X,Y in pixels",
                    describe(line)),
                line.middle);
            return std::nullopt;
        }
        if (routes.size() == 1) return routes.front();

        const auto is_circuit = [](const Route& route) {
            const Crossing first = route.crossings.front();
            return first.bar == route.crossings.back().bar &&
                   first.follows_normal == route.crossings.back().follows_normal;
        };
        const auto arrow = !options_.direction && std::ranges::all_of(routes, is_circuit)
                               ? arrow_follows_normal(colours_, road_, line)
                               : std::nullopt;
        std::erase_if(routes, [&](const Route& route) {
            return arrow ? route.crossings.front().follows_normal != *arrow
                         : route.direction != options_.direction.value_or(Direction::clockwise);
        });
        if (routes.size() != 1) {
            refuse(
                "route-unclear",
                fmt::format(
                    "it is unclear in which order and which way the {} lines across the road are "
                    "passed; keep only the finish, with an arrow near it, and an open track's "
                    "start",
                    road_.bars.size()),
                line.middle);
            return std::nullopt;
        }
        if (arrow) {
            const auto direction = routes.front().direction;
            note("direction-read",
                 fmt::format("the race follows the arrow{}; --direction changes that",
                             direction ? fmt::format(", {}", name_of(*direction)) : ""));
        } else if (!options_.direction) {
            note("direction-assumed",
                 "no arrow tells the way round, so the race runs clockwise; --direction "
                 "anticlockwise turns it");
        }
        return routes.front();
    }

    Line line_of(Crossing crossing, double ahead = 0) const {
        const Bar& bar = road_.bars[crossing.bar];
        const double side = crossing.follows_normal ? 1 : -1;
        // A smoothed wall may lie a little beyond the pixels' edge.
        const double half = bar.length / 2 + (road_.width > widest_road_of_cells ? 1.5 : 0.1);
        const Point from = point_of(bar.at(-side * half, side * ahead));
        return {{from, point_of(bar.at(side * half, side * ahead))}};
    }

    void set_gates(const Route& route) {
        Layout& layout = draft_.layout;
        const Crossing first = route.crossings.front();
        const Crossing last = route.crossings.back();
        layout.finish_line = line_of(last);
        std::vector<std::string> checkpoints;
        for (std::size_t i = 1; i + 1 < route.crossings.size(); ++i) {
            layout.checkpoint_lines.push_back(line_of(route.crossings[i]));
            checkpoints.push_back(describe(road_.bars[route.crossings[i].bar]));
        }
        if (!options_.finish_line) {
            note("finish-line", fmt::format("the finish is {}; --finish-line changes that",
                                            describe(road_.bars[last.bar])));
        }
        if (!checkpoints.empty())
            note("checkpoints",
                 fmt::format("the checkpoints are, in order: {}", fmt::join(checkpoints, "; ")));

        if (first.bar != last.bar) {
            set_starts(line_of(first));
            if (!options_.start_line)
                note("start-line",
                     fmt::format("the track is open, and starts at {}; --start-line changes that",
                                 describe(road_.bars[first.bar])));
        } else if (first.follows_normal != last.follows_normal) {
            // A car on the finish line itself would leave it backwards.
            set_starts(line_of(first, std::max(road_.bars[first.bar].thickness / 2, 0.5)));
            note("start-line",
                 "the finish is on a dead end, so the race starts beside it, passes the "
                 "checkpoints and comes back");
        }
    }

    void set_starts(const Line& line) {
        Layout& layout = draft_.layout;
        if (const auto road = find_road(*layout.outline(), *layout.finish_line))
            layout.starts = nodes_at_line(line, *road);
        if (layout.starts.empty()) {
            draft_.report(
                {"no-start", Severity::error,
                 "no node of the road lies at the start line; give a smaller --square-size",
                 line.from});
        }
    }

    const Colours& colours_;
    FilledRoad road_;
    const PictureOptions& options_;
    PictureReading& reading_;
    Draft& draft_;
};

}  // namespace

void choose_squares(const Colours& colours, double road_width, bool may_be_cells,
                    const PictureOptions& options, PictureReading& reading) {
    constexpr double usual_lanes = 5;
    const bool has_cells = may_be_cells && colours.is_crisp && road_width <= widest_road_of_cells;
    const double pixels = road_width * colours.zoom;
    const double size = options.square_size.value_or(
        has_cells ? colours.zoom : std::max(1.0, std::round(pixels / usual_lanes)));
    reading.frame = Frame(size, {(size - 1) / 2, (size - 1) / 2});
    if (options.square_size) return;
    reading.draft.report(
        {"square-size", Severity::note,
         fmt::format(
             "the drawing has no ruling; a square is taken to be {} pixel{}, which makes the road "
             "about {:.0f} squares wide; --square-size changes that",
             size, size == 1 ? "" : "s", (pixels - 0.01) / size)});
}

void read_filled(const Colours& colours, FilledRoad road, const PictureOptions& options,
                 PictureReading& reading) {
    Reader(colours, std::move(road), options, reading).read();
}

}  // namespace racetrack::drawing
