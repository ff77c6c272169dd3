#include "solver/io/convert.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"

namespace racetrack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Track parse(const std::string& text) {
    return make_track(parse_draft(text, "t"));
}

/// A ring with the given island, and further keys.
Track ring(std::string_view island, std::string_view keys) {
    return parse(fmt::format(R"({{"racetrack": 1, {}, "walls": [{},
        [[0.5, 0.5], [12.5, 0.5], [12.5, 9.5], [0.5, 9.5], [0.5, 0.5]]]}})",
                             keys, island));
}

constexpr std::string_view thin_island = "[[4.5, 4.8], [8.5, 4.8]]";
constexpr std::string_view finish =
    R"("finish": {"from": [6, 0.5], "to": [6, 4.8], "heading": [1, 0]})";

int optimum(const Track& track) {
    const Referee referee(track);
    SearchContext context;
    return solve(referee, context).moves();
}

template <class Convert>
void expect_refusal(Convert convert, const Track& track, const char* reason) {
    EXPECT_THAT([&] { convert(track, "t"); }, ThrowsMessage<InputError>(HasSubstr(reason)));
}

TEST(ToGrid, KeepsAThinWallAndTurnsLinesIntoZones) {
    const auto [grid, notes] = to_grid(ring(thin_island, std::string(finish) + R"(, "laps": 2,
        "checkpoints": [{"from": [6.5, 4.8], "to": [6.5, 9.5], "heading": [-1, 0]}])"));
    EXPECT_THAT(write_grid(grid), testing::EndsWith("##############\n"
                                                    "#.....>......#\n"
                                                    "#.....>......#\n"
                                                    "#.....>......#\n"
                                                    "#.....>......#\n"
                                                    "#....####....#\n"
                                                    "#.....1......#\n"
                                                    "#.....1......#\n"
                                                    "#.....1......#\n"
                                                    "#.....1......#\n"
                                                    "##############\n"));
    EXPECT_EQ(grid.rules.laps, 2);
    ASSERT_EQ(notes.size(), 3);
    EXPECT_THAT(notes[0].message, HasSubstr("approximate"));
}

TEST(ToGrid, KeepsEachStartOnItsSideOfASlantedLine) {
    const auto [grid, notes] = to_grid(ring(thin_island, R"("starts": [[6, 4], [6, 1], [2, 2]],
        "finish": {"from": [4.8, 0.5], "to": [7.2, 4.8], "heading": [1, 0]})"));
    EXPECT_EQ(grid.finish_line->side(to_point({6, 0})), 0);
    EXPECT_THAT(grid.starts, ElementsAre(Vec{2, 2}, Vec{5, 4}, Vec{7, 1}));
    EXPECT_EQ(parse(write_grid(grid)).starts.size(), 3);
}

TEST(ToGrid, MovesNegativeCoordinatesOntoThePage) {
    const auto [grid, notes] = to_grid(parse(R"({"racetrack": 1, "starts": [[-4, -1]],
        "walls": [[[-4.5, -1.5], [0.5, -1.5], [0.5, -0.5], [-4.5, -0.5], [-4.5, -1.5]]],
        "finish": {"from": [-1, -1.5], "to": [-1, -0.5], "heading": [1, 0]}})"));
    EXPECT_THAT(write_grid(grid), testing::EndsWith("#######\n#S..>.#\n#######\n"));
    EXPECT_THAT(notes.at(1).message, HasSubstr("moved by 5,2"));
}

TEST(ToGrid, RefusesANeckWithoutANode) {
    const std::string neck =
        std::string(thin_island) + ", [[6.5, 4.8], [7, 7.2]], [[7, 7.8], [7, 9.5]]";
    expect_refusal(to_grid, ring(neck, finish), "too narrow");
}

TEST(ToGrid, RefusesCheckpointsThatDigitsCannotHold) {
    const auto with_checkpoints = [](int count) {
        std::string lines;
        for (int i = 0; i < count; ++i) {
            lines += R"(,{"from": [6, 4.8], "to": [6, 9.5], "heading": [-1, 0]})";
        }
        return ring(thin_island,
                    fmt::format(R"({}, "checkpoints": [{}])", finish, lines.substr(1)));
    };
    expect_refusal(to_grid, with_checkpoints(10), "room for 9");
    expect_refusal(to_grid, with_checkpoints(3), "share a cell");
}

TEST(ToOutline, RefusesWhatAnOutlineCannotExpress) {
    expect_refusal(to_outline, parse("S..F"), "finish zone");
    expect_refusal(to_outline, parse("S.1.>."), "checkpoint zones");
    expect_refusal(to_outline, parse("touch: interior\nS..>."), "(set touch to closed)");
    expect_refusal(to_outline, parse("S#S..>."), "0,0 is walled off");
}

RC_GTEST_PROP(ToOutline, IsTheSameGame, ()) {
    std::string text = *rc::gen::element<std::string>("", "finish: clean\n", "finish: land\n");
    for (const char c :
         std::string_view("???.>.???\n???.>.???\n???###???\n?????????\n?????????\n")) {
        text += c == '?' ? *rc::gen::element('#', '.', '.', '.', '.') : c;
    }
    const Track grid = parse(text);
    const auto [outline, notes] = to_outline(grid);
    RC_ASSERT(outline.outline() != nullptr && notes.empty());
    RC_ASSERT(optimum(outline) == optimum(grid));

    const Referee before(grid);
    const Referee after(outline);
    RC_ASSERT(std::ranges::equal(before.starts(), after.starts()));
    outline.road.nodes.for_each([&](Vec from) {
        for (int i = 0; i < 81; ++i) {
            const Vec velocity{i % 9 - 4, i / 9 - 4};
            const Verdict a = before.drive(from, velocity, Course::first_stage);
            const Verdict b = after.drive(from, velocity, Course::first_stage);
            RC_ASSERT(a.outcome == b.outcome && a.fault == b.fault && a.next == b.next &&
                      a.stays_on_road == b.stays_on_road);
        }
    });
    if (optimum(grid) > 0) RC_ASSERT(optimum(to_grid(outline).track) == optimum(grid));
}

}  // namespace
}  // namespace racetrack
