#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

const std::string frozen = source_file("tests/cases/games/version-1.game");

class ReviewCommand : public testing::Test, public Folder {
protected:
    /// Reviews a typed list on a straight of two lanes, with a wall beyond its far end.
    Result review_list(const std::string& list, std::vector<std::string> arguments = {}) const {
        write("lanes.track", "S.....F\nS......\n");
        arguments.insert(arguments.begin(), {"review", "lanes.track", "-"});
        return run(arguments, {.input = list});
    }
};

TEST_F(ReviewCommand, ASolutionSavedAsAMoveListIsOptimal) {
    write("slope.track", "S###\n#.##\n##..\n###F\n");
    ASSERT_EQ(run({"solve", "slope.track", "--touch", "interior", "--save", "slope.moves"}).code,
              0);
    EXPECT_EQ(read("slope.moves"), "DOWN_RIGHT\nDOWN_RIGHT\n");

    ASSERT_EQ(run({"solve", ring, "--save", "lap.moves"}).code, 0);
    const Json answer = Json::parse(run({"review", ring, "lap.moves", "--json"}).out);
    EXPECT_EQ(answer.at("status"), "finished");
    EXPECT_EQ(answer.at("moves"), answer.at("optimum"));
    EXPECT_EQ(run({"duel", ring, "--save", "race.moves"}).code, 2);
}

TEST_F(ReviewCommand, ASavedGameCarriesItsTrack) {
    for (const char* name : {"oval.track", "snail.json", "grand-prix.csv"}) {
        const std::string track = source_file("tracks/") + name;
        const Result solved = run({"solve", track, "--save", "lap.game", "--json"});
        const Json moves = Json::parse(solved.out).at("moves");
        EXPECT_EQ(Json::parse(run({"solve", "lap.game", "--json"}).out).at("moves"), moves);
        const Result alone = run({"review", "-", "--json"}, {.input = read("lap.game")});
        EXPECT_EQ(Json::parse(alone.out).at("optimum"), moves) << alone.err;
        EXPECT_THAT(run({"review", ring, "lap.game"}).err, HasSubstr("open the game by itself"));
    }
    EXPECT_THAT(run({"review", frozen}).err, HasSubstr("does not carry its track"));
    EXPECT_THAT(run({"review", ring}).err, HasSubstr("name the game after the track"));
}

TEST_F(ReviewCommand, ASavedGameStandsAloneInUtf16Too) {
    ASSERT_EQ(run({"solve", ring, "--save", "a.game"}).code, 0);
    std::string wide = "\xff\xfe";
    for (const char letter : read("a.game")) wide += {letter, '\0'};
    const Result result = run({"review", "-"}, {.input = wide});
    EXPECT_EQ(result.code, 0) << result.err;
    EXPECT_EQ(result.out, run({"review", "-"}, {.input = read("a.game")}).out);
    EXPECT_THAT(run({"review", source_file("docs/photo.jpg")}).err,
                HasSubstr("name the game after the track"));
}

TEST_F(ReviewCommand, AGameThatGivesOnlyItsTrackIsWarnedOf) {
    ASSERT_EQ(run({"solve", ring, "--save", "a.game"}).code, 0);
    write("b.game", read("a.game"));
    EXPECT_THAT(run({"review", "a.game", "b.game"}).err, HasSubstr("a.game is a game too"));
    EXPECT_EQ(run({"review", "b.game"}).err + run({"review", ring, "b.game"}).err, "");
}

TEST_F(ReviewCommand, AMoveListIsDrivenFromTheStartThatFitsIt) {
    const std::string list = "# Lower lane\r\nright\r\nUp Right\r\n\r\nDOWN_RIGHT\r\n";
    const Result found = review_list(list, {"--json"});
    EXPECT_EQ(Json::parse(found.out).at("status"), "finished");
    EXPECT_THAT(found.err, HasSubstr("from 0,1, which fits it best"));
    const Result given = review_list(list, {"--json", "--start", "0,0"});
    EXPECT_EQ(Json::parse(given.out).at("status"), "crashed");
    EXPECT_THAT(review_list("RIGHT\n").err, HasSubstr("equally well"));

    const Result slip = review_list("RIHGT\nRIGHT\n");
    EXPECT_EQ(slip.code, 2);
    EXPECT_THAT(slip.err, AllOf(HasSubstr(":1:1"), HasSubstr("DOWN_LEFT")));
}

