#include "solver/engine/engine.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "solver/io/file_io.hpp"
#include "tests/support/cases.hpp"

namespace racetrack::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* two_lanes = "S.....F\nS.....F";

Json ask(Engine& engine, const std::string& command, Json keys, const Control& control = {}) {
    keys["command"] = command;
    if (!keys.contains("track")) keys["track"] = two_lanes;
    return engine.answer(keys, control);
}

Json ask(const std::string& command, Json keys, const Control& control = {}) {
    Engine engine;
    return ask(engine, command, std::move(keys), control);
}

OpenGame typed_game(Engine& engine, const std::string& track, const std::string& list) {
    return engine.open(GameRequest{{{"track", track}}, {"game", list}});
}

TEST(Answer, TakesEveryDeclaredOptionAsAValueOrAsItsText) {
    EXPECT_EQ(ask("solve", {})["moves"], 3);
    EXPECT_EQ(ask("solve", {{"max-speed", 1}})["moves"], 6);
    EXPECT_EQ(ask("solve", {{"max-speed", "1"}, {"start", {4, 1}}})["moves"], 2);
    EXPECT_EQ(ask("solve", {{"strategy", "astar:road"}})["stats"]["heuristic"], "road");
    EXPECT_EQ(ask("duel", {{"first", "0,0"}, {"second", {5, 1}}})["winner"], "second");
}

TEST(Answer, WarnsOfATrivialRace) {
    const std::string straight = "S.F" + std::string(30, '.') + '\n';
    for (const char* command : {"open", "check", "solve", "analyze", "duel"}) {
        EXPECT_EQ(ask(command, {{"track", straight + straight}})["findings"][0]["code"],
                  "trivial-race")
            << command;
    }
}

TEST(Answer, TellsAFaultWithItsCauseAndItsCure) {
    const Json bad = ask("solve", {{"laps", 0}});
    EXPECT_EQ(bad["cause"], "request");
    EXPECT_THAT(bad["message"].get<std::string>(),
                HasSubstr("laps: expected a whole number from 1"));
    EXPECT_EQ(ask("solve", {{"lap", 1}})["cause"], "request");
    EXPECT_EQ(ask("fly", {})["cause"], "request");
    EXPECT_EQ(Engine().answer(Json::array(), {})["cause"], "request");

    const Json startless = ask("solve", {{"track", "....F"}});
    EXPECT_EQ(startless["cause"], "input");
    EXPECT_EQ(startless["findings"][0]["cures"][0]["option"], "start");
    EXPECT_EQ(ask("solve", {{"goal", "1,1"}})["findings"][0]["cures"],
              Json::parse(R"([{"option": "goal", "value": null, "leave_out": true}])"));
}

TEST(Answer, SpeaksOfTheDrawingAndLeavesTheFileToTheTerminal) {
    for (const auto& [track, advice] :
         {std::pair("S....", "> < ^ v"), std::pair("....F", "with S"),
          std::pair(R"({"racetrack": 1, "walls": [[[0, 0], [9, 0]]]})", R"("finish")"),
          std::pair("This is not a track at all.", "# for wall")}) {
        const Json finding = ask("check", {{"track", track}})["findings"][0];
        const std::string message = finding["message"];
        EXPECT_EQ(message.find_first_of("<>^#\"SF"), std::string::npos) << message;
        EXPECT_EQ(finding["line"], nullptr) << message;
        const Reading reading = Engine().read({{"track", track}});
        EXPECT_THAT(describe(reading.findings.at(0), "track"), HasSubstr(advice));
    }
}

TEST(Answer, OpensNoFileAndNeedsNoImageLibrary) {
    EXPECT_EQ(ask("solve", {{"track", case_path("solve/ring.track")}})["cause"], "input");
    EXPECT_THAT(ask("export", {{"type", "svg"}})["bytes"].get<std::string>(), HasSubstr("<svg"));
    EXPECT_EQ(ask("export", {{"type", "png"}})["cause"], "request");
}

TEST(Answer, TellsHowAMatchStandsAndTakesBack) {
    const Json idle = Json::parse("[[[0,0],[0,0],[0,0]], [[0,1],[0,1],[0,1]]]");
    const Json people = ask("position", {{"cars", idle}});
    EXPECT_EQ(people["status"], "draw");
    EXPECT_EQ(people["match"]["to_move"], 0);
    EXPECT_EQ(people["turns"], Json({0, 1, 0, 1}));
    EXPECT_EQ(ask("position", {{"cars", idle}, {"players", {"hard", "easy"}}})["match"]["to_move"],
              nullptr);
    EXPECT_EQ(ask("take-back", {{"cars", idle}, {"players", {"human", "easy"}}})["cars"],
              Json::parse("[[[0,0],[0,0]], [[0,1],[0,1]]]"));
    EXPECT_EQ(ask("take-back", {{"cars", idle}, {"players", "human"}})["cause"], "request");
}

