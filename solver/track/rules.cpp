#include "solver/track/rules.hpp"

#include <fmt/core.h>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/strings.hpp"

namespace racetrack {
namespace {

Option max_speed_option(std::optional<int>& cap) {
    Type<std::int64_t> type = types::whole(1, limits::speed);
    type.words = "none, or " + type.words;
    return {.name = "max-speed",
            .help = "A cap on each velocity component",
            .domain = type,
            .get = [&cap] { return cap ? std::to_string(*cap) : "none"; },
            .try_set =
                [&cap, parse = type.parse](std::string_view text) {
                    const auto speed = parse(text);
                    const bool fits = speed || lower_case(trim(text)) == "none";
                    if (fits) cap = speed;
                    return fits;
                }};
}

}  // namespace

// Choices are in the order of their member's values.
Options options_of(Rules& rules) {
    using types::choice;
    Options options;
    options.add("laps", rules.laps, types::whole(1, limits::laps), "Laps to drive");
    options.add("touch", rules.touch, choice({"closed", "interior", "bresenham", "landing"}),
                "Which cells of a grid a move touches");
    options.add("finish", rules.finish, choice({"cross", "clean", "land"}),
                "What the finishing move must do");
    options.add("checkpoints", rules.checkpoints, choice({"ordered", "any"}),
                "The order of the checkpoints");
    options.add("standstill", rules.standstill, choice({"no", "yes"}),
                "Whether a move may have velocity 0,0");
    options.add("steering", rules.diagonal_steering, choice({"5", "9"}, "N"),
                "Accelerations to choose from, without or with the diagonal ones");
    options.add(max_speed_option(rules.max_speed));
    options.add("crash", rules.crash, choice({"out", "stop", "restart"}),
                "Whether a car that crashes is out, stops where it was, or starts again");
    options.add("penalty", rules.penalty, types::whole(0, limits::penalty),
                "Turns that a car misses after a crash");
    options.add("turns", rules.turns, choice({"first", "equal"}),
                "Whether the first to finish wins at once, or the round is played out");
    options.add("slip", rules.slip, types::between(0, 1, "P"),
                "The probability that an acceleration is lost");
    options.add("wind", rules.wind, types::between(0, 1, "P"),
                "The probability that a unit vector is added to it");
    return options;
}

const Options& rule_options() {
    static Rules defaults;
    static const Options options = options_of(defaults);
    return options;
}

std::optional<std::string> set_rule(Rules& rules, const Option& rule, std::string_view value) {
    if (options_of(rules).find(rule.name)->try_set(value)) return std::nullopt;
    return fmt::format("{} cannot be {}; use {}", rule.name, in_quotes(value), rule.domain.words);
}

Settings settings_of(Rules rules) {
    return options_of(rules).settings();
}

Settings unusual_settings_of(const Rules& rules) {
    Settings settings = settings_of(rules);
    std::erase_if(settings, [](const auto& setting) {
        return rule_options().find(setting.first)->get() == setting.second;
    });
    return settings;
}

std::string to_string(const Rules& rules) {
    std::string text;
    for (const auto& [name, value] : unusual_settings_of(rules)) {
        text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", name, value);
    }
    return text.empty() ? "standard" : text;
}

}  // namespace racetrack
