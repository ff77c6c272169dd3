#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <racetrack/racetrack.hpp>

namespace racetrack::api {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string oval = RACETRACK_SOURCE_DIR "/tracks/oval.track";

TEST(Api, SolvesAFileAndAText) {
    const Solution lap = Track::load(oval).solve();
    EXPECT_EQ(lap.status, Status::solved);
    EXPECT_EQ(lap.moves, 22);
    EXPECT_TRUE(lap.optimal);

    const Line straight{{{0, 0}, {0, 0}}, {{1, 0}, {1, 0}}, {{3, 0}, {2, 0}}, {{6, 0}, {3, 0}}};
    EXPECT_EQ(Track::parse("S.....F").solve({}, "astar").line, straight);
    EXPECT_EQ(Track::parse("S.....F", {.rules = {{"max-speed", "1"}}}).solve().moves, 6);
    EXPECT_EQ(Track::parse("S.....F", {.start = Vector{5, 0}}).solve().moves, 1);
    EXPECT_EQ(Track::parse("S.....F").solve({}, "astar:road").line, straight);
    EXPECT_FALSE(Track::parse("S.....F").solve({}, "greedy").optimal);
}

TEST(Api, TellsAProofFromALimit) {
    EXPECT_EQ(Track::parse("S.#.F").solve().status, Status::unsolvable);

    const std::stop_source stop;
    stop.request_stop();
    const Limits stopped{.stop = stop.get_token()};
    EXPECT_EQ(Track::load(oval).solve(stopped).status, Status::limit);
    EXPECT_EQ(Track::load(oval).solve(stopped).limit, Limit::stopped);
    EXPECT_EQ(Track::load(oval).solve({.memory_bytes = 100}).limit, Limit::memory);
    EXPECT_EQ(Track::load(oval).solve({.seconds = -1}).limit, Limit::time);
    EXPECT_EQ(Track::load(oval).solve({.seconds = 0}).lower_bound, 1);
    EXPECT_EQ(Track::load(oval).solve().limit, std::nullopt);

    const Race race = Track::load(oval).duel(stopped);
    EXPECT_FALSE(race.proved);
    EXPECT_EQ(race.winner, std::nullopt);
    EXPECT_EQ(race.limit, Limit::stopped);
    EXPECT_EQ(check_file(oval, {}, stopped).valid, std::nullopt);
    EXPECT_EQ(check_file(oval, {}, stopped).limit, Limit::stopped);
}

TEST(Api, SolvesARace) {
    const Track track = Track::parse("S....F\nS....F\n");
    const Race race = track.duel({0, 1}, {0, 0});
    EXPECT_TRUE(race.proved);
    EXPECT_EQ(race.winner, Winner::first);
    EXPECT_EQ(race.moves, 3);
    EXPECT_EQ(race.lines[0].front().at, (Vector{0, 1}));
    EXPECT_EQ(Track::load(oval).duel().moves, 22);
    EXPECT_EQ(Track::parse("S..F\n####\n..SF\n").duel({0, 0}, {2, 2}).winner, Winner::second);
}

TEST(Api, ReportsFindingsWithTheirPlaces) {
    const Report report = check_text("S..\n.?F\n");
    EXPECT_EQ(report.valid, false);
    ASSERT_THAT(report.findings, Contains(Field(&Finding::code, "unknown-character")));
    EXPECT_EQ(report.findings.front().line, 2);
    EXPECT_EQ(report.findings.front().column, 2);
    EXPECT_EQ(check_file(oval).valid, true);
}

TEST(Api, RefusesWhatItCannotUse) {
    const auto refuses = [](const auto& work, const std::string& words) {
        EXPECT_THAT(work, ThrowsMessage<Error>(HasSubstr(words)));
    };
    refuses([] { Track::load("no-such.track"); }, "no-such.track");
    refuses([] { Track::parse("S..."); }, "no-finish");
    refuses([] { Track::parse("S..F", {.format = "chess"}); }, "chess");
    refuses([] { Track::parse("S..F", {.rules = {{"lapz", "2"}}}); }, "lapz");
    refuses([] { Track::parse("S..F", {.rules = {{"laps", "0"}}}); }, "laps");
    refuses([] { Track::load(RACETRACK_SOURCE_DIR "/tracks/grand-prix.csv", {.cell_size = -1}); },
            "cell");
    refuses([] { Track::parse("S..F").solve({}, "magic"); }, "magic");
    refuses([] { Track::parse("S..F").duel(); }, "two starts");
    refuses([] { Track::parse("SS.F").duel({0, 0}, {2, 0}); }, "2,0");
    refuses([] { check_text("S..F", {.cars = 0}); }, "cars");
    refuses([] { Track::parse("S..F").solve({}, "bfs:road"); }, "bfs:road");
    refuses([] { Track::parse("S..F").solve({.seconds = std::nan("")}); }, "not a number");
    EXPECT_THAT([] { Track::parse("S..."); },
                testing::Throws<Error>(testing::Property(
                    &Error::findings, Contains(Field(&Finding::code, "no-finish")))));
}

}  // namespace
}  // namespace racetrack::api