TEST_F(ReviewCommand, ASavedSolutionKeepsItsRulesAndStartInAnyFormat) {
    ASSERT_EQ(run({"solve", ring, "--start", "2,4", "--laps", "2", "--save", "lap"}).code, 0);
    ASSERT_EQ(run({"convert", ring, "-o", "ring.json"}).code, 0);
    for (const std::string& track : {ring, std::string("ring.json")}) {
        const Result result = run({"review", track, "lap", "--json"});
        ASSERT_EQ(result.code, 0) << result.err;
        EXPECT_THAT(result.err, HasSubstr("laps: 2"));
        const Json answer = Json::parse(result.out);
        EXPECT_EQ(answer.at("status"), "finished");
        EXPECT_EQ(answer.at("moves"), answer.at("optimum"));
        EXPECT_EQ(answer.at("doomed_at"), nullptr);
    }
}

TEST_F(ReviewCommand, AGameOnACircuitKeepsItsCellSize) {
    write("block.csv",
          "x_m,y_m,w_tr_right_m,w_tr_left_m\n25,0,4,4\n50,0,4,4\n50,30,4,4\n0,30,4,4\n0,0,4,4\n");
    ASSERT_EQ(run({"solve", "block.csv", "--cell-size", "1.7", "--save", "lap"}).code, 0);
    ASSERT_EQ(run({"play", "block.csv", "--resume", "lap", "--save", "again"}).code, 0);
    const Result result = run({"review", "block.csv", "again", "--json"});
    ASSERT_EQ(result.code, 0) << result.err;
    EXPECT_EQ(Json::parse(result.out).at("cell_size"), 1.7);
    EXPECT_THAT(run({"review", "block.csv", "lap", "--cell-size", "2"}).err,
                HasSubstr("leave out --cell-size"));

    ASSERT_EQ(run({"convert", "block.csv", "--cell-size", "1.7", "-o", "block.json"}).code, 0);
    const Result converted = run({"review", "block.json", "lap"});
    EXPECT_EQ(converted.code, 0);
    EXPECT_THAT(converted.err, testing::Not(HasSubstr("--cell-size")));
}

TEST_F(ReviewCommand, AGameKeepsEachFlagThatShapedItsTrack) {
    write("arena.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n.....\n");
    write("loop.geojson", R"({"type": "LineString", "coordinates":
        [[0.0003, 0], [0.0006, 0], [0.0006, 0.0004], [0, 0.0004], [0, 0], [0.0003, 0]]})");
    struct Case {
        std::string track;
        std::vector<std::string> flags;
        std::string contradiction;  ///< Another value for the first flag.
    };
    for (auto [track, flags, contradiction] :
         {Case{"arena.map", {"--goal", "4,1", "--start", "0,0"}, "3,1"},
          Case{"loop.geojson", {"--width", "8.5"}, "12"},
          Case{source_file("docs/drawing.png"),
               {"--direction", "anticlockwise", "--square-size", "10", "--road-colour", "5a5a60",
                "--finish-line", "300,28.5,300,72"},
               "clockwise"}}) {
        const std::string flag = flags.front();
        const std::string value = flags[1];
        flags.insert(flags.begin(), {"solve", track, "--save", "lap"});
        ASSERT_EQ(run(flags).code, 0) << track;
        ASSERT_EQ(run({"play", track, "--resume", "lap", "--save", "again"}).code, 0) << track;
        EXPECT_THAT(run({"review", track, "again"}).out, HasSubstr("which is optimal")) << track;
        EXPECT_EQ(run({"review", track, "lap", flag, value}).code, 0) << track;
        EXPECT_THAT(run({"review", track, "lap", flag, contradiction}).err,
                    HasSubstr("leave out " + flag));
    }
}

