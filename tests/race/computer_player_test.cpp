#include "solver/race/computer_player.hpp"

#include <set>

#include "solver/io/load.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

constexpr std::array all_levels{Level::beginner, Level::easy, Level::medium, Level::hard,
                                Level::perfect};

struct Player {
    Level level;
    std::uint64_t seed;
};

class Arena {
public:
    explicit Arena(Track loaded)
        : track_(std::move(loaded)),
          referee_(track_),
          table_(StateGraph(referee_), context_),
          duel_(table_, context_) {}

    Duel& duel() { return duel_; }
    std::span<const State> starts() const { return referee_.starts(); }
    SearchContext& context() { return context_; }

    /// Every move goes before the referee. A race that drags on is a draw.
    Value race(std::span<const Player> players, Game* record = nullptr) {
        Match match(referee_, std::vector<Entrant>(players.size()));
        for (int turn = 0; turn < 200 && !match.is_over(); ++turn) {
            const auto [level, seed] = players[match.seat()];
            const Vec node = choose(duel_, match, level, seed).target;
            if (!match.has_begun()) {
                match.pick(node);
                continue;
            }
            const bool can_survive = !is_stuck(referee_, match.position());
            EXPECT_EQ(match.move(node).turn.survives(), can_survive);
        }
        EXPECT_FALSE(match.illegality());
        if (record != nullptr) *record = match.game();
        return match.winner() ? Value{match.winner(), match.moves_of(*match.winner())} : Value{};
    }

private:
    Track track_;
    Referee referee_;
    SearchContext context_{{.threads = 1}};
    FinishTable table_;
    Duel duel_;
};

Track circuit() {
    return load_track(case_path("solve/circuit-50.track"));
}

TEST(ComputerPlayer, SurvivesEveryMoveThatItCanAtEveryLevel) {
    int races = 0;
    for_random_seeds(80, [&](std::uint64_t seed) {
        const Track track = random_house_track(seed, 9);
        SCOPED_TRACE(show(track));
        Arena arena(track);
        for (const Level level : all_levels) {
            std::vector engines{Player{level, seed}};
            if (track.starts.size() > 1) engines.push_back(Player{all_levels[seed % 4], ~seed});
            races += arena.race(engines).winner && engines.size() == 2 ? 1 : 0;
        }
    });
    EXPECT_GT(races, 20);
}

TEST(ComputerPlayer, LapsFasterWithEachLevelUpToTheOptimum) {
    constexpr int laps = 20;
    Arena arena(circuit());
    std::vector<int> totals;
    for (const Level level : all_levels) {
        int& total = totals.emplace_back();
        for (std::uint64_t seed = 0; seed < laps; ++seed) {
            std::array alone{Player{level, seed}};
            const Value lap = arena.race(alone);
            EXPECT_TRUE(lap.winner);
            total += lap.moves;
        }
    }
    const auto optimum =
        static_cast<int>(arena.duel().table().best_line(arena.starts()).size()) - 1;
    EXPECT_GT(totals[0], totals[1]);
    EXPECT_GT(totals[1], totals[2]);
    EXPECT_GT(totals[2], totals[3]);
    EXPECT_EQ(totals[3], laps * optimum);
    EXPECT_EQ(totals[4], laps * optimum);
}

TEST(ComputerPlayer, WeakerLevelsLoseRacesThatWereWonAndPerfectPlayDoesNot) {
    std::array<int, 4> thrown_away{};
    std::set<std::string> files;
    for (const CaseRow& row : read_cases("duel.tsv")) {
        if (!row.at("file").starts_with("duel/") || !files.insert(row.at("file")).second) continue;
        SCOPED_TRACE(row.at("file"));
        Arena arena(load_track(case_path(row.at("file"))));
        const Value value =
            arena.duel().choose_starts(arena.starts(), arena.starts()).chosen.assessment.value;
        for (std::size_t level = 0; level < thrown_away.size(); ++level) {
            for (const int seat : {0, 1}) {
                std::array engines{Player{seat == 0 ? all_levels[level] : Level::perfect, 1},
                                   Player{seat == 1 ? all_levels[level] : Level::perfect, 1}};
                const Value result = arena.race(engines);
                EXPECT_LE(result.score_for(seat), value.score_for(seat));
                if (value.winner == seat && result.winner != seat) ++thrown_away[level];
            }
        }
    }
    for (const int count : thrown_away) EXPECT_GT(count, 0);
}

TEST(ComputerPlayer, PlaysTheSameGameForTheSameSeedOnly) {
    Arena arena(circuit());
    const auto game = [&](std::uint64_t seed) {
        std::array engines{Player{Level::easy, seed}, Player{Level::medium, seed + 1}};
        Game record;
        arena.race(engines, &record);
        return record;
    };
    EXPECT_TRUE(game(5) == game(5));
    EXPECT_FALSE(game(5) == game(6));
}

TEST(ComputerPlayer, SaysWhenItsMoveIsUnproved) {
    Arena arena(circuit());
    const Match start =
        Match::from_position(arena.duel().referee(), {arena.starts()[0], arena.starts()[1]});
    arena.context().allow_seconds(0);
    const Choice hasty = choose(arena.duel(), start, Level::perfect, 0);
    EXPECT_TRUE(start.try_move(hasty.to.at).turn.survives());
    EXPECT_EQ(hasty.assessment.value().limit, Limit::time);
    arena.context().allow_seconds({});
    EXPECT_TRUE(choose(arena.duel(), start, Level::perfect, 0).assessment.value().proved());
    EXPECT_FALSE(choose(arena.duel(), start, Level::hard, 0).assessment);
}

TEST(ComputerPlayer, TheLotIsFair) {
    int seconds = 0;
    for (int seed = 0; seed < 400; ++seed) seconds += draw_lot(seed, 2).front();
    EXPECT_NEAR(seconds, 200, 40);
}

}  // namespace
}  // namespace racetrack::testing
