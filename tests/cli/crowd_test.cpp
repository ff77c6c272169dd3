// Several cars and house rules, through the program.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

class Crowd : public testing::Test, public Folder {
protected:
    Crowd() { write("lanes.track", "S......F\nS......F\nS......F\nS......F\nS......F\n"); }

    nlohmann::json json_of(std::vector<std::string> arguments, const std::string& input = "",
                           int code = 0) const {
        arguments.insert(arguments.begin(), "--json");
        const Result result = run(arguments, {.input = input});
        EXPECT_EQ(result.code, code) << result.out;
        return nlohmann::json::parse(result.out);
    }
};

TEST_F(Crowd, FiveCarsWithPenaltiesAreSavedResumedAndReviewed) {
    // Ann takes the top lane, and drives into the wall beside it.
    const auto begun =
        json_of({"play", "lanes.track", "--players", "human,perfect,hard,easy,hard", "--no-lot",
                 "--seed", "1", "--names", "Ann,Bob,Cy,Di,Ed", "--colours", "red,,,,#102030",
                 "--crash", "stop", "--penalty", "2", "--save", "game.json"},
                "1\n8\n");
    EXPECT_EQ(begun["status"], "unfinished");
    EXPECT_EQ(begun["paths"][0].size(), 4U);
    EXPECT_EQ(nlohmann::json::parse(read("game.json"))["racetrack-game"], 2);

    const auto ended = json_of(
        {"play", "lanes.track", "--resume", "game.json", "--save", "game.json"}, "6\n6\n6\n6\n");
    EXPECT_EQ(ended["status"], "finished");
    EXPECT_THAT(ended["places"].get<std::vector<int>>(),
                testing::UnorderedElementsAre(1, 2, 3, 4, 5));
    EXPECT_EQ(ended["colours"][4], "#102030");

    const auto review = json_of({"review", "lanes.track", "game.json"});
    EXPECT_EQ(review["places"], ended["places"]);
    const auto& ann = review["cars"][0];
    EXPECT_EQ(ann["name"], "Ann");
    EXPECT_EQ(ann["costliest"], nlohmann::json::array({1}));
    EXPECT_EQ(ann["annotations"][0]["loss"], 3);
    EXPECT_EQ(ann["annotations"][0]["better_line"].size(), 5U);
    EXPECT_THAT(ann["result"].get<std::string>(), testing::HasSubstr("3 moves behind"));
}

TEST_F(Crowd, AGameThatNeedsNoMoreIsSavedAsVersion1) {
    json_of({"play", "lanes.track", "--players", "hard,hard", "--save", "game.json"});
    const auto saved = nlohmann::json::parse(read("game.json"));
    EXPECT_EQ(saved["racetrack-game"], 1);
    EXPECT_EQ(saved["rules"].size(), 7U);
    const auto raced_on = json_of(
        {"play", "lanes.track", "--players", "hard,hard", "--race-on", "--save", "game.json"});
    EXPECT_EQ(raced_on["places"], nlohmann::json::array({1, 2}));
    EXPECT_EQ(json_of({"review", "lanes.track", "game.json"})["places"], raced_on["places"]);
}

TEST_F(Crowd, ATypedGameMayLeaveOutCarsThatAreDoneOrMissTheTurn) {
    const std::string start = "Sunday race\nAnn, Bob, Cy\n0,0 0,2 0,4\n1,0 1,2 1,5\n";
    for (const char* rest : {"3,0 3,2\n6,0 5,2 1,4\n10,0 8,2 3,4\n6,4\n10,4\n",
                             "3,0 3,2 -\n6,0 5,2 1,4\n10,0 8,2 3,4\n- - 6,4\n- - 10,4\n",
                             "3,0 3,2 0,4\n6,0 5,2 1,4\n10,0 8,2 3,4\n- 6,4\n10,4\n"}) {
        const auto review = json_of(
            {"review", "lanes.track", "-", "--crash", "stop", "--penalty", "1"}, start + rest);
        EXPECT_EQ(review["places"], nlohmann::json::array({1, 2, 3})) << rest;
        EXPECT_EQ(review["names"], nlohmann::json::array({"Ann", "Bob", "Cy"}));
        EXPECT_EQ(review["cars"][2]["moves"], 6);
    }
    const auto sheet =
        json_of({"review", "lanes.track", "-"}, "Nr,P1,P2\n0,\"0,0\",\"0,2\"\n1,\"1,0\",\"1,2\"\n");
    EXPECT_EQ(sheet["names"], nlohmann::json::array({"P1", "P2"}));
    EXPECT_EQ(sheet["cars"][1]["moves"], 1);
    const auto fault =
        json_of({"review", "lanes.track", "-"}, "0,0 0,2 0,4\n1,0 1,2\n3,0 3,2 1,4\n", 2);
    EXPECT_THAT(fault["message"].get<std::string>(), testing::HasSubstr("missing on line 2"));
}

TEST_F(Crowd, EachRivalOptionAddsToItsOwnCar) {
    const auto hint =
        json_of({"hint", "lanes.track", "--at", "1,2", "--velocity", "1,0", "--rival", "3,2",
                 "--rival", "3,1", "--rival-velocity", "1,0", "--draw", "hint.svg"});
    EXPECT_EQ(hint["rivals"][0]["vx"], 0);
    EXPECT_EQ(hint["rivals"][1]["vx"], 1);
    EXPECT_EQ(hint["options"][2]["outcome"], "blocked");
    EXPECT_EQ(hint["options"][5]["outcome"], "blocked");
    EXPECT_EQ(hint["options"][8]["best"], true);
    EXPECT_EQ(hint["options"][8]["proved"], false);
    EXPECT_THAT(read("hint.svg"), testing::HasSubstr("advised, not proved"));
}

TEST_F(Crowd, ASavedGameSaysWhereItDiffersFromItsTrack) {
    json_of({"solve", "lanes.track", "--start", "5,1", "--steering", "5", "--save", "short.json"});
    const auto trusted = json_of({"review", "lanes.track", "short.json"});
    EXPECT_THAT(trusted["findings"].dump(),
                testing::AllOf(testing::HasSubstr("steering: 5 where the track has 9"),
                               testing::HasSubstr("none on 5,1")));
    EXPECT_EQ(json_of({"review", "lanes.track", "short.json", "--by-track"}, "", 1)["status"],
              "illegal");
}

TEST_F(Crowd, ABeatenEngineDrivesOnUnlessAskedToBlock) {
    const std::string track = source_file("tests/cases/duel/winner-held-up-1.track");
    const std::vector<std::string> race{"play",     track,     "--players", "perfect,perfect",
                                        "--no-lot", "--first", "1,2",       "--second",
                                        "1,1",      "--think", "100"};
    std::vector<std::string> blocking = race;
    blocking.emplace_back("--blocks");
    const auto duel = json_of({"duel", track, "--first", "1,2", "--second", "1,1", "--drive-on"});
    EXPECT_EQ(json_of(blocking)["moves"], duel["moves"]);
    EXPECT_THAT(run(blocking).out, testing::HasSubstr("to block"));
    EXPECT_LT(json_of(race)["moves"], duel["moves"]);
    EXPECT_EQ(duel["paths"][0].size(), json_of(race)["paths"][0].size());
}

}  // namespace
}  // namespace racetrack::test
