#include <gmock/gmock.h>

#include "solver/engine/engine.hpp"
#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using testing::HasSubstr;

class ScenarioFile : public testing::Test, public Folder {
protected:
    ScenarioFile() {
        write("long hall.map", "type octile\nheight 2\nwidth 7\nmap\n.......\n.......\n");
        write("hall.scen", rows);
    }
    std::string refusal(const std::string& row) const {
        write("bad.scen", rows + row);
        return run({"solve", "bad.scen", "--scenario", "3"}).err;
    }

    const std::string rows =
        "version 1\n0\tmaps/long hall.map\t7\t2\t0\t0\t1\t0\t1\n"
        "1 long hall.map 7 2 0 1 6 1 6.00\n";
};

TEST_F(ScenarioFile, GivesMapStartAndGoal) {
    const Result first = run({"solve", "hall.scen"});
    EXPECT_THAT(first.out, HasSubstr("1 move,"));
    EXPECT_THAT(first.err, HasSubstr("scenario 1 of 2, from 0,0 to 1,0 (--scenario N)"));
    std::filesystem::create_directory(path("sub"));
    for (const std::string name : {"hall.scen", "long hall.map"})
        std::filesystem::rename(path(name), path("sub/" + name));
    EXPECT_THAT(run({"solve", "sub/hall.scen", "--scenario", "2"}).out, HasSubstr("3 moves,"));
    EXPECT_THAT(run({"solve", "sub/hall.scen", "--goal", "3,0"}).out, HasSubstr("2 moves,"));
}

TEST_F(ScenarioFile, ASavedGameOpensWithItOrWithTheMap) {
    ASSERT_EQ(run({"solve", "hall.scen", "--scenario", "2", "--save", "game"}).code, 0);
    EXPECT_EQ(run({"review", "hall.scen", "game"}).code, 0);
    EXPECT_EQ(run({"review", "long hall.map", "game"}).code, 0);
    EXPECT_EQ(run({"review", "hall.scen", "game", "--scenario", "1"}).code, 2);
}

TEST_F(ScenarioFile, FaultsAreNamed) {
    EXPECT_THAT(refusal(""), HasSubstr("the file has 2 scenarios"));
    EXPECT_THAT(refusal("0 long hall.map 7 2 0 0 1\n"), HasSubstr("bad.scen:4: error: expected"));
    EXPECT_THAT(refusal("0 long hall.map 7 2 0 0 1 1 1,41\n"), HasSubstr("[bad-row]"));
    EXPECT_THAT(refusal("0 other.map 7 2 0 0 1 0 1\n"), HasSubstr("put it in the same folder"));
    EXPECT_THAT(refusal("0 long hall.map 14 4 0 0 1 0 1\n"), HasSubstr("[wrong-size]"));
}

TEST_F(ScenarioFile, OnlyARealFileOpensAMapAndOnlyBesideIt) {
    const auto says_why = HasSubstr("only a scenario file on disk");
    EXPECT_THAT(run({"solve", "-"}, {.input = rows}).err, says_why);
    EXPECT_THAT(run({"solve", "/dev/stdin"}, {.input = rows}).err, says_why);
    const TrackRequest sent{{path("hall.scen").string(), rows}};
    EXPECT_THAT([&] { Engine().read(sent); }, testing::ThrowsMessage<InputError>(says_why));

    std::filesystem::create_directory(path("sub"));
    for (const std::string& map :
         {std::string("../long hall.map"), path("long hall.map").string()}) {
        write("sub/up.scen", "version 1\n0 " + map + " 7 2 0 0 1 0 1\n");
        EXPECT_THAT(run({"solve", "sub/up.scen"}).err, HasSubstr("which is missing"));
    }
}

}  // namespace
}  // namespace racetrack::test
