#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string blocked = source_file("tests/cases/check/blocked.track");
const std::string neck = source_file("tests/cases/check/neck.json");

class CheckCli : public testing::Test, public Folder {};

TEST_F(CheckCli, ShowsTheRowAndCirclesTheFault) {
    const Result result = run({"check", blocked, "--draw", "faults.svg"});
    EXPECT_EQ(result.code, 1);
    EXPECT_THAT(result.out, AllOf(HasSubstr("blocked.track:2:7: error: "),
                                  HasSubstr("    #S....#...F#\n          ^\n")));
    EXPECT_THAT(read("faults.svg"), HasSubstr("error: finish-unreachable at 6,1"));
    EXPECT_EQ(run({"check", blocked, neck, "--draw", "faults.svg"}).code, 2);
}

TEST_F(CheckCli, ReportsEveryTrackAndExitsWithTheGravest) {
    const Result result = run({"check", "missing.track", blocked, neck, "--json"});
    EXPECT_EQ(result.code, 2);
    const Json tracks = Json::parse(result.out).at("tracks");
    ASSERT_EQ(tracks.size(), 3);
    EXPECT_EQ(tracks[0].at("findings").at(0).at("code"), "cannot-read");
    EXPECT_EQ(tracks[1].at("valid"), false);
    EXPECT_EQ(tracks[1].at("findings").at(0).at("x"), 6);
    EXPECT_EQ(tracks[2].at("file"), neck);
    EXPECT_EQ(tracks[2].at("valid"), true);
    EXPECT_EQ(tracks[2].at("summary").at("narrowest").at("cars"), 1);
    EXPECT_EQ(tracks[2].at("summary").at("duel").at("winner"), "first");
    EXPECT_EQ(run({"check", neck, blocked}).code, 1);
    EXPECT_THAT(run({"check", neck, "--cars", "1"}).out, testing::Not(HasSubstr("[narrow]")));
}

TEST_F(CheckCli, LeavesATrackUndecidedAtALimit) {
    const Result result = run({"check", source_file("tests/cases/solve/circuit-300.track"),
                               "--memory-limit", "1M", "--json"});
    EXPECT_EQ(result.code, 3);
    const Json track = Json::parse(result.out).at("tracks").at(0);
    EXPECT_EQ(track.at("valid"), nullptr);
    EXPECT_EQ(track.at("summary"), nullptr);
    EXPECT_EQ(track.at("limit"), "memory");
}

TEST_F(CheckCli, PassesWhatGenerateWrites) {
    for (const std::string name : {"made.json", "made.track", "made.svg"}) {
        EXPECT_EQ(run({"generate", "--seed", "3", "--size", "30x24", "-o", name}).code, 0);
    }
    EXPECT_EQ(run({"check", "made.json", "made.track"}).code, 0);
    EXPECT_THAT(read("made.svg"), HasSubstr("Circuit 3"));
    EXPECT_EQ(run({"generate", "--seed=3", "--size=30x24", "--to=json", "-o", "-"}).out,
              read("made.json"));
}

TEST_F(CheckCli, GenerateRefusesAnImpossibleRequest) {
    const Result result = run({"generate", "--seed", "1", "--size", "15", "-o", "made.json"});
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.err, HasSubstr("at least 20x20"));
    EXPECT_THAT(names(), IsEmpty());
}

}  // namespace
}  // namespace racetrack::test