TEST_F(ReviewCommand, RefusesAGameWithAFaultyFlag) {
    ASSERT_EQ(run({"solve", ring, "--save", "lap"}).code, 0);
    Json game = Json::parse(read("lap"));
    for (const char* name : {"width", "colour", "laps"}) {
        game["track"]["flags"] = {{name, name == std::string("laps") ? "2" : "wide"}};
        write("faulty", game.dump());
        EXPECT_THAT(run({"review", ring, "faulty"}).err,
                    AllOf(HasSubstr(name), HasSubstr("[bad-game]")));
    }
}

TEST_F(ReviewCommand, RefusesAnotherTrackAndContradictingFlags) {
    EXPECT_EQ(run({"review", ring, frozen, "--laps", "2"}).code, 0);
    const auto expect_refusal = [](const Result& result, const char* words) {
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.err, HasSubstr(words));
    };
    expect_refusal(run({"review", ring, frozen, "--laps", "1"}), "leave out --laps");
    expect_refusal(run({"review", ring, frozen, "--start", "4,2"}), "leave out --start");
    expect_refusal(run({"review", "-", frozen}, {.input = "S.F"}), R"(another track, "Ring")");
    expect_refusal(run({"review", "-", "-"}), "only one");
}

TEST_F(ReviewCommand, ACrashIsALegalWayToLose) {
    const std::string list = "0,1\n1,1\n3,1\n6,1\n9,1\n";
    const Result text = review_list(list, {"--draw", "game.svg"});
    EXPECT_EQ(text.code, 0);
    EXPECT_THAT(text.out, AllOf(HasSubstr("6,1 ??"), HasSubstr("certain to crash after move 3"),
                                HasSubstr("hits the wall at 6.5,1")));
    EXPECT_THAT(read("game.svg"), AllOf(HasSubstr("3??"), HasSubstr("point of contact")));

    const Json answer = Json::parse(review_list(list, {"--json"}).out);
    EXPECT_EQ(answer.at("status"), "crashed");
    EXPECT_EQ(answer.at("moves"), 4);
    EXPECT_EQ(answer.at("optimum"), 3);
    EXPECT_EQ(answer.at("doomed_at"), 3);
    EXPECT_EQ(answer.at("annotations").at(2).at("better"),
              Json::parse(R"({"x": 6, "y": 0, "ax": 1, "ay": -1})"));
}

TEST_F(ReviewCommand, ExitCodesTellIllegalGamesAndLimits) {
    for (const char* list : {"3,0", "0,0\n2,0", "400000,0", "0,0\n400000,0", "0,0 0,0"}) {
        EXPECT_EQ(review_list(list, {"--draw", "game.svg"}).code, 1) << list;
    }
    const Result cut = review_list("0,0\n1,0", {"--memory-limit", "1K", "--json"});
    EXPECT_EQ(cut.code, 3);
    EXPECT_EQ(Json::parse(cut.out).at("proved"), false);
}

TEST_F(ReviewCommand, NamesTheMoveThatThrewAwayTheRace) {
    const std::string list = "0,0 0,1\n1,0 1,1\n2,0 3,1\n4,0 6,0\n";
    EXPECT_THAT(review_list(list).out,
                HasSubstr("The first car threw away a won race on move 2; 3,0 kept it"));
    const Json answer = Json::parse(review_list(list, {"--json"}).out);
    EXPECT_EQ(answer.at("winner"), "second");
    EXPECT_EQ(answer.at("thrown_away"),
              Json::parse(R"([{"car": "first", "move": 2, "was": "win"}])"));
    EXPECT_EQ(answer.at("cars").at(0).at("status"), "unfinished");
    EXPECT_EQ(answer.at("cars").at(1).at("status"), "finished");
}

}  // namespace
}  // namespace racetrack::test
