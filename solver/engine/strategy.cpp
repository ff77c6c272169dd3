// Choosing a strategy, and tuning it.
#include "solver/engine/internal.hpp"

#include <fmt/ranges.h>

namespace racetrack {
namespace {

/// The options that only one strategy heeds, each under that strategy's name.
Options own_options(SearchOptions& tuning) {
    Options options;
    options.section("weighted-astar");
    options.add("weight", tuning.weight, types::between(1, 100, "W"),
                "How far weighted-astar trusts it");
    options.section("beam");
    options.add("beam-width", tuning.beam_width, types::whole(1, 1'000'000'000),
                "States that beam keeps a layer");
    options.section("look-ahead");
    options.add("look-ahead", tuning.look_ahead, types::whole(1, 1000),
                "Moves that look-ahead sees");
    return options;
}

/// Those that one name stands for. Empty if it stands for none.
std::vector<Contender> contenders_named(std::string_view text, SearchOptions tuning) {
    const std::vector<std::string_view> parts = split(text, ':');
    const std::string name = lower_case(trim(parts[0]));
    if (parts.size() > 1) {
        tuning.heuristic = find_heuristic(lower_case(trim(parts[1])));
        if (parts.size() > 2 || tuning.heuristic == nullptr) return {};
    }
    std::vector<Contender> all;
    for (const Strategy& strategy : strategies()) {
        if (name != strategy.name && name != "all" && (name != "exact" || !strategy.is_exact))
            continue;
        Contender& contender =
            all.emplace_back(Contender{std::string(strategy.name), &strategy, tuning});
        if (strategy.default_heuristic.empty()) {
            if (name == strategy.name && parts.size() > 1) return {};
        } else if (tuning.heuristic != nullptr) {
            contender.name += fmt::format(":{}", tuning.heuristic->name);
        }
    }
    return all;
}

}  // namespace

std::string Contender::tuning() const {
    SearchOptions values = options;
    const Options own = own_options(values);
    const auto option = std::ranges::find(own.all(), strategy->name, &Option::section);
    return option == own.all().end() ? "" : option->name + ' ' + option->get();
}

void StrategyRequest::declare(Options& options, bool takes_several) {
    const std::string bounds = either_of(names_of(heuristics()));
    const std::string words = fmt::format(
        "{}{}; one that takes a heuristic may name it, as in astar:road",
        either_of(names_of(strategies())), takes_several ? "; all or exact for several" : "");
    const Type<std::string> name{{"", words}, [takes_several](std::string_view text) {
                                     const std::size_t count = contenders_named(text, {}).size();
                                     return count == 1 || (count > 1 && takes_several)
                                                ? std::optional(std::string(text))
                                                : std::nullopt;
                                 }};
    auto list = takes_several ? types::list(name, 1000, "A,B") : types::list(name, 1, "NAME");
    list.words = words;
    options.add(takes_several ? "strategies" : "strategy", names, list,
                fmt::format("How to search: {} (default {})", words, fmt::join(names, ",")));
    const Type<const HeuristicKind*> heuristic{
        {"NAME", bounds, names_of(heuristics())}, [](std::string_view text) {
            const HeuristicKind* kind = find_heuristic(lower_case(trim(text)));
            return kind != nullptr ? std::optional(kind) : std::nullopt;
        }};
    options.add("heuristic", tuning.heuristic, heuristic, "The bound that guides a strategy");
    const Options own = own_options(tuning);
    for (const Option& option : own.all()) options.add(option);
}

std::vector<Contender> StrategyRequest::contenders() const {
    std::vector<Contender> all;
    for (const std::string& name : names) {
        const std::vector<Contender> named = contenders_named(name, tuning);
        if (named.empty()) throw RequestError("there is no strategy " + in_quotes(name));
        for (const Contender& next : named) {
            if (std::ranges::count(all, next.name, &Contender::name) == 0) all.push_back(next);
        }
    }
    const auto is_unguided = [](const Contender& each) {
        return each.strategy->default_heuristic.empty();
    };
    if (tuning.heuristic != nullptr && std::ranges::all_of(all, is_unguided)) {
        throw RequestError("needs a strategy that takes one, such as bucket-astar", {},
                           "heuristic");
    }
    SearchOptions given = tuning;
    SearchOptions usual;
    const Options own = own_options(given);
    for (const Option& option : own.all()) {
        const auto heeds = [&](const Contender& each) {
            return each.strategy->name == option.section;
        };
        if (option.get() != own_options(usual).find(option.name)->get() &&
            std::ranges::none_of(all, heeds)) {
            throw RequestError("needs the strategy " + option.section, {}, option.name);
        }
    }
    return all;
}

}  // namespace racetrack
