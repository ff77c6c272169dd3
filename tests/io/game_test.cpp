#include "solver/io/games/game_file.hpp"

#include <gmock/gmock.h>

#include "solver/io/file_io.hpp"
#include "solver/io/load.hpp"

namespace racetrack {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TypedGame typed(std::string_view bytes, std::optional<Vec> start = {}) {
    return std::get<TypedGame>(parse_game(bytes, "game", start));
}

std::string refusal(std::string_view bytes, std::optional<Vec> start = {}) {
    try {
        parse_game(bytes, "game", start);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::string frozen() {
    return read_file(RACETRACK_SOURCE_DIR "/tests/cases/games/version-1.game");
}

std::string frozen_with(std::string_view before, std::string_view after) {
    std::string text = frozen();
    return text.replace(text.find(before), before.size(), after);
}

TEST(SavedGame, VersionOneIsReadAndWrittenAsEver) {
    const SavedGame expected{
        .track_name = "Ring",
        .fingerprint = "bca96a85e359f28d",
        .rules = {.laps = 2, .max_speed = 3},
        .starts = {{4, 1}, {4, 2}},
        .game = {{{{4, 1}, {5, 1}, {6, 1}}, {{4, 2}, {5, 2}}}},
        .seating = Seating{{"human", "perfect"}, std::numeric_limits<std::uint64_t>::max()}};
    EXPECT_EQ(std::get<SavedGame>(parse_game(frozen(), "game")), expected);
    EXPECT_EQ(write_saved_game(expected), frozen());
}

TEST(SavedGame, KeysOfLaterReleasesAreIgnored) {
    EXPECT_EQ(std::get<SavedGame>(parse_game(frozen_with("{", R"({"date": [1],)"), "game")),
              std::get<SavedGame>(parse_game(frozen(), "game")));
}

TEST(SavedGame, FaultsAreNamed) {
    EXPECT_THAT(refusal(R"({"racetrack-game": 3})"), HasSubstr("newer release"));
    EXPECT_THAT(refusal(R"({"racetrack": 1})"), HasSubstr("a track, not a game"));
    EXPECT_THAT(refusal(frozen().substr(0, frozen().size() - 3)), HasSubstr("cut off"));
    EXPECT_THAT(refusal(frozen_with("[6, 1]", "[6.5, 1]")),
                AllOf(HasSubstr("game:15:22"), HasSubstr("whole numbers")));
    EXPECT_THAT(refusal(frozen_with("[6, 1]", "[1e99, 1]")), HasSubstr("whole numbers"));
    EXPECT_THAT(refusal(frozen_with("touch", "ice")), HasSubstr(R"(a rule "ice")"));
    EXPECT_THAT(refusal(frozen_with("touch", "laps")), HasSubstr("twice"));
    EXPECT_THAT(refusal(frozen_with("cars", "carts")), HasSubstr(R"("cars" is missing)"));
    EXPECT_THAT(refusal(frozen_with(R"("human", )", "")), HasSubstr("one player for each"));
}

Game on_two_lanes(std::string_view text) {
    const Track track = make_track(parse_draft("S....F\nS....F", "track"));
    std::vector<Finding> findings;
    return settle(Referee(track), typed(text), "game", findings);
}

TEST(TypedGame, MayNameItsCars) {
    for (const std::string heading : {"Ann Jo", "move,Ann,Jo", "cars: Ann vs Jo", "Ann\tJo"})
        EXPECT_EQ(on_two_lanes(heading + "\n0,0 0,1").liveries,
                  (std::vector<Livery>{{"Ann"}, {"Jo"}}))
            << heading;
}

TEST(TypedGame, IsReadAsPeopleTypeIt) {
    const Game one{{{{4, 1}, {5, 1}, {7, -2}}}};
    for (const std::string_view text :
         {"4,1\n5,1\n7,-2", "\xEF\xBB\xBF 4, 1\r\n\r\n5 ,1\r\n7,-2\r\n", "(4,1)\n(5|1),\n[7; −2].",
          "x,y\n4 1\n5\t1\n7;-2", "# mine\nStart: 4,1\n1. 5,1 // good\n2) 7,-2",
          "\"4\",\"1\"\n,\n---\n5,1,\n7,-2", "0  4,1\n1\t(5, 1)\n2: 7,-2"}) {
        EXPECT_EQ(typed(text).game, one) << text;
    }
    const Game two{{{{0, 0}, {1, 0}}, {{0, 1}, {1, 1}, {2, 1}}}};
    for (const std::string_view text :
         {"0,0 0,1\n1,0 1,1\n- 2,1", "(0, 0); (0, 1)\n1. (1, 0), (1, 1)\n2. -- (2, 1)",
          "Sunday race\n0,0,0,1\n1 0 1 1\n–\t2,1"}) {
        EXPECT_EQ(on_two_lanes(text), two) << text;
    }
}

TEST(TypedGame, StepsAreToldFromNodes) {
    const Game game{{{{4, 1}, {5, 1}, {7, 2}}}};
    EXPECT_EQ(typed("1,0\n2,1", Vec{4, 1}).game, game);
    EXPECT_EQ(typed("4,1\n5,1\n7,2", Vec{4, 1}).game, game);
    EXPECT_FALSE(typed("4,1\n5,1", Vec{4, 1}).as_steps);

    const Game as_nodes{{{{1, 1}, {2, 1}}}};
    const Game as_steps{{{{1, 1}, {2, 2}, {4, 3}}}};
    EXPECT_EQ(typed("1,1\n2,1", Vec{1, 1}).as_steps, as_steps);
    EXPECT_EQ(typed("nodes\n1,1\n2,1", Vec{1, 1}).game, as_nodes);
    EXPECT_EQ(typed("dx,dy\n1,1\n2,1", Vec{1, 1}).game, as_steps);
    EXPECT_EQ(typed("+1,+1\n+2,+1", Vec{1, 1}).game, as_steps);
    EXPECT_THAT(refusal("+1,0"), HasSubstr("(set start)"));
    EXPECT_THAT(refusal("4,1 4,2", Vec{4, 1}), HasSubstr("(leave out start)"));
}

TEST(TypedGame, FaultsHaveTheirPlace) {
    EXPECT_THAT(refusal("4,1\n5,x"), HasSubstr("game:2:3"));
    EXPECT_THAT(refusal("4,1\n5.5,1"), HasSubstr("whole numbers"));
    EXPECT_THAT(refusal("4,1\n99999999999,1"), HasSubstr("game:2:1"));
    EXPECT_THAT(refusal("4,1\n5,1 5,2"), HasSubstr("game:2:1"));
    EXPECT_THAT(refusal("0,4,1"), HasSubstr("second number"));
    EXPECT_THAT(refusal("1,1 2,1 3,1 4,1 5,1 6,1 7,1 8,1 9,1"), HasSubstr("eight cars at most"));
    EXPECT_THAT([] { on_two_lanes("0,0 0,1\n1,0\n2,0 1,1"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("missing on line 2")));
    EXPECT_THAT([] { on_two_lanes("0,0 0,1\n- 1,1\n1,0 2,1"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("after its dash")));
    EXPECT_THAT(refusal("4,1\n#N/A,1"), HasSubstr("spreadsheet"));
    EXPECT_THAT(refusal("# nothing"), HasSubstr("no node"));
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
}

}  // namespace
}  // namespace racetrack
