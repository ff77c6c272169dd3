// The options of a comparison, and the contenders that they stand for.
#include <fmt/ranges.h>

#include "solver/engine/bench/internal.hpp"

namespace racetrack::bench {
namespace {

/// In the order of `Algorithm`.
constexpr std::array<Strategy, algorithm_names.size()> policy_strategies{
    {{algorithm_names[0], "The tuned algorithm", nullptr, true},
     {algorithm_names[1], "Value iteration, as in a textbook", nullptr, true},
     {algorithm_names[2], "Labelled real-time dynamic programming", nullptr, true},
     {algorithm_names[3], "Improved LAO*", nullptr, true}}};

/// Lets an option take a list, whose values it keeps in `values`.
Option taking_several(Option option, std::vector<std::string>& values) {
    option.help += "; several to compare";
    option.domain = {option.domain.placeholder + ",...",
                     option.domain.words + ", or several between commas"};
    option.try_set = [&values, one = option](std::string_view text) {
        values.clear();
        for (const std::string_view value : split(text, ',')) {
            if (!one.try_set(value)) return false;
            if (std::ranges::count(values, one.get()) == 0) values.push_back(one.get());
        }
        return true;
    };
    return option;
}

/// In place of each contender that heeds the option, one for each value.
std::vector<Contender> varied(const std::vector<Contender>& all, const std::string& option,
                              const std::vector<std::string>& values) {
    std::vector<Contender> more;
    for (const Contender& contender : all) {
        if (!contender.tuning().starts_with(option + ' ')) {
            more.push_back(contender);
            continue;
        }
        for (const std::string& value : values)
            more.emplace_back(tuned(contender, option, value)).name += '@' + value;
    }
    if (more.size() == all.size())
        throw RequestError("needs the strategy that it tunes", {}, option);
    return more;
}

}  // namespace

Algorithm algorithm_of(const Contender& contender) {
    return static_cast<Algorithm>(contender.strategy - policy_strategies.data());
}

Contender tuned(Contender contender, std::string_view option, std::string_view value) {
    StrategyRequest request{.tuning = contender.options};
    Options options;
    request.declare(options, false);
    options.set(option, value);
    contender.options = request.tuning;
    return contender;
}

void Request::declare(Options& options) {
    options.add("suite", suites, types::list(types::word(suite_names), 1000, "A,B"),
                "Make tracks of rising size: " + either_of(suite_names));
    const auto side = types::whole(20, 1000);
    const Type<std::string> size{{"N", side.words}, [side](std::string_view text) {
                                     const auto number = side.parse(text);
                                     return number ? std::optional(std::to_string(*number))
                                                   : std::nullopt;
                                 }};
    options.add("sizes", sizes, types::list(size, 1000, "N,N"),
                fmt::format("Their sides, in squares (default {})", fmt::join(sizes, ",")));
    options.add("seed", seed, types::seed(), "The same seed makes the same tracks");
    Options of_strategies;
    strategies.declare(of_strategies, true);
    for (const Option& option : of_strategies.all()) {
        const bool is_tuning = option.name != "strategies" && option.name != "heuristic";
        options.add(is_tuning ? taking_several(option, tunings[option.name]) : option);
    }
    std::vector<std::string> names(algorithm_names.begin(), algorithm_names.end());
    names.emplace_back("all");
    options.add("algorithms", algorithms, types::list(types::word(names), 1000, "A,B"),
                "Compare these algorithms for chance instead: " + either_of(names));
    options.add("epsilon", epsilon, types::between(1e-9, 1, "E"),
                fmt::format("How far apart their bounds may be (default {})", widest_gap()));
    options.add("repeats", repeats, types::whole(1, 10'000), "Times to run each, for a median");
    options.add("expect", expect, types::file_name(),
                "Check against a table with the columns file and moves");
}

std::vector<Contender> Request::contenders() const {
    std::vector<Contender> all = strategies.contenders();
    for (const auto& [option, values] : tunings) {
        if (values.size() > 1) all = varied(all, option, values);
    }
    if (!is_for_policies()) {
        if (epsilon)
            throw RequestError("is for the algorithms for chance", {{"algorithms", "all"}},
                               "epsilon");
        return all;
    }
    if (strategies.names != Request().strategies.names || strategies.tuning.heuristic != nullptr ||
        !expect.empty()) {
        throw RequestError("these take no strategies, heuristic or expected moves",
                           {without("algorithms")}, "algorithms");
    }
    all.clear();
    for (const std::string& name : algorithms) {
        for (const Strategy& one : policy_strategies) {
            if ((name == one.name || name == "all") &&
                std::ranges::count(all, &one, &Contender::strategy) == 0)
                all.push_back({std::string(one.name), &one});
        }
    }
    return all;
}

}  // namespace racetrack::bench
