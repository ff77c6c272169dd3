#include "solver/search/solve.hpp"

#include <gtest/gtest.h>

#include "solver/io/load.hpp"
#include "solver/search/finish_table.hpp"
#include "tests/support/cases.hpp"

namespace racetrack::testing {
namespace {

class EachStrategy : public ::testing::TestWithParam<Strategy> {};

TEST_P(EachStrategy, AgreesWithTheKnownOptima) {
    for (const CaseRow& row : read_cases("solve.tsv")) {
        // With a weak bound, IDA* searches a long circuit over again for each move of the lap.
        if (GetParam().name == "ida-star" && std::stoi(row.at("reachable_states")) > 100'000)
            continue;
        SCOPED_TRACE(row.at("file"));
        const Track track = load_track(case_path(row.at("file")));
        const Referee referee(track);
        SearchContext context;
        const Solution solution = solve(StateGraph(referee), GetParam(), context);
        if (!GetParam().is_exact) {
            EXPECT_NE(solution.status, Status::unsolvable);
            EXPECT_FALSE(solution.optimal);
            if (solution.status == Status::limit) continue;
            EXPECT_GE(solution.moves(), std::stoi(row.at("moves")));
        } else if (row.at("moves") == "none") {
            EXPECT_EQ(solution.status, Status::unsolvable);
            continue;
        } else {
            EXPECT_EQ(solution.moves(), std::stoi(row.at("moves")));
            EXPECT_TRUE(solution.optimal);
        }
        EXPECT_TRUE(referee.is_finishing_line(solution.path));
    }
}

TEST_P(EachStrategy, ClaimsNothingAtALimit) {
    const Track track = load_track(case_path("solve/circuit-300.track"));
    const Referee referee(track);
    const auto expect_limit = [&](SearchContext& context, Limit limit) {
        const Solution solution = solve(StateGraph(referee), GetParam(), context);
        EXPECT_EQ(solution.status, Status::limit);
        EXPECT_EQ(solution.limit, limit);
        EXPECT_FALSE(solution.optimal);
        EXPECT_LT(solution.stats.counters.depth, 124);
        EXPECT_EQ(context.memory().used(), 0U);
    };
    SearchContext small({.memory_bytes = 1 << 16});
    expect_limit(small, Limit::memory);
    EXPECT_LE(small.memory().peak(), 1U << 16);

    SearchContext hurried({.seconds = 0});
    expect_limit(hurried, Limit::time);

    const std::stop_source stop;
    stop.request_stop();
    SearchContext stopped({}, stop.get_token());
    expect_limit(stopped, Limit::stopped);
}

INSTANTIATE_TEST_SUITE_P(Solve, EachStrategy,
                         ::testing::ValuesIn(strategies().begin(), strategies().end()),
                         [](const auto& each) {
                             std::string name(each.param.name);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST(FinishTable, TellsDoomedFromUnreachable) {
    const Track track = make_track(parse_draft("finish: clean\nS......F#\n", "strip"));
    const Referee referee(track);
    SearchContext context;
    const FinishTable table(StateGraph(referee), context);
    EXPECT_EQ(table.moves({{0, 0}, {0, 0}, Course::first_stage}), 4);
    EXPECT_EQ(table.moves({{6, 0}, {3, 0}, Course::first_stage}), doomed);
    EXPECT_EQ(table.moves({{1, 0}, {3, 0}, Course::first_stage}), FinishTable::unreachable);
    EXPECT_EQ(table.moves({{90, 0}, {300, 0}, Course::first_stage}), FinishTable::unreachable);
}

}  // namespace
}  // namespace racetrack::testing
