// The legend, where it needs the program's own libraries: painted pictures and Tiled maps.
#include <gmock/gmock.h>

#include "solver/engine/pictures.hpp"
#include "solver/engine/pictures/painted.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"
#include "tests/support/bitmaps.hpp"

namespace racetrack {
namespace {

/// A pixel for each letter: white, black, red, green, a red that is too dull, and dark grey.
Image painting(const std::vector<std::string>& rows) {
    return test::pixel_art(rows, {{'w', 0xffffff},
                                  {'k', 0},
                                  {'r', 0xfa0a00},
                                  {'g', 0x00ff00},
                                  {'d', 0xc81414},
                                  {'y', 0x5a5a5a}});
}

std::string painted_rows(const std::vector<std::string>& rows, double square_size) {
    const LoadOptions options{.legend = "wall=#000000,road=white,start=#FF0000,finish=#00ff00",
                              .picture = {.square_size = square_size}};
    return write_grid(read_painted(painting(rows), "map", options).draft.layout);
}

TEST(Painted, APixelTakesTheNearestColourButAStartMustBeNear) {
    EXPECT_EQ(painted_rows({"rwydg"}, 1), "S.##F\n");
}

TEST(Painted, ASquareIsWallByMajorityAndElseItsRarestRole) {
    EXPECT_EQ(painted_rows({"kkkkkkgwk", "krkwrgwwk", "wwwwwwwww"}, 2), "##SF\n");
    EXPECT_EQ(painted_rows({"rkkkgw", "wkwwww"}, 2), "S.F\n");
}

TEST(Painted, AnEnlargedMapWithoutASquareSizeIsOfferedOne) {
    const Image map = painting({"rrwwgg", "rrwwgg"});
    LoadOptions options{.legend = "wall=black,road=white,start=#ff0000,finish=#00ff00"};
    EXPECT_EQ(read_painted(map, "map", options).draft.findings.at(0).cures.at(0).value, "2");
    options.picture.square_size = 1;
    EXPECT_TRUE(read_painted(map, "map", options).draft.findings.empty());
}

TEST(Painted, ACheckpointWhoseColourIsTooFarOffIsMissed) {
    const LoadOptions options{
        .legend = "wall=black,road=white,start=#ff0000,finish=#00ff00,checkpoint=#909090"};
    EXPECT_EQ(read_painted(painting({"rwywg"}), "map", options).draft.findings.at(0).code,
              "checkpoint-missing");
}

TEST(Painted, ALegendOfOtherThingsThanColoursIsRefused) {
    for (const char* legend : {"wall=X,road=white", "wall=black,start=red"})
        EXPECT_THROW(read_painted(painting({"rwg"}), "map", {.legend = legend}), InputError)
            << legend;
}

TEST(Painted, ARefusalOffersTheMainColours) {
    Draft draft;
    draft.give_up("no-finish", "no finish");
    offer_colours(painting({"kkkkkkk", "krwwwgk", "kwwwwgk", "kkkkkkk"}), draft);
    EXPECT_THAT(draft.findings.at(0).source.value_or(SourcePlace{}).shown,
                ::testing::HasSubstr("#000000 (18), #ffffff (7)"));
    EXPECT_EQ(draft.findings.at(0).cures.at(0).value,
              "wall=#000000,road=#ffffff,start=#fa0a00,finish=#00ff00");
}

Draft tiled_draft(const std::string& layers) {
    return parse_source(R"(<?xml version="1.0"?><map width="3" height="2">)" + layers + "</map>",
                        "map", {.legend = "wall=1,road=2,start=3,finish=4"})
        .draft;
}

std::string tile_layer(const std::string& tiles, const std::string& more = "") {
    return "<layer " + more + R"(><data encoding="csv">)" + tiles + "</data></layer>";
}

TEST(Tiled, TheTopVisibleTileCountsHoweverItIsTurned) {
    const Draft draft =
        tiled_draft(tile_layer("2,2,2,\n1,2,2147483649") + "<group>" + tile_layer("3,0,4,0,0,0") +
                    "</group>" + R"(<group visible="0">)" + tile_layer("1,1,1,1,1,1") + "</group>");
    EXPECT_EQ(draft.format, "legend");
    EXPECT_EQ(write_grid(make_track(draft)), "S.F\n#.#\n");
}

TEST(Tiled, WhatIsNoCsvOfTheMapsSizeIsRefused) {
    const auto code_of = [](const std::string& layers) {
        return tiled_draft(layers).findings.at(0).code;
    };
    EXPECT_EQ(code_of(R"(<layer><data encoding="base64">AQ==</data></layer>)"), "bad-layer");
    EXPECT_EQ(code_of(tile_layer("3,2,4")), "wrong-size");
    EXPECT_EQ(code_of(tile_layer("3,2,4,1,x,1")), "bad-layer");
    EXPECT_EQ(code_of(tile_layer("3,2,4,1,1,1", R"(visible="0")")), "no-grid");
}

}  // namespace
}  // namespace racetrack
