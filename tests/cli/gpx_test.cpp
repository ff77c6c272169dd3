#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <random>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using testing::HasSubstr;

class Gpx : public testing::Test, public Folder {
protected:
    /// Of an ellipse 970 m round, from and to a hundredth of the lap, each up to `scatter` m off.
    std::string points(double from, double to, double step = 1, double scatter = 0,
                       const char* tag = "trkpt") {
        const auto error = [&] {
            return scatter * (static_cast<int>(random_() % 201) - 100) / 100;
        };
        std::string text;
        for (int i = 0; from + i * step <= to; ++i) {
            const double angle = (from + i * step) * std::numbers::pi / 50;
            const double north = 100 * std::sin(angle) + error();
            const double east = 200 * std::cos(angle) + error();
            text += fmt::format("<{0} lat='{1:.8f}' lon='{2:.8f}'><ele>4</ele></{0}>\n", tag,
                                north / 110'574, east / 111'319);
        }
        return text;
    }
    static std::string track(const std::string& points, const std::string& name = "Lap") {
        return "<trk><name>" + name + "</name><trkseg>" + points + "</trkseg></trk>";
    }
    Result solve(const std::string& content, std::vector<std::string> flags = {}) const {
        write("lap.gpx", "<?xml version='1.0'?>\n<gpx>\n" + content + "</gpx>\n");
        flags.insert(flags.begin(), {"solve", "lap.gpx", "--cell-size", "4"});
        return run(flags);
    }
    int moves(const std::string& content) const {
        return nlohmann::json::parse(solve(content, {"--json"}).out).value("moves", -1);
    }

private:
    std::minstd_rand random_{1};
};

TEST_F(Gpx, TracksSegmentsAndRoutesAreTheSameLap) {
    const int whole = moves(track(points(0, 100)));
    ASSERT_GT(whole, 20);
    const std::string pause = "</trkseg><trkseg/><trkseg>";
    EXPECT_EQ(moves("<rte>" + points(0, 100, 1, 0, "rtept") + "</rte>"), whole);
    EXPECT_EQ(moves(track(points(0, 30) + pause + points(31, 100))), whole);
    EXPECT_EQ(moves(track(points(0, 30) + pause + points(70, 100) + pause + points(30, 70))),
              whole);
    EXPECT_EQ(moves(track(points(0, 100) + pause + points(100, 200))), whole);
    EXPECT_EQ(solve(track(points(0, 100)), {"--format", "gpx"}).code, 0);
}

TEST_F(Gpx, ARecordingNeedNotCloseExactly) {
    const int whole = moves(track(points(0, 100)));
    for (const double end : {96, 99, 101, 104, 150, 320}) {
        EXPECT_NEAR(moves(track(points(0, end))), whole, 1) << end;
        EXPECT_NEAR(moves(track(points(0, end, 0.2, 2))), whole, 4) << end;
    }
    EXPECT_THAT(solve(track(points(0, 96))).err, HasSubstr("warning: the line has a gap of 2"));
    EXPECT_THAT(solve(track(points(0, 70))).err, HasSubstr("lap.gpx:73:2: error: the line ends"));
}

TEST_F(Gpx, ASavedGameKeepsItsCircuit) {
    const std::string both = track(points(0, 100), "North") + track(points(50, 150), "South");
    EXPECT_THAT(solve(both).err,
                testing::AllOf(HasSubstr("\"South\""), HasSubstr("--circuit NAME")));
    ASSERT_EQ(solve(both, {"--circuit", "South", "--save", "game"}).code, 0);
    EXPECT_EQ(run({"review", "lap.gpx", "game"}).code, 0);
    EXPECT_THAT(run({"review", "lap.gpx", "game", "--circuit", "North"}).err,
                HasSubstr("played with circuit: South"));
}

TEST_F(Gpx, FaultsHaveTheirPlaces) {
    EXPECT_THAT(solve("<rte>\n  <rtept lat='47,1' lon='8'/></rte>").err,
                HasSubstr("lap.gpx:4:4: error: a point needs lat"));
    EXPECT_THAT(solve("<trk>\n</rte>").err, HasSubstr("lap.gpx:4:3: error: the XML is broken"));
    EXPECT_THAT(solve("</gpx><gpx>").err, HasSubstr("expected one <gpx>"));
    EXPECT_THAT(solve("<wpt lat='1' lon='1'/>").err, HasSubstr("[no-circuit]"));
    EXPECT_THAT(solve(std::string(16 << 20, ' ')).err, HasSubstr("limit of 16 MiB"));
}

}  // namespace
}  // namespace racetrack::test
