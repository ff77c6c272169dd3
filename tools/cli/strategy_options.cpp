#include "tools/cli/strategy_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/cli/values.hpp"

namespace racetrack::cli {
namespace {

constexpr double largest_weight = 100;

/// A flag that only one strategy heeds.
struct Knob {
    std::string_view strategy;
    std::string_view flag;
    double (*value)(const SearchOptions&);
};

template <auto Member>
double value_of(const SearchOptions& tuning) {
    return tuning.*Member;
}

constexpr std::array knobs{Knob{"weighted-astar", "weight", value_of<&SearchOptions::weight>},
                           Knob{"beam", "beam-width", value_of<&SearchOptions::beam_width>},
                           Knob{"look-ahead", "look-ahead", value_of<&SearchOptions::look_ahead>}};

bool takes_heuristic(const Strategy* strategy) {
    return !strategy->default_heuristic.empty();
}

template <class Named>
std::vector<std::string_view> names_of(std::span<const Named> all) {
    std::vector<std::string_view> names;
    for (const Named& each : all) names.push_back(each.name);
    return names;
}

const HeuristicKind* parse_heuristic(std::string_view text) {
    return find_heuristic(parse_choice(text, names_of(heuristics())));
}

double parse_weight(std::string_view text) {
    const double weight = parse_positive(text);
    if (weight < 1 || weight > largest_weight) {
        throw UsageError(fmt::format("expected a number from 1 to {}", largest_weight));
    }
    return weight;
}

}  // namespace

std::vector<std::string_view> strategy_names() {
    return names_of(strategies());
}

std::string parse_strategy(std::string_view text, std::span<const std::string_view> choices,
                           SearchOptions& tuning) {
    const std::size_t colon = text.find(':');
    std::string name = parse_choice(text.substr(0, colon), choices);
    if (colon == std::string_view::npos) return name;
    tuning.heuristic = parse_heuristic(text.substr(colon + 1));
    if (const Strategy* named = find_strategy(name); named != nullptr && !takes_heuristic(named)) {
        throw UsageError(name + " takes no heuristic; leave out the colon and what follows");
    }
    return name;
}

void declare_tuning(Options& options, SearchOptions& tuning) {
    options.value("--heuristic", "NAME",
                  "The bound that guides a strategy: " + either_of(names_of(heuristics())),
                  tuning.heuristic, parse_heuristic);
    options.value("--weight", "W",
                  fmt::format("How far weighted-astar trusts it (default {})", tuning.weight),
                  tuning.weight, parse_weight);
    options.value("--beam-width", "N",
                  fmt::format("States that beam keeps a layer (default {})", tuning.beam_width),
                  tuning.beam_width, [](auto text) { return parse_whole(text, 1, 1'000'000'000); });
    options.value("--look-ahead", "N",
                  fmt::format("Moves that look-ahead sees (default {})", tuning.look_ahead),
                  tuning.look_ahead, [](auto text) { return parse_whole(text, 1, 1000); });
}

void check_tuning(std::span<const Strategy* const> chosen, const SearchOptions& tuning) {
    if (tuning.heuristic != nullptr && std::ranges::none_of(chosen, takes_heuristic)) {
        throw UsageError("--heuristic needs a strategy that takes one, such as bucket-astar");
    }
    for (const Knob& knob : knobs) {
        if (knob.value(tuning) == knob.value({}) ||
            std::ranges::count(chosen, knob.strategy, &Strategy::name) > 0) {
            continue;
        }
        throw UsageError(fmt::format("--{} needs the strategy {}", knob.flag, knob.strategy));
    }
}

std::string tuning_in_words(const Strategy& strategy, const SearchOptions& tuning) {
    const auto* knob = std::ranges::find(knobs, strategy.name, &Knob::strategy);
    return knob == knobs.end() ? "" : fmt::format("{} {}", knob->flag, knob->value(tuning));
}

}  // namespace racetrack::cli
