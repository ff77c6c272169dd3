// The perfect engine in a crowd: its mean place against three hard cars, beside that of a hard car
// in the same seat, on the same generated tracks and with the same seeds.
#include "bench/workloads.hpp"
#include "solver/engine/engine.hpp"

namespace racetrack::bench {
namespace {

constexpr int cars = 4;
constexpr int tracks_raced = 50;

/// One past the last for a car without a place.
int place_in_race(Engine& engine, const TrackHandle& track, int seat, Level level,
                  std::uint64_t seed, double& longest_seconds) {
    OpenGame game{track, Match(track->referee, std::vector(cars, Entrant{.is_person = false}))};
    Match& match = game.match;
    while (!match.has_stopped()) {
        if (match.has_begun() && match.play_forced_turn()) continue;
        const MoveResult result =
            engine.run(MoveRequest{game, match.seat() == seat ? level : Level::hard, seed}, {});
        longest_seconds = std::max(longest_seconds, result.stats.seconds);
        const Vec target = result.choice.value().target;
        match.has_begun() ? void(match.move(target)) : match.pick(target);
    }
    return match.place(seat).value_or(cars + 1);
}

void measure(benchmark::State& state) {
    Engine engine;
    std::array<double, cars> hard{};
    std::array<double, cars> perfect{};
    double longest_seconds = 0;
    int raced = 0;
    for (auto _ : state) {
        for (std::uint64_t seed = 1; raced < tracks_raced; ++seed) {
            const Circuit circuit = engine.run(GenerateRequest{{.seed = seed}}, {});
            const TrackHandle track = engine.open(Reading(*circuit.outline));
            if (track->track.starts.size() < cars) continue;
            ++raced;
            for (int seat = 0; seat < cars; ++seat) {
                hard[seat] +=
                    place_in_race(engine, track, seat, Level::hard, seed, longest_seconds);
                perfect[seat] +=
                    place_in_race(engine, track, seat, Level::perfect, seed, longest_seconds);
            }
        }
    }
    for (int seat = 0; seat < cars; ++seat) {
        state.counters["gain_" + std::string(seat_name(seat))] =
            (hard[seat] - perfect[seat]) / tracks_raced;
        state.counters["hard"] += hard[seat] / (tracks_raced * cars);
        state.counters["perfect"] += perfect[seat] / (tracks_raced * cars);
    }
    state.counters["longest_seconds"] = longest_seconds;
}

}  // namespace

void add_crowd_benchmark() {
    add("crowd", measure)->Iterations(1);
}

}  // namespace racetrack::bench
