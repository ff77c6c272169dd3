// Chance, to the default precision and on all threads. Each run includes the table.
#include <fmt/core.h>

#include "bench/workloads.hpp"
#include "solver/io/load.hpp"
#include "solver/policy/policy.hpp"

namespace racetrack::bench {
namespace {

struct Weather {
    const char* name;
    double slip;
    double wind;
    Crash crash;
};
constexpr Weather usual{"", 0.1, 0, Crash::restart};

void add_policy(const std::string& name, const std::function<Track()>& load, Algorithm algorithm,
                const Weather& weather = usual) {
    constexpr double most_seconds = 120;
    add(fmt::format("policy/{}/{}{}", algorithm_names[static_cast<int>(algorithm)], name,
                    weather.name),
        [=](benchmark::State& state) {
            Track track = load();
            track.rules.slip = weather.slip;
            track.rules.wind = weather.wind;
            track.rules.crash = weather.crash;
            for (auto _ : state) {
                const Referee referee(track);
                SearchContext context({.seconds = most_seconds});
                const Policy policy(referee, context, {algorithm});
                const auto states = static_cast<double>(policy.states());
                if (policy.limit()) state.SetLabel("limit");
                state.counters["value"] = policy.value();
                state.counters["states"] = states;
                state.counters["sweeps"] = static_cast<double>(context.counters.expanded) / states;
                state.counters["bytes_per_state"] =
                    static_cast<double>(context.memory().peak()) / states;
            }
        })
        ->Iterations(1);
}

}  // namespace

void add_policy_benchmarks(const std::optional<std::string>& planning_track) {
    for (const double metres : {2.0, 1.0, 0.5})
        add_policy(
            circuit_name(metres, Shape::grid), [=] { return circuit(metres, Shape::grid); },
            Algorithm::tuned);
    const auto coarse = [] { return circuit(2, Shape::grid); };
    add_policy(circuit_name(2, Shape::grid), coarse, Algorithm::value_iteration);
    for (const Weather& weather :
         {Weather{"/wind", 0, 0.1, Crash::restart}, Weather{"/stop", 0.1, 0, Crash::stop},
          Weather{"/out", 0.1, 0, Crash::out}})
        add_policy(circuit_name(2, Shape::grid), coarse, Algorithm::tuned, weather);
    for (const Algorithm algorithm : {Algorithm::tuned, Algorithm::value_iteration}) {
        if (planning_track)
            add_policy("file", [=] { return load_track(*planning_track); }, algorithm);
    }
}

}  // namespace racetrack::bench
