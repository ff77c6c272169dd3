#include "solver/rules/match.hpp"

#include <gmock/gmock.h>

#include <random>

#include "solver/io/load.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

using ::testing::ElementsAre;

const Entrant a_person{};
const Entrant an_engine{.is_person = false};

struct Lanes {
    explicit Lanes(const std::string& text = "S.....F\nS.....F\nS.....F")
        : track(make_track(parse_draft(text, "track"))), referee(track) {}

    /// Each car starts in the lane of its seat.
    Match lined_up(const std::vector<Entrant>& entrants) const {
        Match match(referee, entrants);
        while (!match.has_begun()) match.pick({0, match.seat()});
        return match;
    }

    Track track;
    Referee referee;
};

void play(Match& match, const std::vector<Vec>& targets) {
    for (const Vec target : targets) match.move(target);
}

std::vector<Vec> free_nodes(const Match& match, int seat) {
    std::vector<Vec> nodes;
    for (const State& start : match.free_starts(seat)) nodes.push_back(start.at);
    return nodes;
}

TEST(Match, StartsArePickedInTurnFromThoseThatAreFree) {
    const Lanes lanes;
    Match match(lanes.referee, {a_person, a_person, {.start = Vec{0, 1}}});
    EXPECT_THAT(free_nodes(match, 0), ElementsAre(Vec{0, 0}, Vec{0, 2}));
    match.pick({0, 2});
    EXPECT_EQ(match.seat(), 1);
    EXPECT_THAT(free_nodes(match, 1), ElementsAre(Vec{0, 0}));
    match.pick({0, 0});
    EXPECT_FALSE(match.has_begun());
    EXPECT_TRUE(match.has_fixed_start(2));
    match.pick({0, 1});
    EXPECT_EQ(match.seat(), 0);
    EXPECT_EQ(match.status(), GameStatus::unfinished);
}

TEST(Match, TheFirstOfTwoToFinishWinsAtOnce) {
    const Lanes lanes;
    Match match = lanes.lined_up({a_person, a_person});
    play(match, {{1, 0}, {1, 1}, {3, 0}, {3, 1}, {6, 0}});
    EXPECT_TRUE(match.is_over());
    EXPECT_EQ(match.status(), GameStatus::finished);
    EXPECT_EQ(match.winner(), 0);
    EXPECT_EQ(match.moves_of(0), 3);
    EXPECT_EQ(match.status_of(1), GameStatus::unfinished);
}

TEST(Match, MoreCarsRaceOnForThePlacesAndSkipThoseThatAreGone) {
    const Lanes lanes;
    Match match = lanes.lined_up({a_person, a_person, a_person});
    // The middle car lands on the first.
    play(match, {{1, 0}, {1, 0}, {1, 2}, {2, 0}});
    EXPECT_EQ(match.seat(), 2);
    play(match, {{3, 2}, {4, 0}, {6, 2}});
    EXPECT_EQ(match.winner(), 2);
    EXPECT_FALSE(match.is_over());
    play(match, {{6, 0}});
    EXPECT_EQ(match.status(), GameStatus::finished);
    EXPECT_EQ(match.winner(), 2);
    EXPECT_EQ(match.place(0), 2);
    EXPECT_EQ(match.place(1), std::nullopt);
    EXPECT_EQ(match.place(2), 1);
}

TEST(Match, TheSurvivorStillHasToFinishAndAllOutIsADraw) {
    const Lanes lanes;
    Match match = lanes.lined_up({a_person, a_person});
    match.move({0, -1});
    EXPECT_EQ(match.status(), GameStatus::unfinished);
    match.move({-1, 1});
    EXPECT_TRUE(match.is_over());
    EXPECT_EQ(match.status(), GameStatus::draw);

    Match alone = lanes.lined_up({a_person});
    alone.move({0, -1});
    EXPECT_EQ(alone.status(), GameStatus::crashed);
}

