#include "solver/search/analyze.hpp"

#include "solver/io/load.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_solver.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

TEST(Analyze, FindsTheKnownCounts) {
    for (const CaseRow& row : read_cases("solve.tsv")) {
        SCOPED_TRACE(row.at("file"));
        const Track track = load_track(case_path(row.at("file")));
        SearchContext context;
        const Referee referee(track);
        const Analysis analysis = analyze(FinishTable(StateGraph(referee), context), context);
        EXPECT_EQ(analysis.moves ? std::to_string(*analysis.moves) : "none", row.at("moves"));
        EXPECT_EQ(std::to_string(analysis.reachable_states), row.at("reachable_states"));
        EXPECT_EQ(analysis.optimal_lines, row.at("optimal_lines"));
    }
}

TEST(Analyze, EqualsTheNaiveSolver) {
    for_random_seeds(200, [](std::uint64_t seed) {
        const Track track = random_house_track(seed);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        SearchContext context;
        const Analysis analysis = analyze(FinishTable(StateGraph(referee), context), context);
        const NaiveSolution naive = solve_naively(track);
        ASSERT_EQ(analysis.moves, naive.moves);
        EXPECT_EQ(analysis.optimal_lines, naive.optimal_lines);
        EXPECT_EQ(analysis.corridor, naive.corridor);
        for (std::size_t i = 0; i < track.starts.size(); ++i) {
            EXPECT_EQ(analysis.starts[i].moves, naive.nodes[i].moves_to_finish);
        }
        if (!naive.moves) return;
        ASSERT_TRUE(referee.is_finishing_line(analysis.line));
        ASSERT_EQ(std::ssize(analysis.line), *naive.moves + 1);
        const State& last = analysis.line[*naive.moves - 1];
        EXPECT_EQ(referee.drive(last.at, analysis.line.back().velocity, last.stage).stays_on_road,
                  naive.finishes_on_road);
    });
}

}  // namespace
}  // namespace racetrack::testing
