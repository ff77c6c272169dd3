#include "solver/io/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/io/text.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {

std::string tidy_name(std::string_view name) {
    std::string line;
    while (!name.empty()) {
        const char32_t character = take_character(name);
        append_character(line, character == U'\u00A0' ? U' ' : character);
    }
    return std::string(trim(printable(line)));
}

std::string tidy_key(std::string_view key) {
    std::string tidy = lower_case(trim(key));
    std::ranges::replace_if(tidy, [](char c) { return c == ' ' || c == '_'; }, '-');
    return tidy;
}

}  // namespace racetrack