TEST(Match, AThirdRepetitionIsADrawThatOnlyEnginesStopAt) {
    const Lanes lanes;
    for (const Entrant& second : {a_person, an_engine}) {
        Match match = lanes.lined_up({an_engine, second});
        play(match, {{0, 0}, {0, 1}, {0, 0}});
        EXPECT_EQ(match.status(), GameStatus::unfinished);
        match.move({0, 1});
        EXPECT_EQ(match.status(), GameStatus::draw);
        EXPECT_FALSE(match.is_over());
        EXPECT_EQ(match.has_stopped(), !second.is_person);
        match.move({1, 0});
        EXPECT_EQ(match.status(), GameStatus::unfinished);
    }
    Match alone = lanes.lined_up({an_engine});
    play(alone, {{0, 0}, {0, 0}});
    EXPECT_TRUE(alone.has_stopped());
    EXPECT_EQ(alone.status(), GameStatus::unfinished);
}

TEST(Match, AStuckCarOfTwoRetiresAndALoneOneHasToCrash) {
    const Lanes lanes("S......\nS.....F");
    const std::vector<Vec> too_fast{{0, 0}, {1, 0}, {3, 0}, {6, 0}};
    const Match race =
        replay(lanes.referee, {{too_fast, {{0, 1}, {1, 1}, {3, 1}, {5, 1}, {7, 1}, {9, 1}}}});
    ASSERT_EQ(race.plies().size(), 8);
    EXPECT_EQ(race.incident(0).value().kind, Fault::stuck);
    EXPECT_EQ(race.winner(), 1);
    EXPECT_EQ(race.moves_of(1), 4);
    EXPECT_EQ(replay(lanes.referee, {{too_fast}}).status(), GameStatus::unfinished);
}

TEST(Match, TakesBackToBeforeAPersonsLastMoveOrPick) {
    const Lanes lanes;
    Match match = lanes.lined_up({an_engine, a_person});
    // The person crashes, and the engine drives on alone.
    play(match, {{1, 0}, {-1, 1}, {3, 0}, {6, 0}});
    ASSERT_TRUE(match.take_back());
    EXPECT_EQ(match.game(), (Game{{{{0, 0}, {1, 0}}, {{0, 1}}}}));
    EXPECT_EQ(match.seat(), 1);
    ASSERT_TRUE(match.take_back());
    EXPECT_EQ(match.game(), (Game{{{{0, 0}}, {}}}));
    EXPECT_FALSE(match.can_take_back());
    EXPECT_FALSE(match.take_back());
}

TEST(Match, NamesTheRuleAndThePointOfContact) {
    const auto expect = [](const std::string& rules, const Game& game, GameStatus status,
                           std::string_view rule, std::string_view at) {
        const Lanes lanes(rules + "\nS.....F\nS.....F");
        const Match match = replay(lanes.referee, game);
        const int seat = match.cars() - 1;
        EXPECT_EQ(match.status_of(seat), status) << rule;
        EXPECT_EQ(to_string(match.incident(seat).value().kind), rule);
        EXPECT_EQ(to_string(match.incident(seat).value().at), at) << rule;
    };
    const auto lone = [](const std::vector<Vec>& nodes) { return Game{{nodes}}; };
    const std::vector<Vec> at_rest(1, Vec{0, 0});
    expect("", lone({{0, 0}, {1, -1}}), GameStatus::crashed, "wall", "0.5,-0.5");
    expect("", {{{{0, 0}, {1, 0}}, {{0, 1}, {1, 0}}}}, GameStatus::crashed, "collision", "1,0");
    expect("", lone({Vec{1, 0}}), GameStatus::illegal, "start", "1,0");
    expect("", Game{{at_rest, at_rest}}, GameStatus::illegal, "start-taken", "0,0");
    expect("", lone({{0, 0}, {2, 0}}), GameStatus::illegal, "acceleration", "2,0");
    expect("steering: 5", lone({{0, 0}, {1, 1}}), GameStatus::illegal, "steering", "1,1");
    expect("standstill: no", lone({{0, 0}, {0, 0}}), GameStatus::illegal, "standstill", "0,0");
    expect("max-speed: 1", lone({{0, 0}, {1, 0}, {3, 0}}), GameStatus::illegal, "max-speed", "3,0");
}

