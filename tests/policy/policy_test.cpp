#include "solver/policy/policy.hpp"

#include "solver/io/load.hpp"
#include "solver/policy/simulation.hpp"
#include "tests/policy/plain_chance.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

std::vector<Algorithm> algorithms_for(const Rules& rules) {
    if (rules.crash == Crash::out) return {Algorithm::tuned, Algorithm::value_iteration};
    return {Algorithm::tuned, Algorithm::value_iteration, Algorithm::lrtdp, Algorithm::ilao};
}

void expect_between_the_bounds(const Policy& policy, double value, double tolerance) {
    ASSERT_EQ(policy.limit(), std::nullopt);
    for (const policy::Bracket& bounds : policy.brackets()) {
        ASSERT_LE(bounds.lower, value + tolerance);
        ASSERT_GE(bounds.upper, value - tolerance);
    }
    EXPECT_LE(policy.brackets().back().upper - policy.brackets().back().lower, 1e-4);
    EXPECT_NEAR(policy.value(), value, 1e-4 + tolerance);
}

Track random_chance_track(std::uint64_t seed, int size) {
    Track track = random_track(seed, size);
    Dice dice(seed);
    Rules& rules = track.rules;
    constexpr std::array probabilities{0.0, 0.05, 0.1, 0.1, 0.2, 0.3, 0.6, 1.0};
    (dice() % 2 == 0 ? rules.slip : rules.wind) = probabilities[dice() % probabilities.size()];
    rules.crash = static_cast<Crash>(dice() % 3);
    if (rules.crash != Crash::out) rules.penalty = static_cast<int>(dice() % 3);
    return track;
}

TEST(Policy, EveryAlgorithmBracketsThePlainValue) {
    std::map<Crash, int> solved;
    int unsolvable = 0;
    for_random_seeds(300, [&](std::uint64_t seed) {
        const Track track = random_chance_track(seed, 7 + seed % 2);
        const PlainChance plain(track, 500);
        if (!plain.is_whole()) return;
        SCOPED_TRACE(show(track));
        const bool is_unsolvable = track.rules.crash != Crash::out && !plain.always_finishes();
        const std::optional<double> value = is_unsolvable ? std::nullopt : plain.value(1500);
        if (!value && !is_unsolvable) return;
        ++(is_unsolvable ? unsolvable : solved[track.rules.crash]);
        const Referee referee(track);
        for (const Algorithm algorithm : algorithms_for(track.rules)) {
            SCOPED_TRACE(algorithm_names[static_cast<int>(algorithm)]);
            SearchContext context({.threads = static_cast<unsigned>(1 + seed % 3)});
            const Policy policy(referee, context, {algorithm});
            if (value) expect_between_the_bounds(policy, *value, 1e-8);
            if (value != 0.0) {
                EXPECT_EQ(policy.status(), value ? Status::solved : Status::unsolvable);
            }
        }
    });
    EXPECT_GT(std::min({solved[Crash::out], solved[Crash::stop], solved[Crash::restart]}), 10);
    EXPECT_GT(unsolvable, 5);
}

/// On tracks too large for the plain solver, where moves cross tiles and blocks of velocities.
TEST(Policy, EachCostIsThatOfItsBestMoveThroughTheReferee) {
    for_random_seeds(12, [](std::uint64_t seed) {
        Track track = random_chance_track(seed, 30);
        track.rules.crash = Crash::stop;
        track.rules.slip /= 4;
        track.rules.wind /= 4;
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        SearchContext context;
        const Policy policy(referee, context);
        double worst = 0;
        int count = 0;
        policy.for_each([&](const State& state) {
            if (++count % 7 != 0 || policy.is_hopeless(state)) return;
            const double by_move = policy.worth(state, policy.best_move(state)).value().cost;
            worst = std::max(worst, std::abs(by_move - policy.worth(state).cost));
        });
        EXPECT_LT(worst, 1e-4);
    });
}

TEST(Policy, HasTheKnownValuesAndDrivesAsWell) {
    for (const CaseRow& row : read_cases("chance.tsv")) {
        SCOPED_TRACE(row.at("file"));
        LoadOptions options;
        for (const char* rule : {"slip", "wind", "crash", "penalty"})
            options.rules.emplace_back(rule, row.at(rule));
        const Track track = load_track(case_path(row.at("file")), options);
        const Referee referee(track);
        const double value = std::stod(row.at("value"));
        for (const Algorithm algorithm : {Algorithm::tuned, algorithms_for(track.rules).back()}) {
            SearchContext context;
            const Policy policy(referee, context, {algorithm});
            expect_between_the_bounds(policy, value, 5e-7);
            const Simulation driven = simulate(policy, 2000, 1, context);
            EXPECT_NEAR(driven.mean, value, 4 * driven.standard_error + 1e-3);
            if (algorithm == Algorithm::tuned && referee.starts().size() == 1) {
                EXPECT_NEAR(driven.crash_rate, policy.worth(referee.starts()[0]).risk, 0.04);
            }
        }
    }
}

TEST(Policy, AHeuristicSearchDrivesTheMovesThatItProved) {
    const Track track =
        load_track(RACETRACK_SOURCE_DIR "/tracks/oval.track", {.rules = {{"crash", "restart"}}});
    const Referee referee(track);
    for (const Algorithm algorithm : {Algorithm::lrtdp, Algorithm::ilao}) {
        SearchContext context;
        const Policy policy(referee, context, {algorithm});
        const Simulation driven = simulate(policy, 100, 1, context);
        EXPECT_EQ(driven.crash_rate, 0);
        EXPECT_NEAR(driven.mean, policy.value(), 0.5);
    }
}

TEST(Policy, ThreadsLeaveTheValueAlone) {
    const Track track = load_track(case_path("solve/outline-50.json"),
                                   {.rules = {{"wind", "0.1"}, {"crash", "restart"}}});
    const Referee referee(track);
    SearchContext one({.threads = 1});
    SearchContext three({.threads = 3});
    EXPECT_EQ(Policy(referee, one).value(), Policy(referee, three).value());
}

}  // namespace
}  // namespace racetrack::testing
