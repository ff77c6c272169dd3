#include <fmt/core.h>

#include "solver/io/colours.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {

Type<std::string> car_name_type() {
    return {
        {"NAME", fmt::format("a name of up to {} characters, with no comma", limits::name_length)},
        [](std::string_view text) -> std::optional<std::string> {
            std::string_view rest = trim(text);
            const std::string_view name = take_characters(rest, limits::name_length);
            if (!rest.empty() || name.find(',') != std::string_view::npos) return std::nullopt;
            return printable(name);
        }};
}

Type<std::string> car_colour_type() {
    return {{"COLOUR", "a colour such as red or #1d4fc4"},
            [](std::string_view text) -> std::optional<std::string> {
                if (!trim(text).empty() && !find_colour(trim(text))) return std::nullopt;
                return lower_case(trim(text));
            }};
}

}  // namespace racetrack
