// Other ways to write the same game or option.
#include <gmock/gmock.h>

#include "solver/io/games/game_file.hpp"
#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

Game typed_from(const std::string& text) {
    return std::get<TypedGame>(parse_game(text, "game")).game;
}

TEST(Spelling, AGameMayHaveATitle) {
    const std::string list = "15,1\n16,1\n";
    for (const std::string title :
         {"My best lap", "Starting over\n=====", "Ann vs Bob, March 3, 2024\nGame 2", "Партия 1",
          "1st race (2024-05-01 14:30)", "\"Oval\",,", "Oval\nx,y"}) {
        EXPECT_EQ(typed_from(fmt::format("{}\n{}", title, list)), typed_from(list)) << title;
    }
}

TEST(Spelling, AMistypedLineIsNoTitle) {
    for (const std::string first : {"strat 15,1", "from (15, 1)", "car:15,1", "l5,1", "start: 15",
                                    "15,1 start", "accelerations", "ax,ay", "NaN,1", "nan nan",
                                    "15,oops", "row,col", "x,y,speed,turn", "15,1\nthen"}) {
        EXPECT_THROW(typed_from(first + "\n16,1\n"), InputError) << first;
    }
}

TEST(Spelling, WholeNumbersMayHaveDecimals) {
    for (const char* list : {"15.0,1.0\n16.0,-1.00", "0 15.0,1.0\n1 16,-1.0",
                             "0. (15.0, 1.0)\n1. (16.0, -1.0)", "1.50e+01 1.00e+00\n1.6e+01 -1"}) {
        EXPECT_EQ(typed_from(list), typed_from("15,1\n16,-1")) << list;
    }
    for (const char* list : {"15.5,1", "15.0", "15.0.1,1", "1e+999,1"})
        EXPECT_THROW(typed_from(list), InputError) << list;
}

TEST(Spelling, TrueAndFalseAreYesAndNo) {
    EXPECT_FALSE(layout_of("standstill: False\nS.F").rules.standstill);
    EXPECT_TRUE(
        layout_of("standstill: no\nS.F", {.rules = {{"standstill", "true"}}}).rules.standstill);
    EXPECT_EQ(faults_of("touch: true\nS.F"), "bad-value@1:8");
    EXPECT_EQ(types::on_off().parse("Yes"), true);
    EXPECT_EQ(types::on_off().parse("no"), false);
}

}  // namespace
}  // namespace racetrack
