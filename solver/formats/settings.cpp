#include "racetrack/formats/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "racetrack/formats/text.hpp"
#include "racetrack/track/printable.hpp"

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

std::string list_rule_options() {
    std::string list;
    for (const RuleOption& option : rule_options()) {
        list += fmt::format("{}{}", list.empty() ? "" : ", ", option.name);
    }
    return list;
}

std::optional<std::string> set_option(Rules& rules, const RuleOption& option,
                                      std::string_view value) {
    if (option.set(rules, lower_case(trim(value)))) return std::nullopt;
    return fmt::format("{} cannot be {}; use {}", option.name, in_quotes(value), option.values);
}

}  // namespace racetrack
