// The two-car game. Each run includes the table, the proof and both cars' lines.
#include <filesystem>
#include <set>

#include "bench/workloads.hpp"
#include "solver/io/load.hpp"
#include "solver/race/duel.hpp"
#include "solver/search/solve.hpp"

namespace racetrack::bench {
namespace {

constexpr const char* large_circuit = RACETRACK_SOURCE_DIR "/tests/cases/solve/circuit-300.track";

/// With no `starts`, both players choose.
Value run_duel(benchmark::State& state, const Track& track,
               std::optional<std::array<Vec, 2>> starts) {
    PlayedRace race;
    for (auto _ : state) {
        const Referee referee(track);
        SearchContext context({.threads = 1});
        const FinishTable table(StateGraph(referee), context);
        Duel duel(table, context);
        StartPair pair;
        if (starts) {
            pair = {(*starts)[0], (*starts)[1]};
        } else {
            pair = duel.choose_starts(referee.starts(), referee.starts()).chosen;
        }
        race = duel.play_out({{referee.start_at(pair.first), referee.start_at(pair.second)}});
        if (!pair.assessment.proved() || !race.assessment.proved())
            state.SkipWithError("not proved");
        state.counters["states"] = static_cast<double>(table.reachable_states());
        state.counters["peak_bytes"] = static_cast<double>(context.memory().peak());
    }
    state.counters["moves"] = race.assessment.value.moves;
    state.SetLabel(std::string(seat_name(race.assessment.value.winner)));
    return race.assessment.value;
}

bool fits_a_sheet(const Track& track) {
    const Box box = track.road.nodes.bounds();
    return std::min(box.width(), box.height()) <= 42 && std::max(box.width(), box.height()) <= 59;
}

}  // namespace

void add_duel_benchmarks() {
    add("flat-bfs/circuit-300", [](benchmark::State& state) {
        const Track track = load_track(large_circuit);
        for (auto _ : state) {
            const Referee referee(track);
            SearchContext context;
            state.counters["moves"] =
                solve(StateGraph(referee), *find_strategy("flat-bfs"), context).moves();
        }
    });
    add("duel/circuit-300", [](benchmark::State& state) {
        const Value value = run_duel(state, load_track(large_circuit),
                                     std::array<Vec, 2>{{{296, 184}, {297, 184}}});
        if (value != Value{0, 124})
            state.SkipWithError("the known value is a win for first in 124");
    });

    const std::filesystem::directory_iterator folder(RACETRACK_SOURCE_DIR "/tracks");
    for (const auto& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        if (file.extension() == ".md" || !fits_a_sheet(load_track(file))) continue;
        add("duel/" + file.stem().string(),
            [file](benchmark::State& state) { run_duel(state, load_track(file), std::nullopt); });
    }
}

}  // namespace racetrack::bench
