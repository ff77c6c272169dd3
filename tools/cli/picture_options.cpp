#include "tools/cli/picture_options.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "solver/io/colours.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {
namespace {

double parse_square_size(std::string_view text) {
    const double size = parse_positive(text);
    if (size < 1 || size > 10'000) {
        throw UsageError(fmt::format("expected 1 to 10000 pixels, not {}", in_quotes(text)));
    }
    return size;
}

PixelLine parse_line(std::string_view text) {
    std::array<double, 4> numbers{};
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto skip_separators = [&] {
        while (at != end && std::string_view(", :;()").find(*at) != std::string_view::npos) ++at;
    };
    bool is_sound = true;
    for (double& number : numbers) {
        skip_separators();
        const auto [next, error] = std::from_chars(at, end, number);
        is_sound &= error == std::errc{} && std::abs(number) <= limits::coordinate;
        at = next;
    }
    skip_separators();
    const PixelLine line{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    if (!is_sound || at != end || line.from == line.to) {
        throw UsageError(fmt::format("expected two different pixels, such as 120,40,120,95, not {}",
                                     in_quotes(text)));
    }
    return line;
}

Direction parse_direction(std::string_view text) {
    constexpr std::array<std::string_view, 3> names{"clockwise", "anticlockwise",
                                                    "counterclockwise"};
    return parse_choice(text, names) == names[0] ? Direction::clockwise : Direction::anticlockwise;
}

Rgb parse_colour(std::string_view text) {
    if (const auto colour = find_colour(text)) return *colour;
    throw UsageError(fmt::format("expected six hex digits, such as 1e90ff, or {}, not {}",
                                 either_of(colour_names()), in_quotes(text)));
}

}  // namespace

void declare_picture_options(Options& options, PictureOptions& picture) {
    options.section("A picture as the track, with places in pixels from its top left");
    options.value("--square-size", "PIXELS", "The side of a square", picture.square_size,
                  parse_square_size);
    options.value("--finish-line", "X,Y,X,Y", "The finish, from wall to wall", picture.finish_line,
                  parse_line);
    options.value("--start-line", "X,Y,X,Y", "The start of an open track, likewise",
                  picture.start_line, parse_line);
    options.value("--direction", "WAY", "clockwise or anticlockwise", picture.direction,
                  parse_direction);
    options.value("--wall-colour,--wall-color", "COLOUR",
                  "A name such as blue, or hex digits such as 1e90ff", picture.wall_colour,
                  parse_colour);
    options.value("--road-colour,--road-color", "COLOUR",
                  "The colour that fills the road of a computer drawing", picture.road_colour,
                  parse_colour);
    options.value("--finish-colour,--finish-color", "COLOUR", "The colour of the finish line",
                  picture.finish_colour, parse_colour);
}

}  // namespace racetrack::cli
