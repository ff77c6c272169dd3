// A whole folder of tracks, such as the Karopapier maps, by auto and by the yardstick.
#include "bench/workloads.hpp"
#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"

namespace racetrack::bench {
namespace {

std::vector<Track> load_folder(const std::string& folder) {
    std::vector<Track> tracks;
    for (const auto& file : files_in(folder)) {
        Draft draft = read_draft(file);
        if (!draft.has_errors()) tracks.push_back(make_track(std::move(draft)));
    }
    return tracks;
}

}  // namespace

void add_map_benchmarks(const std::string& folder) {
    for (const std::string strategy : {"flat-bfs", "sweep", "auto"}) {
        add(strategy + "/maps", [=](benchmark::State& state) {
            const std::vector<Track> tracks = load_folder(folder);
            std::size_t most_bytes = 0;
            int moves = 0;
            for (auto _ : state) {
                moves = 0;
                for (const Track& track : tracks) {
                    const Referee referee(track);
                    SearchContext context({.threads = 1});
                    const Solution solution =
                        solve(StateGraph(referee), *find_strategy(strategy), context);
                    if (!referee.is_finishing_line(solution.path))
                        state.SkipWithError("no legal line");
                    moves += solution.moves();
                    most_bytes = std::max(most_bytes, solution.stats.peak_bytes);
                }
            }
            state.counters["maps"] = static_cast<double>(tracks.size());
            state.counters["moves"] = moves;
            state.counters["peak_bytes"] = static_cast<double>(most_bytes);
        });
    }
}

}  // namespace racetrack::bench
