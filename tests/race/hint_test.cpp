#include "solver/race/hint.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "solver/io/load.hpp"
#include "solver/track/limits.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

Hint hint_at(const Referee& referee, const Position& position, SearchContext& context) {
    std::vector<State> cars{position.mover()};
    if (position.rival()) cars.push_back(*position.rival());
    const FinishTable table(StateGraph(referee, cars), context);
    Duel duel(table, context);
    return hint(duel, position);
}

std::optional<int> moves_by_plain_search(const Referee& referee, const State& root) {
    std::set<State> seen{root};
    std::vector<State> layer{root};
    for (int moves = 1; !layer.empty(); ++moves) {
        for (const State& state : std::exchange(layer, {})) {
            for (const Vec acceleration : all_accelerations) {
                const Verdict verdict = referee.move(state, acceleration);
                if (verdict.outcome == Outcome::finish) return moves;
                if (verdict.survives() && seen.insert(verdict.next).second)
                    layer.push_back(verdict.next);
            }
        }
    }
    return std::nullopt;
}

State any_state(const Referee& referee, std::mt19937_64& dice) {
    std::vector<Vec> nodes;
    referee.track().road.nodes.for_each([&](Vec node) { nodes.push_back(node); });
    const auto speed = [&] { return static_cast<int>(dice() % 7) - 3; };
    const Stage least = referee.course().finish().line ? 0 : 1;
    return {nodes[dice() % nodes.size()],
            {speed(), speed()},
            static_cast<Stage>(least + dice() % (referee.course().finished() - least))};
}

TEST(Hint, AgreesWithAPlainSearchFromAnyState) {
    std::set<Prospect> met;
    for_random_seeds(300, [&](std::uint64_t seed) {
        const Track track = random_track(seed, 10);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        std::mt19937_64 dice(seed);
        const State car = any_state(referee, dice);
        ASSERT_FALSE(state_fault(referee, car));
        SearchContext context({.threads = 1});
        const Hint found = hint_at(referee, {{car}}, context);
        EXPECT_EQ(found.moves, moves_by_plain_search(referee, car));
        for (const MoveHint& option : found.options) {
            met.insert(option.prospect);
            const Verdict verdict = referee.move(car, option.acceleration);
            std::optional<int> moves;
            if (verdict.outcome == Outcome::finish) moves = 0;
            if (verdict.outcome == Outcome::ok)
                moves = moves_by_plain_search(referee, verdict.next);
            EXPECT_EQ(option.moves, moves ? std::optional(*moves + 1) : std::nullopt);
            EXPECT_EQ(option.prospect == Prospect::dooms, verdict.survives() && !moves);
            EXPECT_EQ(option.best, moves && option.moves == found.moves);
        }
    });
    EXPECT_EQ(met.size(), 5U);
}

TEST(Hint, TheBestMoveKeepsTheValueOfAnyRace) {
    int blocked = 0;
    for_random_seeds(200, [&](std::uint64_t seed) {
        const Track track = random_track(seed, 8);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        std::mt19937_64 dice(seed);
        const Position position{{any_state(referee, dice), any_state(referee, dice)},
                                static_cast<int>(seed % 2)};
        if (position.mover().at == position.rival()->at) return;
        SearchContext context({.threads = 1});
        const Hint found = hint_at(referee, position, context);
        ASSERT_FALSE(found.limit);
        const int seat = position.to_move;
        for (const MoveHint& option : found.options) {
            blocked += option.prospect == Prospect::blocked ? 1 : 0;
            ASSERT_EQ(option.race.has_value(), option.prospect != Prospect::illegal);
            if (!option.race) continue;
            EXPECT_LE(option.race->value.score_for(seat), found.race->value.score_for(seat));
            EXPECT_TRUE(!option.best || option.race->value == found.race->value);
        }
        EXPECT_NE(std::ranges::any_of(found.options, &MoveHint::best), is_stuck(referee, position));
    });
    EXPECT_GT(blocked, 0);
}

TEST(Hint, RefusesStatesThatNoCarCanBeIn) {
    const Track track = load_track(case_path("duel/draw-1.track"));
    const Referee referee(track);
    EXPECT_FALSE(state_fault(referee, {{1, 2}, {limits::speed, -limits::speed}, 1}));
    EXPECT_TRUE(state_fault(referee, {{1, 2}, {0, -limits::speed - 1}, 1}));
    EXPECT_TRUE(state_fault(referee, {{0, 0}, {}, 1}));
    EXPECT_TRUE(state_fault(referee, {{1, 2}, {}, Course::behind_the_line}));
    EXPECT_TRUE(state_fault(referee, {{1, 2}, {}, referee.course().finished()}));
}

}  // namespace
}  // namespace racetrack::testing
