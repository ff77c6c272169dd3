// The two-car game, with both players choosing their starts. Each run includes the table, the proof
// and both cars' lines, on all threads and within 4 GB.
#include "bench/workloads.hpp"
#include "solver/io/load.hpp"
#include "solver/race/duel.hpp"

namespace racetrack::bench {
namespace {

struct Targets {
    double winner_seconds;
    double moves_seconds;
};

struct Proof {
    Value value;
    /// Nothing if it was not proved in time.
    std::optional<double> winner_seconds;
    std::optional<double> moves_seconds;
    std::size_t peak_bytes = 0;
};

Proof prove(const Track& track, double seconds) {
    Proof proof;
    SearchContext context(
        {.seconds = seconds, .memory_bytes = std::size_t{4} << 30}, {},
        [&](const Progress& progress) {
            if (!proof.winner_seconds && progress.phase.find("wins") != std::string_view::npos)
                proof.winner_seconds = progress.seconds;
        });
    limit_of([&] {
        const Referee referee(track);
        const FinishTable table(StateGraph(referee), context);
        Duel duel(table, context);
        const auto [first, second, game] =
            duel.choose_starts(referee.starts(), referee.starts()).chosen;
        proof.value = game.value;
        if (game.winner_proved() && !proof.winner_seconds) proof.winner_seconds = context.seconds();
        if (duel.play_out({{referee.start_at(first), referee.start_at(second)}}, game)
                .assessment.proved())
            proof.moves_seconds = context.seconds();
    });
    proof.peak_bytes = context.memory().peak();
    return proof;
}

void add_duel(const std::string& name, const std::function<Track()>& load, Targets targets) {
    add("duel/" + name, [=](benchmark::State& state) {
        const Track track = load();
        Proof proof;
        for (auto _ : state) proof = prove(track, targets.moves_seconds);
        if (proof.winner_seconds) state.counters["winner_seconds"] = *proof.winner_seconds;
        if (proof.moves_seconds) state.counters["moves"] = proof.value.moves;
        state.counters["peak_bytes"] = static_cast<double>(proof.peak_bytes);
        const bool is_quick = proof.winner_seconds.value_or(1e9) <= targets.winner_seconds;
        state.SetLabel(std::string(is_quick ? "" : "winner-missed ") +
                       (proof.moves_seconds ? "" : "moves-missed"));
    })->Iterations(1);
}

void add_folder(const std::string& group, const std::filesystem::path& folder, Targets targets) {
    for (const auto& file : files_in(folder)) {
        const Draft draft = read_draft(file);
        if (draft.has_errors() || draft.layout.starts.size() < 2) continue;
        add_duel(group + "/" + file.stem().string(), [file] { return load_track(file); }, targets);
    }
}

}  // namespace

void add_duel_benchmarks(const std::optional<std::string>& maps) {
    constexpr Targets bundled{2, 20};
    add_folder("bundled", RACETRACK_SOURCE_DIR "/tracks", bundled);
    for (const int laps : {3, 10}) {
        const auto load = [laps] {
            Track track = load_track(RACETRACK_SOURCE_DIR "/tracks/classic.json");
            track.rules.laps = laps;
            return track;
        };
        add_duel("bundled/classic/" + std::to_string(laps) + "-laps", load, bundled);
    }
    add_duel("circuit", [] { return circuit(2, Shape::outline); }, {5, 60});
    if (maps) add_folder("maps", *maps, {5, 20});
}

}  // namespace racetrack::bench
