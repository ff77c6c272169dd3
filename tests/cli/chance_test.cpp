// One car under chance, through the program.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

class Chance : public testing::Test, public Folder {
protected:
    Chance() {
        write("lane.zmdp",
              "discount 1\nerrorProbability 0.5\nuseErrorIsWind 0\n---\n@@@@\n@sf@\n@@@@\n");
    }

    nlohmann::json result_of(std::vector<std::string> arguments, const std::string& input = "",
                             int code = 0) const {
        arguments.insert(arguments.begin(), "--json");
        const Result result = run(arguments, {.input = input});
        EXPECT_EQ(result.code, code) << result.out;
        return nlohmann::json::parse(result.out);
    }
};

TEST_F(Chance, AFormatBringsItsChanceToThePolicyAlone) {
    const auto policy = result_of({"policy", "lane.zmdp", "--simulate", "1000", "--save",
                                   "table.csv", "--draw", "policy.svg"});
    EXPECT_NEAR(policy["value"].get<double>(), 2, 1e-4);
    EXPECT_EQ(policy["rules"]["crash"], "restart");
    EXPECT_EQ(policy["rules"]["slip"], 0.5);
    EXPECT_NEAR(policy["simulation"]["mean"].get<double>(), 2, 0.2);
    EXPECT_THAT(read("table.csv"),
                testing::StartsWith("x,y,vx,vy,gates,stage,ax,ay,value\n1,1,0,0,0,1,1,0,2"));
    EXPECT_THAT(read("policy.svg"), testing::HasSubstr("best without chance"));
    EXPECT_EQ(result_of({"policy", "lane.zmdp", "--wind", "0.1"})["rules"]["slip"], 0);
    EXPECT_EQ(result_of({"hint", "lane.zmdp", "--at", "1,1"})["rules"]["slip"], 0);
    EXPECT_EQ(result_of({"solve", ring, "--slip", "0.1"})["findings"].back()["code"],
              "chance-ignored");
    result_of({"policy", ring, "--slip", "0.1", "--wind", "0.1"}, "", 2);
}

TEST_F(Chance, PrintedBoundsAreRoundedOutwards) {
    // The values are 10/7 = 1.42857142... and 10/6 = 1.66666666...
    const auto printed = [&](const std::string& slip) {
        return run({"policy", "lane.zmdp", "--slip", slip, "--epsilon", "1e-9"}).out;
    };
    EXPECT_THAT(printed("0.3"), testing::HasSubstr("between 1.4285714 and 1.4285715."));
    EXPECT_THAT(printed("0.4"), testing::HasSubstr("between 1.6666666 and 1.6666667."));
    EXPECT_THAT(
        run({"bench", "lane.zmdp", "--slip", "0.4", "--algorithms", "vi", "--epsilon", "1e-9"}).out,
        testing::HasSubstr("1.666666  1.666667"));
}

TEST_F(Chance, NoPolicyAndLimitsAreSaid) {
    const auto never = result_of({"policy", "lane.zmdp", "--slip", "1"}, "", 1);
    EXPECT_EQ(never["status"], "unsolvable");
    EXPECT_TRUE(never["value"].is_null());
    EXPECT_EQ(result_of({"play", "lane.zmdp", "--players", "hard", "--slip", "1"})["status"],
              "unfinished");
    result_of({"policy", "lane.zmdp", "--simulate", "1000000000", "--time-limit", "2", "--save",
               "kept.csv"},
              "", 3);
    EXPECT_THAT(read("kept.csv"), testing::StartsWith("x,y"));
    const auto cut = result_of({"policy", circuit, "--slip", "0.1", "--crash", "restart",
                                "--algorithm", "vi", "--memory-limit", "60M"},
                               "", 3);
    EXPECT_GT(cut["lower"], 100);
    EXPECT_TRUE(cut["upper"].is_null());
}

TEST_F(Chance, AGameKeepsItsLuckAndAReviewTellsItFromTheChoices) {
    const auto played =
        result_of({"play", ring, "--players", "easy", "--wind", "0.3", "--crash", "restart",
                   "--penalty", "1", "--seed", "3", "--save", "game.json"});
    EXPECT_EQ(played["status"], "finished");
    auto saved = nlohmann::json::parse(read("game.json"));
    EXPECT_THAT(saved["luck"].dump(),
                testing::AllOf(testing::HasSubstr("target"), testing::HasSubstr("restart")));

    const auto review = result_of({"review", ring, "game.json"});
    EXPECT_EQ(review["path"], played["paths"][0]);
    EXPECT_GT(review["by_choice"], 0);
    EXPECT_NEAR(review["odds"]["expected_moves"].get<double>() + review["by_choice"].get<double>() +
                    review["by_luck"].get<double>(),
                played["moves"].get<double>(), 0.01);

    saved["luck"][0]["target"] = {90, 90};
    write("game.json", saved.dump());
    EXPECT_EQ(result_of({"review", ring, "game.json"}, "", 1)["fault"]["rule"], "luck");
    result_of({"play", ring, "--players", "hard,hard", "--slip", "0.1"}, "", 2);
}

TEST_F(Chance, AHintHasExpectedMovesAndRisk) {
    const auto options = result_of(
        {"hint", "lane.zmdp", "--at", "1,1", "--slip", "0.5", "--crash", "stop"})["options"];
    EXPECT_NEAR(options[5]["odds"]["expected_moves"].get<double>(), 2, 1e-3);
    EXPECT_NEAR(options[3]["odds"]["expected_moves"].get<double>(), 3, 1e-3);
    EXPECT_NEAR(options[3]["odds"]["risk"].get<double>(), 0.5, 1e-3);
    EXPECT_EQ(options[5]["best"], true);
}

}  // namespace
}  // namespace racetrack::test
