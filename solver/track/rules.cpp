#include "racetrack/track/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <type_traits>

#include "racetrack/track/limits.hpp"

namespace racetrack {
namespace {

template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

// Each list is in the order of its member's values.
constexpr Words<4> touch_words{"closed", "interior", "bresenham", "landing"};
constexpr Words<3> finish_words{"cross", "clean", "land"};
constexpr Words<2> order_words{"ordered", "any"};
constexpr Words<2> standstill_words{"no", "yes"};
constexpr Words<2> steering_words{"5", "9"};

template <auto Member, const auto& Spellings>
constexpr RuleOption choice(std::string_view name, std::string_view values,
                            std::string_view meaning) {
    return {name, values, meaning,
            [](const Rules& rules) {
                return std::string(Spellings[static_cast<std::size_t>(rules.*Member)]);
            },
            [](Rules& rules, std::string_view value) {
                const auto found = std::ranges::find(Spellings, value);
                if (found == Spellings.end()) return false;
                using Value = std::remove_reference_t<decltype(rules.*Member)>;
                rules.*Member = static_cast<Value>(found - Spellings.begin());
                return true;
            }};
}

std::optional<int> parse_count(std::string_view text, int most) {
    int value = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != last || value < 1 || value > most) return std::nullopt;
    return value;
}

bool set_laps(Rules& rules, std::string_view value) {
    const auto laps = parse_count(value, limits::laps);
    if (laps) rules.laps = *laps;
    return laps.has_value();
}

bool set_max_speed(Rules& rules, std::string_view value) {
    const auto cap = parse_count(value, limits::speed);
    if (!cap && value != "none") return false;
    rules.max_speed = cap;
    return true;
}

static_assert(limits::laps == 1000 && limits::speed == 1500, "The texts below name these limits.");

constexpr std::array options{
    RuleOption{"laps", "a whole number from 1 to 1000", "Laps to drive",
               [](const Rules& rules) { return std::to_string(rules.laps); }, set_laps},
    choice<&Rules::touch, touch_words>("touch", "closed, interior, bresenham or landing",
                                       "Which cells of a grid a move touches"),
    choice<&Rules::finish, finish_words>("finish", "cross, clean or land",
                                         "What the finishing move must do"),
    choice<&Rules::checkpoints, order_words>("checkpoints", "ordered or any",
                                             "The order of the checkpoints"),
    choice<&Rules::standstill, standstill_words>("standstill", "yes or no",
                                                 "Whether a move may have velocity 0,0"),
    choice<&Rules::diagonal_steering, steering_words>(
        "steering", "9 or 5", "Accelerations to choose from; 5 has no diagonal ones"),
    RuleOption{"max-speed", "none, or a whole number from 1 to 1500",
               "A cap on each velocity component",
               [](const Rules& rules) {
                   return rules.max_speed ? std::to_string(*rules.max_speed) : std::string("none");
               },
               set_max_speed},
};

}  // namespace

std::span<const RuleOption> rule_options() {
    return options;
}

const RuleOption* find_rule_option(std::string_view name) {
    const auto* found = std::ranges::find(options, name, &RuleOption::name);
    return found == options.end() ? nullptr : found;
}

std::string to_string(const Rules& rules) {
    std::string text;
    for (const RuleOption& option : options) {
        const std::string value = option.get(rules);
        if (value == option.get(Rules{})) continue;
        text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", option.name, value);
    }
    return text.empty() ? "standard" : text;
}

}  // namespace racetrack
