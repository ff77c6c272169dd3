// Each heuristic against the exact table, and the searches that take one.
#include "solver/search/heuristic.hpp"

#include <map>

#include "solver/io/load.hpp"
#include "solver/search/finish_table.hpp"
#include "solver/search/heuristics/axis_time.hpp"
#include "solver/search/solve.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

void expect_admissible(const Track& track) {
    const Referee referee(track);
    const StateGraph graph(referee);
    SearchContext context({.threads = 1});
    const FinishTable table(graph, context);
    for (const HeuristicKind& kind : heuristics()) {
        const Heuristic bound = make_heuristic(kind, graph, context);
        bool holds = true;
        table.for_each([&](const State& state, int moves) {
            if (!holds || (bound(state) >= 1 && bound(state) <= moves)) return;
            holds = false;
            ADD_FAILURE() << kind.name << " says " << bound(state) << " for " << moves << " at "
                          << to_string(state.at) << ", velocity " << to_string(state.velocity)
                          << ", stage " << state.stage;
        });
    }
}

TEST(Heuristics, NeverExceedTheTableOnRandomTracks) {
    for_random_seeds(500, [](std::uint64_t seed) {
        const Track track = random_house_track(seed, seed % 4 == 0 ? 36 : 14);
        SCOPED_TRACE(show(track));
        expect_admissible(track);
    });
}

TEST(Heuristics, NeverExceedTheTableOnTheKnownTracks) {
    for (const CaseRow& row : read_cases("solve.tsv")) {
        SCOPED_TRACE(row.at("file"));
        expect_admissible(load_track(case_path(row.at("file"))));
    }
}

TEST(Heuristics, DoNotWrapOnAnEndlessRace) {
    EXPECT_EQ(moves_to_cover(1000, 1, 1), 1000);
    EXPECT_GT(moves_to_cover((std::int64_t{1} << 32) + 5, 1, 1), 1'000'000'000);
}

TEST(Heuristics, GrowSharperOnACircuit) {
    for (const char* file : {"solve/circuit-50.track", "solve/outline-50.json"}) {
        const Track track = load_track(case_path(file));
        const Referee referee(track);
        const StateGraph graph(referee);
        SearchContext context;
        const auto at_start = [&](const char* name) {
            return make_heuristic(*find_heuristic(name), graph, context)(referee.starts().front());
        };
        EXPECT_GT(at_start("road"), 10 + at_start("axis")) << file;
        EXPECT_GT(at_start("bands"), 10 + at_start("road")) << file;
    }
}

TEST(Heuristics, LeaveExactSearchesExactAndTheOthersHonest) {
    std::map<std::string_view, int> solved;
    for_random_seeds(120, [&](std::uint64_t seed) {
        const Track track = random_house_track(seed, 14);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        const StateGraph graph(referee);
        SearchContext context;
        const Solution best = solve(graph, *find_strategy("sweep"), context);
        for (const Strategy& strategy : strategies()) {
            for (const HeuristicKind& kind : heuristics()) {
                if (strategy.default_heuristic.empty()) continue;
                SCOPED_TRACE(std::string(strategy.name) + " with " + std::string(kind.name));
                const Solution solution =
                    solve(graph, strategy, context,
                          {.heuristic = &kind, .beam_width = 20, .look_ahead = 3});
                if (strategy.is_exact) {
                    EXPECT_EQ(solution.status, best.status);
                    EXPECT_EQ(solution.moves(), best.moves());
                } else {
                    EXPECT_TRUE(solution.status == Status::solved ||
                                solution.limit == Limit::gave_up);
                    EXPECT_FALSE(solution.optimal);
                }
                if (solution.status != Status::solved) continue;
                ++solved[strategy.name];
                EXPECT_TRUE(referee.is_finishing_line(solution.path));
            }
        }
    });
    EXPECT_GT(std::min({solved["greedy"], solved["beam"], solved["look-ahead"],
                        solved["weighted-astar"]}),
              100);
}

}  // namespace
}  // namespace racetrack::testing