TEST(Match, ACrashThatStopsCostsItsTurnsAndKeepsTheNode) {
    const Lanes lanes("crash: stop\npenalty: 2\nS.....F\nS.....F\nS.....F");
    Match match = lanes.lined_up({a_person, a_person});
    play(match, {{1, -1}});
    EXPECT_TRUE(match.try_move({0, 0}).is_illegal());
    EXPECT_EQ(match.crashes(0).size(), 1U);
    EXPECT_EQ(match.incident(0), std::nullopt);
    for (const Vec target : {Vec{1, 1}, Vec{2, 1}}) {
        match.move(target);
        EXPECT_TRUE(match.try_move({1, 0}).is_illegal());
        EXPECT_TRUE(match.play_forced_turn());
    }
    match.move({3, 1});
    EXPECT_FALSE(match.play_forced_turn());
    EXPECT_EQ(match.moves_of(0), 3);
    EXPECT_EQ(match.position().mover(), lanes.referee.starts()[0]);
    const Game without_missed_turns{{{{0, 0}, {1, -1}}, {{0, 1}, {1, 1}, {2, 1}, {3, 1}}}};
    EXPECT_EQ(replay(lanes.referee, without_missed_turns).game(), match.game());
}

TEST(Match, CarsThatFinishInOneRoundShareAPlace) {
    const Lanes lanes("turns: equal\nS.F\nS.F\nS.F");
    Match three = lanes.lined_up({a_person, a_person, a_person});
    play(three, {{1, 0}, {0, 1}, {1, 2}, {2, 0}, {1, 1}, {2, 2}, {2, 1}});
    EXPECT_THAT((std::array{three.place(0), three.place(1), three.place(2)}), ElementsAre(1, 3, 1));
    EXPECT_EQ(three.winner(), std::nullopt);

    Match two = lanes.lined_up({a_person, a_person});
    play(two, {{1, 0}, {1, 1}, {2, 0}});
    EXPECT_EQ(two.status(), GameStatus::unfinished);
    play(two, {{2, 1}});
    EXPECT_EQ(two.status(), GameStatus::draw);
}

TEST(Match, AnyGameReplaysToTheSameEndAndUnwindsStepByStep) {
    int draws = 0;
    for_random_seeds(300, [&](std::uint64_t seed) {
        Track track = random_house_track(seed, 9);
        track.road.nodes.for_each([&](Vec node) {
            if (track.starts.size() < 8 && std::ranges::count(track.starts, node) == 0)
                track.starts.push_back(node);
        });
        const Referee referee(track);
        Match match(referee, std::vector<Entrant>(1 + seed % track.starts.size()), seed % 3 == 0);
        while (!match.has_begun()) match.pick(match.free_starts(match.seat()).back().at);
        const auto retire_the_stuck = [&] {
            while (!match.is_over() && match.play_forced_turn()) continue;
        };
        retire_the_stuck();
        std::mt19937_64 dice(seed);
        std::vector<Position> before_moves;
        for (int turn = 0; turn < 200 && !match.is_over(); ++turn) {
            const State car = match.position().mover();
            const Vec target = car.at + car.velocity + all_accelerations[dice() % 9];
            if (match.try_move(target).is_illegal()) continue;
            before_moves.push_back(match.position());
            match.move(target);
            retire_the_stuck();
            for (const std::optional<State>& one : match.position().cars) {
                const auto is_there = [&](const auto& other) {
                    return one && other && other->at == one->at;
                };
                ASSERT_LE(std::ranges::count_if(match.position().cars, is_there), 1);
            }
        }
        for (int seat = 0; seat < match.cars(); ++seat) {
            EXPECT_EQ(match.place(seat).has_value(), referee.is_finishing_line(match.path(seat)));
            if (match.winner()) {
                EXPECT_EQ(match.place(seat) == 1, match.winner() == seat);
            }
        }
        const Match again = replay(referee, match.game());
        EXPECT_TRUE(again.position() == match.position());
        EXPECT_TRUE(again.status() == match.status());
        draws += match.status() == GameStatus::draw ? 1 : 0;
        for (; !before_moves.empty(); before_moves.pop_back()) {
            ASSERT_TRUE(match.take_back());
            EXPECT_TRUE(match.position() == before_moves.back());
        }
    });
    EXPECT_GT(draws, 10);
}

}  // namespace
}  // namespace racetrack::testing
