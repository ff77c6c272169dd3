#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>
#include <regex>

#include "solver/io/load.hpp"
#include "solver/rules/crossing.hpp"
#include "solver/search/solve.hpp"

namespace racetrack {
namespace {

using testing::HasSubstr;
using Metres = std::vector<std::pair<double, double>>;

constexpr std::string_view header = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n";

std::string csv(const Metres& points, double right = 6.5, double left = 5.5) {
    std::string text(header);
    for (const auto& [x, y] : points) text += fmt::format("{},{},{},{}\n", x, y, right, left);
    return text;
}

/// Anticlockwise, from the middle of the south side.
Metres block() {
    return {{50, 0}, {100.5, 0}, {100.5, 60}, {-1, 60}, {-1, 0}};
}

Metres figure_of_eight(double phase) {
    Metres points;
    for (int i = 0; i < 100; ++i) {
        const double t = phase + i * std::numbers::pi / 50;
        points.emplace_back(70 * std::sin(t), 30 * std::sin(2 * t));
    }
    return points;
}

Track circuit(const std::string& text, std::optional<double> cell_size = {}) {
    return make_track(parse_draft(text, "c.csv", {.cell_size = cell_size}));
}

/// Every finding, as the user reads it.
std::string told(const std::string& text, std::optional<double> cell_size = {}) {
    std::string all;
    for (const Finding& finding : parse_draft(text, "c.csv", {.cell_size = cell_size}).findings) {
        all += describe(finding, "c.csv") + "\n";
    }
    return all;
}

/// The box around the nodes of an optimal lap.
Box reach_of_best_lap(const Track& track) {
    const Referee referee(track);
    SearchContext context;
    const Path path = solve(referee, context).path;
    EXPECT_TRUE(referee.is_finishing_line(path));
    Box box;
    for (const State& state : path) box.include(state.at);
    return box;
}

TEST(Centerline, HasNorthUpAndTheFinishAcrossTheFirstPoint) {
    const Track track = circuit(csv(block(), 8, 2), 1);
    // The point farthest north-west, (-1, 60), is the widest edge and the margin from the corner.
    const Point first = to_point({10 + 51, 10 + 60});
    EXPECT_EQ(track.finish_line->side(first), 0);
    EXPECT_GT(track.finish_line->heading().x, 0);
    EXPECT_EQ(track.road.nodes.bounds().max.y, 70 + 7);
    EXPECT_EQ(track.starts.size(), 9);
    EXPECT_EQ(track.bounds().min, (Vec{2, 2}));
    EXPECT_EQ(told(csv(block())), "");
}

TEST(Centerline, ReadsTheSameHoweverItWasSaved) {
    const std::string clean = csv(block());
    const auto with = [](const std::string& text, const char* pattern, const char* replacement) {
        return std::regex_replace(text, std::regex(pattern), replacement);
    };
    const std::string bare = clean.substr(2);
    for (const std::string& text : {
             bare,
             with(clean, ",", ", "),
             with(clean, ",", "\t"),
             with(clean, ",", "  "),
             with(with(clean, ",", ";"), "\\.", ","),
             with(with(bare, "[^,\n]+", "\"$&\""), "\\.", ","),
             with(bare, "(.*),(.*),(.*),(.*)", "$4,note,$2,$1,$3"),
             with(clean, "\n", ",,\r\n\r\n,,,,,\r\n"),
             with(clean, "x_m,y_m", "X (m),Y (m)"),
             with(clean, "-", "\u2212"),
             "My circuit\n\n" + clean + "# the end",
             "```csv\n" + clean + "```",
             clean + "50,0,6.5,5.5\n",
         }) {
        EXPECT_TRUE(Layout(circuit(text)) == Layout(circuit(clean))) << text;
    }
}

TEST(Centerline, NamesThePlaceOfEachFault) {
    const auto fault = [](const char* row) { return told(csv(block()) + row); };
    EXPECT_THAT(fault("1,NaN,6,6"), HasSubstr("c.csv:7:3: error: y_m is \"NaN\""));
    EXPECT_THAT(fault("1,,6,6"), HasSubstr("c.csv:7:3: error: y_m is \"\""));
    EXPECT_THAT(fault("#N/A,2,6,6"), HasSubstr("c.csv:7:1: error: x_m"));
    EXPECT_THAT(fault("1e999,2,6,6"), HasSubstr("c.csv:7:1: error: x_m"));
    EXPECT_THAT(fault("1e30,2,6,6"), HasSubstr("past the limit"));
    EXPECT_THAT(fault("1,2,6,-6"), HasSubstr("c.csv:7:7: error: w_tr_left_m"));
    EXPECT_THAT(fault("1,2,0,0"), HasSubstr("c.csv:7:5: error: the road has no width"));
    EXPECT_THAT(fault("\"1,234\",2,6,6"), HasSubstr("one decimal mark"));
    EXPECT_THAT(fault("1,5,2,5,6,6"), HasSubstr("semicolons"));
    EXPECT_THAT(fault("1,2,6"), HasSubstr("this row has 3"));
    EXPECT_THAT(told("x_m,y_m\n1,2\n"), HasSubstr("no column w_tr_right_m"));
    EXPECT_THAT(told(csv(block()).substr(header.size())), HasSubstr("the columns have no names"));
    EXPECT_THAT(told(std::string(header)), HasSubstr("three points"));
}

TEST(Centerline, DoesNotGuessWhetherACommaMarksThousands) {
    const auto with_row = [](const std::string& row) {
        return told("x_m;y_m;w_tr_right_m;w_tr_left_m\n0;0;6;6\n90;1,234;6;6\n90;60;6;6\n" + row);
    };
    for (const char* row : {"0;60;6;6", "-1,000;60,000;6;6"}) {
        EXPECT_THAT(with_row(row), HasSubstr("c.csv:3:4: error: the comma in \"1,234\"")) << row;
    }
    for (const char* row : {"0;60,5;6;6", "-0,125;60;6;6", "0;60;6,500;6"}) {
        EXPECT_THAT(with_row(row), testing::Not(HasSubstr("error"))) << row;
    }
}

TEST(Centerline, SuggestsACellSizeThatWorks) {
    const std::string model = csv(block(), 1.1, 1.1);
    EXPECT_THAT(told(model), HasSubstr("(set cell-size to 0.5)"));
    EXPECT_EQ(told(model, 0.5), "");
    EXPECT_THAT(told(model, 0.001), HasSubstr("(set cell-size to 0.01)"));
    for (const double size : {0.0, -1.0, std::nan("")}) {
        EXPECT_THAT(told(model, size), HasSubstr("[cell-size]"));
    }
}

TEST(Centerline, SuggestsOnlyASizeThatFitsAndLeavesRoom) {
    const Metres large{{0, 0}, {1500, 0}, {1500, 1500}, {0, 1500}};
    EXPECT_THAT(told(csv(large, 0.1, 0.1)), HasSubstr("(set cell-size to 0.1)"));
    for (const double size : {2.0, 0.01}) {
        EXPECT_THAT(told(csv(large, 0.05, 0.05), size), HasSubstr("[bad-circuit]"));
    }
    Metres spike = block();
    spike.back().second = 20'000;
    EXPECT_THAT(told(csv(spike)), HasSubstr("look for a stray one"));
}

TEST(Centerline, RefusesWhatIsNotOneLap) {
    EXPECT_THAT(told(csv({{0, 0}, {1, 0}, {1, 1}})), HasSubstr("too short"));
    Metres twice = block();
    for (const auto& point : block()) twice.push_back(point);
    EXPECT_THAT(told(csv(twice)), HasSubstr("one lap"));

    Metres half = figure_of_eight(0.8);
    half.resize(25);
    EXPECT_THAT(told(csv(half)), HasSubstr("[open-circuit]"));
}

TEST(Centerline, KeepsAWallInAHairpinNarrowerThanItsRoad) {
    const Track track =
        circuit(csv({{30, 0}, {150, 0}, {153, 4}, {150, 8}, {60, 8}, {60, 60}, {0, 60}, {0, 0}}));
    EXPECT_EQ(track.road.rims.size(), 2);
    EXPECT_GE(reach_of_best_lap(track).width(), 130 / 2);
}

TEST(Centerline, OpensACrossingAndKeepsLapsFromTurningOff) {
    Track track = circuit(csv(figure_of_eight(1.5)));
    EXPECT_THAT(told(csv(figure_of_eight(1.5))), HasSubstr("[crossing]"));
    EXPECT_EQ(track.road.rims.size(), 3);
    EXPECT_GE(reach_of_best_lap(track).width(), 125 / 2);
    track.checkpoint_lines.clear();
    EXPECT_LT(reach_of_best_lap(track).width(), 100 / 2);
}

TEST(Centerline, MovesTheFinishOutOfACrossingOrATip) {
    EXPECT_THAT(told(csv(figure_of_eight(0))), HasSubstr("[finish-moved]"));
    for (const Metres& points : {figure_of_eight(0), Metres{{200, 0}, {0, 50}, {0, 0}}}) {
        EXPECT_GE(reach_of_best_lap(circuit(csv(points))).width(), 125 / 2);
    }
}

TEST(Centerline, PutsACheckpointBesideACornerThatHasNoRoomForOne) {
    const Track track =
        circuit(csv({{30, 0}, {120, 0}, {120, 60}, {60, 60}, {60, -60}, {0, -60}, {0, 0}}));
    EXPECT_EQ(track.checkpoint_lines.size(), 3);
    EXPECT_GE(reach_of_best_lap(track).height(), 105 / 2);
}

RC_GTEST_PROP(Centerline, MakesOneDrivableRingOfAnyStar, ()) {
    const auto pick = [](int least, int end) {
        return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, end));
    };
    Metres points(pick(4, 14));
    for (double turn = 0; auto& [x, y] : points) {
        const int radius = pick(25, 120);
        x = radius * std::cos(turn);
        y = radius * std::sin(turn);
        turn += 2 * std::numbers::pi / points.size();
    }
    const Track track = circuit(csv(points, pick(4, 8), pick(4, 8)));
    RC_ASSERT(track.road.rims.size() == 2U);
    RC_ASSERT(steps_lead_round(track, Walls(track)));
}

}  // namespace
}  // namespace racetrack
