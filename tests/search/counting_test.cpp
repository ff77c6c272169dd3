// `expanded` means the same for every strategy.
#include "solver/search/solve.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

TEST(Counting, EveryStrategyCountsTheStatesWhoseMovesItTries) {
    for_random_seeds(150, [](std::uint64_t seed) {
        const Track track = seed % 2 == 0 ? random_track(seed) : random_house_track(seed);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        // At a gate or after a crash, two moves may make one state, which a sweep counts twice.
        const Course& course = referee.course();
        const bool may_merge = referee.crashes_stop() || course.gates().back().line ||
                               course.finished() > Course::first_stage + 1;
        for (const Strategy& strategy : strategies()) {
            SCOPED_TRACE(strategy.name);
            std::uint64_t tried = 0;
            SearchContext watched;
            watched.on_expansion = [&](Vec /*node*/) { ++tried; };
            const Solution solution = solve(StateGraph(referee), strategy, watched);
            EXPECT_TRUE(tried > 0 || solution.moves() < 2);
            SearchContext unwatched;
            const Stats stats = solve(StateGraph(referee), strategy, unwatched).stats;
            EXPECT_GE(stats.counters.expanded, tried);
            if (!may_merge || !stats.strategy.ends_with("sweep")) {
                EXPECT_EQ(stats.counters.expanded, tried);
            }
        }
    });
}

}  // namespace
}  // namespace racetrack::testing
