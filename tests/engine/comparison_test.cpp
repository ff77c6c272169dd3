#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "solver/engine/bench/comparison.hpp"
#include "solver/platform/isolate.hpp"

namespace racetrack::bench {
namespace {

using End = Isolated::End;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr double ample_seconds = 100;

std::string hang() {
    while (true) pause();
}

TEST(Isolate, ReturnsMoreThanAPipeHolds) {
    const Isolated child = isolate([] { return std::string(1 << 20, 'x'); }, ample_seconds, {});
    EXPECT_EQ(child.end, End::returned);
    EXPECT_EQ(child.text.size(), 1 << 20);
}

TEST(Isolate, TellsHowTheWorkDied) {
    const auto death = [](void (*die)()) {
        const auto work = [&] {
            die();
            return std::string();
        };
        const Isolated child = isolate(work, ample_seconds, {});
        EXPECT_EQ(child.end, End::died);
        return child.text;
    };
    EXPECT_EQ(death([] { std::raise(SIGKILL); }), "Killed");
    EXPECT_EQ(death([] { throw std::logic_error("a bug"); }), "a bug");
    EXPECT_EQ(death([] { _exit(5); }), "exit code 5");
}

TEST(Isolate, TellsALackOfMemoryFromADeath) {
    const auto work = []() -> std::string { throw std::bad_alloc(); };
    EXPECT_EQ(isolate(work, ample_seconds, {}).end, End::out_of_memory);
}

TEST(Isolate, EndsWorkThatHangs) {
    EXPECT_EQ(isolate(hang, 0.01, {}).end, End::overdue);
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(isolate(hang, ample_seconds, stop.get_token()).end, End::stopped);
}

TEST(Timing, IsTheMedianAndTheRange) {
    EXPECT_EQ(Timing::of({9, 1, 2}).median, 2);
    EXPECT_EQ(Timing::of({9, 1, 2, 4}).median, 3);
    EXPECT_EQ(Timing::of({9, 1, 2}).spread, 8);
}

const Contender sweep{"sweep", find_strategy("sweep")};
const Contender astar{"astar", find_strategy("astar")};
const Contender greedy{"greedy", find_strategy("greedy")};

Row solved(const Contender& contender, int moves) {
    return {.contender = &contender, .ending = Ending::solved, .moves = moves};
}

std::vector<std::string> faults(std::vector<Row> rows) {
    return Trial{.file = "t", .rows = std::move(rows)}.faults();
}

TEST(Faults, AreContradictionsOfAProof) {
    EXPECT_THAT(faults({solved(astar, 8), solved(sweep, 7)}),
                ElementsAre("t: astar found 8 moves, but sweep found 7 moves"));
    EXPECT_THAT(faults({{&astar, Ending::unsolvable}, solved(sweep, 7)}),
                ElementsAre("t: astar found no line, but sweep found 7 moves"));
    EXPECT_THAT(faults({solved(greedy, 6), solved(sweep, 7)}),
                ElementsAre("t: greedy found 6 moves, but sweep found 7 moves"));
}

TEST(Faults, AreIllegalLinesAndChangingAnswers) {
    EXPECT_THAT(faults({{&greedy, Ending::illegal}}),
                ElementsAre("t: greedy gave a line that the referee rejects"));
    Row fickle = solved(sweep, 7);
    fickle.is_steady = false;
    EXPECT_THAT(faults({fickle}), ElementsAre("t: sweep changed its answer between repeats"));
}

TEST(Faults, AreBoundsThatDoNotOverlap) {
    const auto against_7_to_8 = [](double lower, double upper) {
        const Row row{.contender = &astar, .ending = Ending::limit, .brackets = {{lower, upper}}};
        const Row other{.contender = &sweep, .ending = Ending::solved, .brackets = {{}, {7, 8}}};
        return Trial{.file = "t", .rows = {row, other, {&greedy}}, .is_for_policies = true}
            .faults();
    };
    EXPECT_THAT(against_7_to_8(8, policy::never), IsEmpty());
    EXPECT_THAT(against_7_to_8(8.5, 9),
                ElementsAre("t: astar proved at least 8.5, but sweep at most 8"));
    EXPECT_THAT(against_7_to_8(5, 6),
                ElementsAre("t: sweep proved at least 7, but astar at most 6"));
    EXPECT_EQ(against_7_to_8(policy::never, policy::never).size(), 1);
}

TEST(Faults, AreNotLongerInexactLinesOrMissingAnswers) {
    const Trial trial{.rows = {solved(greedy, 9),
                               {&astar, Ending::died},
                               {&astar, Ending::limit, Limit::time},
                               solved(sweep, 7)}};
    EXPECT_THAT(trial.faults(), IsEmpty());
    EXPECT_EQ(trial.gap(trial.rows.front()), 2);
    EXPECT_EQ(Trial{.rows = {solved(greedy, 9)}}.optimum(), std::nullopt);
}

}  // namespace
}  // namespace racetrack::bench
