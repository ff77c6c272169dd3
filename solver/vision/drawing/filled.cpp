// From a road that is filled with one colour to a track.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "solver/io/colours.hpp"
#include "solver/vision/drawing/drawing.hpp"
#include "solver/vision/report.hpp"

namespace racetrack::picture::drawing {
namespace {

constexpr std::size_t most_bars = 24;
constexpr std::string_view not_green = "lacks green";

bool has_colour_near(const Bar& bar, Rgb colour) {
    return std::ranges::any_of(bar.colours, [&](Rgb own) { return distance(own, colour) < 90; });
}

bool is_green(const Bar& bar) {
    return std::ranges::any_of(bar.colours,
                               [](Rgb own) { return own[1] > std::max(own[0], own[2]) + 40; });
}

/// OpenCV's contours run through the middle of pixels, which would take half a cell off the road.
/// This walks from the top edge of `first` with the mask on its right, and marks the top edges.
Curve walk_rim(const cv::Mat1b& mask, cv::Point first, bool smoothed, cv::Mat1b& walked) {
    const auto is_in = [&](cv::Point pixel) { return value_at(mask, to_spot(pixel)) != 0; };
    const cv::Point east(1, 0);
    Curve rim;
    cv::Point pixel = first;
    cv::Point heading = east;
    do {
        const cv::Point left(heading.y, -heading.x);
        const Spot edge{pixel.x + left.x / 2.0, pixel.y + left.y / 2.0};
        const Spot corner{edge.x + heading.x / 2.0, edge.y + heading.y / 2.0};
        if (heading == east) walked(pixel) = 1;
        const cv::Point before = heading;
        if (!is_in(pixel + heading)) {
            heading = -left;
        } else if (is_in(pixel + heading + left)) {
            pixel += heading + left;
            heading = left;
        } else {
            pixel += heading;
        }
        if (smoothed || heading != before) rim.push_back(smoothed ? edge : corner);
    } while (pixel != first || heading != east);
    rim.push_back(rim.front());
    const Curve corners = smoothed ? simplified(rim, 0.6) : rim;
    return corners.size() > 3 ? corners : rim;
}

class FilledReader {
public:
    FilledReader(const Colours& colours, FilledRoad road, const PictureOptions& options,
                 PictureReading& reading)
        : colours_(colours),
          road_(std::move(road)),
          options_(options),
          frame_(reading.frame),
          draft_(reading.draft) {}

    void read() {
        note_colours();
        const auto start =
            options_.start_line ? place_line(*options_.start_line, "start") : std::nullopt;
        const auto finish =
            options_.finish_line ? place_line(*options_.finish_line, "finish") : choose_finish();
        if (finish) keep_road_at(road_.bars[*finish]);
        trace_walls();
        if (!finish || draft_.has_errors()) return;
        for (Bar& bar : road_.bars) reach_walls(bar);
        const auto route = choose_route(*finish, start);
        if (!route) return;
        // On a circuit, a green line may as well be the finish itself.
        if (finish_cue_ == not_green && route->crossings.front().bar == *finish) {
            refuse_as_unclear(*finish, road_.bars.size());
        } else {
            set_gates(*route);
        }
    }

private:
    Spot in_squares(Spot own) const { return frame_.to_squares(colours_.to_pixel(own)); }
    Point point_of(Spot own) const { return rounded(in_squares(own)); }
    bool is_road(Spot at) const { return value_at(road_.mask, at) != 0; }

    std::string ends_of(const Bar& bar) const {
        return in_pixels(Span{colours_.to_pixel(bar.at(-bar.length / 2, 0)),
                              colours_.to_pixel(bar.at(bar.length / 2, 0))});
    }

    std::string describe(const Bar& bar) const {
        std::string names;
        for (const Rgb colour : bar.colours)
            names += (names.empty() ? "" : " and ") + name_of(colour);
        return fmt::format("the {} line at {}", names.empty() ? "given" : names, ends_of(bar));
    }

