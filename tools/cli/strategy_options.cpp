#include "cli/strategy_options.hpp"

#include <fmt/core.h>

#include "cli/values.hpp"

namespace racetrack::cli {
namespace {

constexpr double largest_weight = 100;

template <class Named>
std::vector<std::string_view> names_of(std::span<const Named> all) {
    std::vector<std::string_view> names;
    for (const Named& each : all) names.push_back(each.name);
    return names;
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

std::vector<std::string_view> heuristic_names() {
    return names_of(heuristics());
}

void declare_tuning(Options& options, SearchOptions& tuning) {
    options.value("--heuristic", "NAME",
                  "The bound that guides a strategy: " + either_of(heuristic_names()),
                  tuning.heuristic,
                  [](auto text) { return find_heuristic(parse_choice(text, heuristic_names())); });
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

void check_tuning(const Strategy& strategy, const SearchOptions& tuning) {
    if (tuning.heuristic == nullptr || !strategy.default_heuristic.empty()) return;
    throw UsageError(
        fmt::format("{} takes no --heuristic; add --strategy bucket-astar, or another that does",
                    strategy.name));
}

}  // namespace racetrack::cli
