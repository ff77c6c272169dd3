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

class Arena {
public:
    explicit Arena(Track loaded)
        : track_(std::move(loaded)),
          referee_(track_),
          table_(StateGraph(referee_), context_),
          duel_(table_, context_) {}

    Duel& duel() { return duel_; }
    std::span<const State> starts() const { return referee_.starts(); }
    Engine engine(Level level, std::uint64_t seed, std::optional<double> seconds = {}) {
        return {duel_, context_, level, seed, seconds};
    }

    Position line_up(std::span<Engine> engines) const {
        if (engines.size() == 1) return {{engines[0].pick_alone(starts()).start}};
        const State first = engines[0].pick_first(starts(), starts()).start;
        const State second = engines[1].pick_second(first, starts()).start;
        EXPECT_NE(first.at, second.at);
        return {{first, second}};
    }

    /// Every move goes before the referee. A race that drags on is a draw.
    Value race(std::span<Engine> engines, std::vector<Position>* record = nullptr) const {
        Position position = line_up(engines);
        std::array<int, 2> made{};
        for (int turn = 0; turn < 200 && !position.is_over(); ++turn) {
            if (record != nullptr) record->push_back(position);
            const auto acceleration = engines[position.to_move].move(position, turn).acceleration;
            EXPECT_EQ(!acceleration, is_stuck(referee_, position));
            if (!acceleration) {
                position = retire(position);
                continue;
            }
            ++made[position.to_move];
            const Turn played = take_turn(referee_, position, *acceleration);
            EXPECT_TRUE(played.survives());
            position = played.after;
        }
        return position.winner ? Value{position.winner, made[*position.winner]} : Value{};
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

TEST(Engine, SurvivesEveryMoveThatItCanAtEveryLevel) {
    int races = 0;
    for_random_seeds(80, [&](std::uint64_t seed) {
        const Track track = random_track(seed, 9);
        SCOPED_TRACE(show(track));
        Arena arena(track);
        for (const Level level : all_levels) {
            std::vector engines{arena.engine(level, seed)};
            if (track.starts.size() > 1)
                engines.push_back(arena.engine(all_levels[seed % 4], ~seed));
            races += arena.race(engines).winner && engines.size() == 2 ? 1 : 0;
        }
    });
    EXPECT_GT(races, 20);
}

TEST(Engine, LapsFasterWithEachLevelUpToTheOptimum) {
    constexpr int laps = 20;
    Arena arena(circuit());
    std::vector<int> totals;
    for (const Level level : all_levels) {
        int& total = totals.emplace_back();
        for (int seed = 0; seed < laps; ++seed) {
            std::array alone{arena.engine(level, seed)};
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

TEST(Engine, WeakerLevelsLoseRacesThatWereWonAndPerfectPlayDoesNot) {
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
                std::array engines{arena.engine(seat == 0 ? all_levels[level] : Level::perfect, 1),
                                   arena.engine(seat == 1 ? all_levels[level] : Level::perfect, 2)};
                const Value result = arena.race(engines);
                EXPECT_LE(result.score_for(seat), value.score_for(seat));
                if (value.winner == seat && result.winner != seat) ++thrown_away[level];
            }
        }
    }
    for (const int count : thrown_away) EXPECT_GT(count, 0);
}

TEST(Engine, PlaysTheSameGameForTheSameSeedOnly) {
    Arena arena(circuit());
    const auto game = [&](std::uint64_t seed) {
        std::array engines{arena.engine(Level::easy, seed), arena.engine(Level::medium, seed + 1)};
        std::vector<Position> record;
        arena.race(engines, &record);
        return record;
    };
    EXPECT_TRUE(game(5) == game(5));
    EXPECT_FALSE(game(5) == game(6));
}

TEST(Engine, SaysWhenItsMoveIsUnproved) {
    Arena arena(circuit());
    const Position start{{arena.starts()[0], arena.starts()[1]}};
    const EngineMove hasty = arena.engine(Level::perfect, 0, 0.0).move(start, 0);
    EXPECT_TRUE(hasty.acceleration);
    EXPECT_EQ(hasty.assessment.value().limit, Limit::time);
    EXPECT_TRUE(arena.engine(Level::perfect, 0).move(start, 0).assessment.value().proved());
    EXPECT_FALSE(arena.engine(Level::hard, 0).move(start, 0).assessment);
}

TEST(Engine, TheLotIsFair) {
    int seconds = 0;
    for (int seed = 0; seed < 400; ++seed) seconds += draw_lot(seed);
    EXPECT_NEAR(seconds, 200, 40);
}

}  // namespace
}  // namespace racetrack::testing