    void note_colours() {
        const std::string road = "the road is what is " + name_of(colours_.palette[road_.colour]);
        if (const auto wall = options_.wall_colour) {
            road_.mask |=
                (colours_.labels != colours_.nearest(*wall)) & (colours_.labels != colours_.ground);
            note(draft_, "road-colour",
                 road + ", with all beside it up to the " + name_of(*wall) + " walls");
        } else {
            note(draft_, "road-colour", road + ", and every colour beside it is wall", {},
                 {{"road-colour"}, {"wall-colour"}});
        }
        if (road_.painted > 0) {
            note(draft_, "mark-ignored",
                 fmt::format("small marks on the road are paint, not obstacles ({} found)",
                             road_.painted));
        }
        if (const auto at = road_.doubtful_paint) {
            warn(draft_, "mark-ignored",
                 "a mark on the road was taken for paint, or just behind the finish for starts; if "
                 "it is neither, say what each colour means",
                 in_squares(*at), {{"legend"}});
        }
        if (const auto at = road_.doubtful_wall) {
            warn(draft_, "spur-read",
                 "a stroke lies on the road, and was read as wall; if it is none, erase it",
                 in_squares(*at));
        }
    }

    /// The bar that the user's line lies on, or else a new one.
    std::optional<std::size_t> place_line(const Span& line, const std::string& role) {
        const Span span{colours_.from_pixel(line.from), colours_.from_pixel(line.to)};
        const Bar bar{span.middle(), span.direction(), span.length()};
        if (bar.length == 0 || !is_road(bar.middle)) {
            return refuse(draft_, "line-off-road",
                          "the middle of the given " + role +
                              " line is not on the road; give its ends in pixels, one on each wall",
                          in_squares(bar.middle), {{role + "-line"}});
        }
        auto drawn = std::ranges::find_if(road_.bars, [&](const Bar& other) {
            return !other.colours.empty() && other.covers(bar.middle, 0.2 * road_.width);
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
        const auto wanted = options_.finish_colour;
        const auto drawn = wanted ? coloured(colours_.palette[colours_.nearest(*wanted)])
                                  : matching([](const Bar&) { return true; });
        if (drawn.empty()) {
            return refuse(draft_, "no-finish",
                          fmt::format("no {}line crosses the road from wall to wall; draw "
                                      "one, or give the finish line in pixels",
                                      wanted ? name_of(*wanted) + ' ' : ""),
                          {}, {{"finish-line"}});
        }
        if (drawn.size() == 1) return drawn.front();
        if (!wanted) {
            for (const auto& [likely, cue] :
                 {std::pair(coloured({0, 0, 0}), std::string_view("has black")),
                  std::pair(coloured({255, 255, 255}), std::string_view("has white")),
                  std::pair(matching(std::not_fn(is_green)), not_green)}) {
                if (likely.size() != 1) continue;
                finish_cue_ = cue;
                return likely.front();
            }
        }
        return refuse_as_unclear(drawn.front(), drawn.size());
    }

    std::nullopt_t refuse_as_unclear(std::size_t bar, std::size_t count) {
        const Bar& first = road_.bars[bar];
        return refuse(draft_, "finish-unclear",
                      fmt::format("{} lines cross the road, and any could be the finish; choose "
                                  "one by its place or its colour",
                                  count),
                      in_squares(first.middle),
                      {{"finish-line", ends_of(first)}, {"finish-colour"}});
    }

    void keep_road_at(const Bar& finish) {
        const int area = cv::floodFill(road_.mask, to_pixel(finish.middle), 1);
        const std::vector<Patch> apart = patches_of(road_.mask == 255, 4, area / 10 + 1);
        road_.mask = road_.mask == 1;
        if (apart.empty() || road_.colour == colours_.ground) return;
        cv::Point deepest;
        cv::minMaxLoc(depth_of(apart.front().mask), nullptr, nullptr, nullptr, &deepest);
        warn(draft_, "road-apart",
             "an area in the road's colour is left out, as it does not join the finish; "
             "if it is road, clear what cuts it off",
             in_squares(to_spot(deepest + apart.front().box.tl())));
    }

    /// Exactly along the pixels' edges if they are cells, or else smoothed by under a pixel.
    void trace_walls() {
        const bool has_cells = colours_.is_crisp && frame_.square_size({}) <= colours_.zoom + 1e-9;
        const bool is_smooth = !has_cells && road_.width > widest_road_of_cells;
        const cv::Mat1b& mask = road_.mask;
        cv::Mat1b walked(mask.size(), 0);
        Outline outline;
        for (const cv::Point pixel : pixels_in(mask)) {
            if (walked(pixel) != 0 || (pixel.y > 0 && mask(pixel.y - 1, pixel.x) != 0)) continue;
            Polyline& wall = outline.walls.emplace_back();
            for (const Spot corner : walk_rim(mask, pixel, is_smooth, walked))
                wall.push_back(point_of(corner));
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
                frame_.to_pixel({std::round(squares.x), std::round(squares.y)}));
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
            return refuse(
                draft_, "line-off-road",
                "the middle of the given finish line lies in the ground's colour, and that does "
                "not lead round; put it on the road, or give an open track its start line",
                frame_.to_squares(options_.finish_line->middle()),
                {{"finish-line"}, {"start-line"}});
        }
        if (routes.empty() && road_.bars.size() == 1) {
            return refuse(draft_, "no-start",
                          "the road does not lead back to " + describe(line) +
                              "; close the circuit, or give an open track its start line in pixels",
                          in_squares(line.middle), {{"start-line"}});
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
            return refuse(draft_, "route-unclear",
                          fmt::format("it is unclear in which order and which way the {} lines "
                                      "across the road are passed; keep only the finish, with an "
                                      "arrow near it, and an open track's start",
                                      road_.bars.size()),
                          in_squares(line.middle));
        }
        if (arrow) {
            const auto direction = routes.front().direction;
            const std::string way =
                direction == Direction::clockwise ? ", clockwise" : ", anticlockwise";
            note(draft_, "direction-read", "the race follows the arrow" + (direction ? way : ""),
                 {}, {{"direction"}});
        } else if (!options_.direction) {
            note(draft_, "direction-assumed",
                 "no arrow tells the way round, so the race runs clockwise", {},
                 {{"direction", "anticlockwise"}});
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
        if (!finish_cue_.empty()) {
            warn(draft_, "finish-line",
                 fmt::format("the finish is taken to be {}, as no other {}",
                             describe(road_.bars[last.bar]), finish_cue_),
                 {}, {{"finish-colour"}, {"finish-line"}});
        } else if (!options_.finish_line) {
            note(draft_, "finish-line", "the finish is " + describe(road_.bars[last.bar]), {},
                 {{"finish-line"}});
        }
        if (!checkpoints.empty())
            note(draft_, "checkpoints",
                 fmt::format("the checkpoints are, in order: {}", fmt::join(checkpoints, "; ")));

        if (first.bar != last.bar) {
            set_starts(draft_, line_of(first));
            if (!options_.start_line)
                note(draft_, "start-line",
                     "the track is open, and starts at " + describe(road_.bars[first.bar]), {},
                     {{"start-line"}});
        } else if (first.follows_normal != last.follows_normal) {
            // A car on the finish line itself would leave it backwards.
            set_starts(draft_, line_of(first, std::max(road_.bars[first.bar].thickness / 2, 0.5)));
            note(draft_, "start-line",
                 "the finish is on a dead end, so the race starts beside it, passes the "
                 "checkpoints and comes back");
        } else if (frame_.square_size({}) == colours_.zoom) {
            for (const cv::Point dot : road_.bars[last.bar].dots) {
                const Point at = point_of(to_spot(dot));
                if (!layout.finish_line->is_ahead(at)) layout.starts.push_back(floor_node(at));
            }
        }
    }

    const Colours& colours_;
    FilledRoad road_;
    const PictureOptions& options_;
    const Frame& frame_;
    Draft& draft_;
    /// What alone set the finish apart from other lines, if that was a guess.
    std::string_view finish_cue_;
};

}  // namespace

void read_filled(const Colours& colours, FilledRoad road, const PictureOptions& options,
                 PictureReading& reading) {
    FilledReader(colours, std::move(road), options, reading).read();
}

}  // namespace racetrack::picture::drawing
