#include "solver/io/load_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/io/legend/legend.hpp"
#include "solver/io/load.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/strings.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

std::optional<Span> to_pixel_line(std::string_view text) {
    std::string list(text);
    for (const char separator : {' ', ':', ';', '(', ')'})
        std::ranges::replace(list, separator, ',');
    std::vector<double> numbers;
    for (const std::string_view part : split(list, ',')) {
        if (part.empty()) continue;
        const auto number = to_number<double>(part);
        if (!number || std::abs(*number) > limits::coordinate) return std::nullopt;
        numbers.push_back(*number);
    }
    if (numbers.size() != 4) return std::nullopt;
    const Span line{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    return line.from == line.to ? std::nullopt : std::optional(line);
}

std::optional<std::string> to_name(std::string_view text) {
    return trim(text).empty() ? std::nullopt : std::optional(tidy_name(text));
}

void declare_shape(Options& options, LoadOptions& load) {
    // A faulty legend passes here, so that reading the track can say what is wrong with it.
    const Type<std::string> roles{{"ROLES", "roles and their symbols"},
                                  [](std::string_view text) {
                                      try {
                                          return Legend(text).spelled();
                                      } catch (const RequestError&) {
                                          return std::string(text);
                                      }
                                  },
                                  std::identity()};
    options.add("legend", load.legend, roles,
                "What a grid's symbols or a picture's colours mean, such as "
                "wall=X,road=space+.,start=S,finish=G");
    options.add("goal", load.goal, types::node(), "The finish on a Moving AI map");
    options.add("scenario", load.scenario, types::whole(1, 100'000'000),
                "Which row of a Moving AI scenario file gives start and goal (default 1)");
    options.add("width", load.width, types::positive("METRES"),
                "The road's width on a GeoJSON or GPX circuit (default 12)");
    const Type<std::string> name{{"NAME", "a name or a number"}, to_name, std::identity()};
    options.add("circuit", load.circuit, name,
                "Which circuit of a GeoJSON or GPX file, by name or number");
    options.add("cell-size", load.cell_size, types::positive("METRES"),
                "The side of a square on a real circuit (default 2)");

    const Type<Span> line{{"X,Y,X,Y", "two different pixels, such as 120,40,120,95"},
                          to_pixel_line,
                          [](const Span& ends) {
                              return fmt::format("{},{},{},{}", ends.from.x, ends.from.y, ends.to.x,
                                                 ends.to.y);
                          }};
    const Type<Rgb> colour{
        {"COLOUR", "six hex digits, such as 1e90ff, or " + either_of(colour_names())},
        find_colour,
        [](Rgb rgb) { return fmt::format("{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]); }};
    Type<int> way = types::choice({"clockwise", "anticlockwise"}, "WAY");
    way.parse = [parse = way.parse](std::string_view text) {
        return parse(lower_case(trim(text)) == "counterclockwise" ? "anticlockwise" : text);
    };

    PictureOptions& picture = load.picture;
    options.section("A picture as the track, with places in pixels from its top left");
    options.add("square-size", picture.square_size, types::between(1, 10'000, "PIXELS"),
                "The side of a square");
    options.add("finish-line", picture.finish_line, line, "The finish, from wall to wall");
    options.add("start-line", picture.start_line, line, "The start of an open track, likewise");
    options.add("direction", picture.direction, way, "The way round");
    const auto add_colour = [&](const std::string& part, auto& variable, const char* help) {
        options.add(part + "-colour", variable, colour, help).alias = part + "-color";
    };
    add_colour("wall", picture.wall_colour, "A name such as blue, or hex digits such as 1e90ff");
    add_colour("road", picture.road_colour, "The colour that fills the road of a computer drawing");
    add_colour("finish", picture.finish_colour, "The colour of the finish line");
}

}  // namespace

void LoadOptions::declare(Options& options) {
    options.section("Track");
    options.add("format", format, types::word(format_names()),
                "The file's format, whatever it looks like");
    options.add("start", start, types::node(),
                "Replace the track's starts with this node; of two cars, one takes it");
    declare_shape(options, *this);
    options.section("Rules, which override the track's own");
    for (const Option& rule : rule_options().all()) {
        options.add(rule).try_set = [this, &rule](std::string_view text) {
            Rules trial;
            const bool fits = !set_rule(trial, rule, text);
            if (fits) rules.emplace_back(rule.name, text);
            return fits;
        };
    }
}

Settings LoadOptions::shape() const {
    LoadOptions copy = *this;
    Options options;
    declare_shape(options, copy);
    return options.settings();
}

}  // namespace racetrack