TEST(Engine, KeepsTheTableOfTheSameTrackOnly) {
    Engine engine;
    const auto expanded = [&](const Json& keys) {
        return ask(engine, "analyze", keys)["stats"]["expanded"];
    };
    EXPECT_GT(expanded({}), 0);
    EXPECT_EQ(expanded({}), 0);
    EXPECT_EQ(ask(engine, "analyze", {{"max-speed", 1}})["moves"], 6);
    EXPECT_EQ(ask(engine, "analyze", {{"start", "5,0"}})["moves"], 1);
    EXPECT_EQ(ask(engine, "analyze", {}, {{.memory_bytes = 1}})["limit"], "memory");
    EXPECT_EQ(ask(engine, "analyze", {})["moves"], 3);
}

TEST(Engine, AStopEndsOneRequestAndNotTheNext) {
    Engine engine;
    const Json track{{"track", read_file(case_path("solve/circuit-50.track"))}};
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(ask(engine, "analyze", track)["status"], "solved");
    EXPECT_EQ(ask(engine, "duel", track, {.stop = stop.get_token()})["limit"], "stopped");
    EXPECT_EQ(ask(engine, "duel", track)["proved"], true);
}

TEST(Engine, AnswersSeveralThreadsAtOnce) {
    Engine engine;
    std::vector<std::jthread> threads;
    for (int cap = 1; cap <= 4; ++cap) {
        threads.emplace_back([&engine, cap] {
            for (int i = 0; i < 20; ++i) {
                EXPECT_EQ(ask(engine, "duel", {{"max-speed", 1 + cap % 2}})["moves"],
                          cap % 2 == 0 ? 6 : 4);
            }
        });
    }
}

TEST(Engine, StillRefereesAReviewAtALimit) {
    Engine engine;
    const OpenGame game = typed_game(engine, "S.....F", "0,0\n1,-1");
    const ReviewResult result = engine.run(ReviewRequest{game}, {{.memory_bytes = 1}});
    EXPECT_EQ(result.limit, Limit::memory);
    EXPECT_EQ(json_of(result)["status"], "crashed");
    EXPECT_FALSE(result.review.optimum);
    EXPECT_EQ(result.review.moves.at(0).grade, Grade::none);
}

Json standing_cars(int moves) {
    return Json::array({std::vector(moves + 1, Json{0, 0}), std::vector(moves + 1, Json{0, 1})});
}

TEST(Answer, ASpentTimeLimitBindsWorkThatIsNoSearch) {
    const Json game{{"cars", standing_cars(1)}};
    EXPECT_EQ(ask("position", game)["status"], "unfinished");
    EXPECT_EQ(ask("position", game, {{.seconds = -10}})["limit"], "time");
}

TEST(Answer, ListsNoMovesOfAGameTooLongForTheLimits) {
    const Json game{{"cars", standing_cars(5000)}};
    const Json cut = ask("review", game, {{.memory_bytes = 16 << 20}});
    EXPECT_EQ(cut["limit"], "memory");
    EXPECT_EQ(cut["findings"][0]["code"], "moves-not-listed");
    EXPECT_EQ(cut["cars"][0]["moves"], 5000);
    EXPECT_TRUE(cut["cars"][0]["annotations"].empty());
    EXPECT_EQ(ask("review", game, {{.memory_bytes = 1 << 20}})["status"], "limit");
    EXPECT_EQ(ask("position", game, {{.memory_bytes = 1 << 20}})["status"], "limit");
}

TEST(Answer, ListsOnlyTheChosenOfTooManyPairs) {
    std::string rows;
    for (int row = 0; row < 10; ++row) rows += "SSSSSSSSSS..F\n";
    EXPECT_EQ(ask("duel", {{"track", rows}})["pairs"].size(), 100 * 99);
    const Json cut = ask("duel", {{"track", rows}}, {{.memory_bytes = 18 << 20, .threads = 1}});
    EXPECT_EQ(cut["pairs"].size(), 1);
    EXPECT_EQ(cut["findings"][0]["code"], "pairs-not-listed");
}

TEST(Engine, OpensAWideBoxWithoutFloodingIt) {
    int rounds = 0;
    const Heeding counter([&] { ++rounds; });
    const TrackHandle open = Engine().open(TrackRequest{{"box", R"({
        "walls": [[[0, 0], [900, 0], [900, 900], [0, 900], [0, 0]]], "starts": [[4, 2]],
        "finish": {"from": [0, 6], "to": [900, 6], "heading": [0, 1]}})"}});
    EXPECT_EQ(open->referee.starts()[0].stage, Course::first_stage);
    EXPECT_GT(rounds, 0);
    EXPECT_LT(rounds, 50);
}

TEST(Engine, AHintWhoseRaceIsOutOfTimeStillCountsTheMoves) {
    Engine engine;
    const TrackHandle track = engine.open(TrackRequest{{case_path("duel/winner-held-up-3.track")}});
    const auto starts = track->referee.starts();
    const OpenGame game{track, Match::from_position(track->referee, {starts[0], starts[1]})};
    const HintResult cut = engine.run(HintRequest{game, true, 0.0}, {});
    EXPECT_EQ(cut.limit, Limit::time);
    EXPECT_EQ(cut.hint.value().moves, 13);
    EXPECT_FALSE(engine.run(HintRequest{game}, {}).limit);
}

}  // namespace
}  // namespace racetrack::testing
