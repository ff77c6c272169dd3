// Every exact search against the naive solver, on random tracks under random rules.
#include <hwy/targets.h>

#include <boost/graph/graph_concepts.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <iostream>
#include <map>

#include "solver/graph/boost_graph.hpp"
#include "solver/search/finish_table.hpp"
#include "solver/search/solve.hpp"
#include "tests/support/naive_solver.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<StateGraph>));

Solution run(const StateGraph& graph, std::string_view strategy, unsigned threads = 1) {
    SearchContext context({.threads = threads});
    return solve(graph, *find_strategy(strategy), context);
}

bool ends_on_road(const Referee& referee, const Path& path) {
    const State& last = path[path.size() - 2];
    return referee.drive(last.at, path.back().velocity, last.stage).stays_on_road;
}

TEST(Exactness, EveryExactStrategyEqualsTheNaiveSolver) {
    std::map<Status, int> seen;
    for_random_seeds(600, [&](std::uint64_t seed) {
        const Track track = random_house_track(seed);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        const NaiveSolution naive = solve_naively(track);
        for (const Strategy& strategy : strategies()) {
            if (!strategy.is_exact) continue;
            SCOPED_TRACE(strategy.name);
            const Solution solution = run(StateGraph(referee), strategy.name, 1 + seed % 4);
            ++seen[solution.status];
            ASSERT_EQ(solution.status, naive.moves ? Status::solved : Status::unsolvable);
            if (!naive.moves) continue;
            ASSERT_EQ(solution.moves(), *naive.moves);
            ASSERT_TRUE(referee.is_finishing_line(solution.path));
            EXPECT_EQ(ends_on_road(referee, solution.path), naive.finishes_on_road);
        }
    });
    EXPECT_GT(seen[Status::solved], seen[Status::unsolvable]);
    EXPECT_GT(seen[Status::unsolvable], 0);
}

/// Quick enough for a million tracks.
TEST(Exactness, TheDefaultSearchEqualsTheNaiveSolver) {
    int solved = 0;
    int tracks = 0;
    for_random_seeds(1000, [&](std::uint64_t seed) {
        const Track track = random_house_track(seed, 7 + seed % 4);
        const Referee referee(track);
        const std::optional<int> moves = fewest_moves_naively(track);
        const Solution solution = run(StateGraph(referee), "auto");
        ++tracks;
        ASSERT_EQ(solution.status, moves ? Status::solved : Status::unsolvable) << show(track);
        if (!moves) return;
        ++solved;
        ASSERT_EQ(solution.moves(), *moves) << show(track);
        ASSERT_TRUE(referee.is_finishing_line(solution.path)) << show(track);
    });
    EXPECT_GT(solved, tracks / 2);
    std::cout << tracks << " tracks, " << solved << " of them solvable\n";
}

TEST(Exactness, TheTableEqualsTheNaiveSolverOnEveryState) {
    for_random_seeds(300, [](std::uint64_t seed) {
        const Track track = random_house_track(seed);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        SearchContext context({.threads = static_cast<unsigned>(1 + seed % 4)});
        const FinishTable table(StateGraph(referee), context);

        using Row = std::tuple<Vec, Vec, int, int, int>;
        std::multiset<Row> expected;
        const int gates = referee.course().finish_index() + 1;
        for (const NaiveNode& node : solve_naively(track).nodes) {
            expected.emplace(node.car.at, node.car.velocity, node.car.turns_to_miss,
                             node.car.laps * gates + node.car.collected.size(),
                             node.moves_to_finish.value_or(doomed));
        }
        std::multiset<Row> found;
        table.for_each([&](const State& state, int moves) {
            found.emplace(state.at, state.velocity, state.wait,
                          referee.course().gates_passed(state.stage), moves);
            EXPECT_EQ(table.moves(state), moves);
        });
        EXPECT_TRUE(found == expected);
        EXPECT_EQ(table.reachable_states(), expected.size());
    });
}

TEST(Exactness, SearchesFromMovingCarsAgree) {
    for_random_seeds(200, [](std::uint64_t seed) {
        const Track track = random_house_track(seed, 20);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        std::vector<State> roots(referee.starts().begin(), referee.starts().end());
        for (State& root : roots) {
            seed = seed * 6364136223846793005 + 1;
            root.velocity = {static_cast<int>(seed >> 60) % 7 - 3,
                             static_cast<int>(seed >> 50 & 15) % 7 - 3};
            if (seed >> 40 & 1 && referee.rules().penalty > 1) root = {root.at, {}, root.stage, 2};
        }
        SearchContext context;
        const FinishTable table(StateGraph(referee, roots), context);
        table.for_each([&](const State& state, int moves) {
            int best = doomed;
            table.graph().for_each_move(
                state, [&](const Verdict& move) { best = std::min(best, table.moves(move.next)); });
            ASSERT_EQ(moves, best == doomed ? best : best + 1);
        });
        for (const Strategy& strategy : strategies()) {
            if (!strategy.is_exact) continue;
            const Solution solution = run(StateGraph(referee, {roots[0]}), strategy.name);
            EXPECT_EQ(solution.path.empty() ? doomed : solution.moves(), table.moves(roots[0]));
        }
    });
}

TEST(Exactness, MirroringAndTransposingKeepTheOptimum) {
    for_random_seeds(200, [](std::uint64_t seed) {
        const auto optimum = [](const Track& track) {
            const Referee referee(track);
            return run(StateGraph(referee), "auto").moves();
        };
        const Track track = random_house_track(seed, 40);
        SCOPED_TRACE(show(track));
        EXPECT_EQ(optimum(mirrored(track)), optimum(track));
        EXPECT_EQ(optimum(transposed(track)), optimum(track));
    });
}

TEST(Exactness, ThreadsAndInstructionSetsLeaveThePathAlone) {
    for_random_seeds(12, [](std::uint64_t seed) {
        const Track track = random_house_track(seed, 90);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        const StateGraph graph(referee);
        const Solution alone = run(graph, "sweep");
        EXPECT_EQ(alone.moves(), run(graph, "flat-bfs").moves());
        // These tracks are large enough that the sweep drops layers, and must bridge them.
        EXPECT_TRUE(alone.path.empty() || referee.is_finishing_line(alone.path));
        unsigned threads = 2;
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Solution shared = run(graph, "sweep", threads++);
            EXPECT_EQ(shared.path, alone.path) << hwy::TargetName(target);
            EXPECT_EQ(shared.stats.counters.expanded, alone.stats.counters.expanded);
        }
        hwy::SetSupportedTargetsForTest(0);
    });
}

TEST(StateGraph, EveryOutEdgeIsAnInEdgeAndEveryInEdgeIsLegal) {
    for_random_seeds(40, [](std::uint64_t seed) {
        const Track track = random_house_track(seed, 8);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        const StateGraph graph(referee);
        SearchContext context;
        FinishTable(graph, context).for_each([&](const State& state, int /*moves*/) {
            for (const Move move : boost::make_iterator_range(out_edges(state, graph))) {
                const auto [first, last] = in_edges(target(move, graph), graph);
                ASSERT_EQ(std::count(first, last, move), 1);
            }
            for (const Move& move : graph.moves_into(state)) {
                const auto [first, last] = out_edges(source(move, graph), graph);
                ASSERT_GE(std::count(first, last, move), 1);
            }
        });
    });
}

}  // namespace
}  // namespace racetrack::testing
