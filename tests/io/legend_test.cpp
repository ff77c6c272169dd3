#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <bit>

#include "solver/io/formats/formats.hpp"
#include "solver/io/legend/legend.hpp"
#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

using testing::HasSubstr;

const std::string bend_rows = "#####\n#S..#\n###.#\n#F..#\n#####\n";
const std::string by_numbers = "wall=1,road=0,start=2,finish=3";

/// `rows` with other symbols for # . S and F.
std::string respelled(std::string_view rows, const std::array<std::string, 4>& symbols,
                      const std::string& between = "", const std::string& before = "",
                      const std::string& after = "") {
    std::string text;
    while (!rows.empty()) {
        std::string gap;
        text += before;
        for (const char cell : take_line(rows))
            text += std::exchange(gap, between) + symbols.at(std::string_view("#.SF").find(cell));
        text += after + "\n";
    }
    return text;
}

std::string npy_of(const std::string& type, const std::string& shape, const std::string& values,
                   const std::string& by_columns = "False") {
    const std::string fields = fmt::format(
        "{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, by_columns, shape);
    return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(fields.size()) + '\0' + fields +
           values;
}

std::string rows_by(std::string_view text, const std::string& legend) {
    return write_grid(layout_of(text, {.legend = legend}));
}

TEST(Legend, ReadsEveryLayout) {
    const std::array<std::string, 4> digits{"1", "0", "2", "3"};
    const std::string arrays = respelled(bend_rows, digits, ", ", "[", "],");
    const std::string closed = arrays.substr(0, arrays.size() - 2);
    for (
        const std::string& text : std::vector<std::string>{
            respelled(bend_rows, digits), respelled(bend_rows, digits, "", "    ", "  "),
            respelled(bend_rows, digits, " "), respelled(bend_rows, digits, "   ", " "),
            respelled(bend_rows, digits, ",", "", ","), respelled(bend_rows, digits, "\t"),
            respelled(bend_rows, digits, "\",\"", "\"", "\""),
            respelled(bend_rows, {"1,0", "0,0", "2,0", "3,0"}, ";"),
            respelled(bend_rows, {"1.000e+00", "-0.0", "2.", "3.0"}, " "),
            "track = [\n" + arrays + "]", "[" + closed + "]",
            R"({"size": [5, 5], "map": {"cells": [)" + closed + "]}}",
            R"({"rows": ["11111", "12001", "11101", "13001", "11111"]})",
            R"({"layers": [{"width": 5, "data": [1,1,1,1,1,1,2,0,0,1,1,1,1,0,1,1,3,0,0,1,1,1,1,1,1]}]})",
            "5 5\n" + respelled(bend_rows, digits, " "), "5\n5\n" + respelled(bend_rows, digits),
            "# My bend\nWIDTH 5\n=====\n" + respelled(bend_rows, digits)}) {
        SCOPED_TRACE(text);
        EXPECT_EQ(rows_by(text, by_numbers), bend_rows);
        EXPECT_EQ(draft_of(text, {.legend = by_numbers}).format, "legend");
    }
    EXPECT_EQ(rows_by(respelled(bend_rows, {"rock", "", "go", "stop"}, ","),
                      "wall=rock,road=space,start=go,finish=stop"),
              bend_rows);
    EXPECT_EQ(rows_by(respelled(bend_rows, {"█", ",", "+", "="}),
                      "wall=█,road=comma,start=plus,finish=equals"),
              bend_rows);
}

TEST(Legend, ReadsNumpyArrays) {
    const std::string lane = "S.F\n#..\n";
    EXPECT_EQ(rows_by(npy_of("|u1", "2, 3", {2, 0, 3, 1, 0, 0}), by_numbers), lane);
    EXPECT_EQ(rows_by(npy_of("|i1", "2L, 3L", {2, 1, 0, 0, 3, 0}, "True"), by_numbers), lane);
    EXPECT_EQ(rows_by(npy_of(">i2", "1, 3", {0, 2, -1, -1, 1, 0}), "road=-1,start=2,finish=256"),
              "S.F\n");
    EXPECT_EQ(rows_by(npy_of("<U1", "1, 2", {'a', 0, 0, 0, 'b', 0, 0, 0}), "start=a,finish=b"),
              "SF\n");
    const auto floats = std::bit_cast<std::array<char, 12>>(std::array{0.8F, 1.0F, 0.4F});
    const std::string roles = "road=1,start=0.8,finish=0.4";
    EXPECT_EQ(rows_by(npy_of("<f4", "1, 3", {floats.begin(), floats.end()}), roles), "S.F\n");
    EXPECT_EQ(rows_by(npy_of("<f2", "1, 3", {0x66, 0x3A, 0, 0x3C, 0x66, 0x36}), roles), "S.F\n");
    for (const std::string& bad :
         {npy_of("|u1", "2, 3", "12345"), npy_of("|u1", "6,", "123456"), npy_of("|O", "1, 1", "x"),
          npy_of("|u1", "1, 2, 3", "123456"), npy_of("<f8", "99999999999, 99999999999", "1"),
          std::string("\x93NUMPY\1")}) {
        EXPECT_EQ(faults_of(bad, {.legend = by_numbers}), "bad-array") << bad;
    }
}

TEST(Legend, ASpaceWithARoleCountsEverywhere) {
    EXPECT_EQ(rows_by(" aX \n    \n b\n", "wall=X,road=space,start=a,finish=b"),
              ".S#.\n....\n.F##\n");
}

TEST(Legend, OrdersCheckpointsAndMakesALine) {
    EXPECT_EQ(rows_by("a-y-x-b", "road=-,start=a,finish=b,checkpoint=y+x"), "S.1.2.F\n");
    const Layout ring = layout_of("XXXXX\nX-|-X\nX-X-X\nX---X\nXXXXX",
                                  {.legend = "wall=X,road=-,finish=|,heading=left"});
    EXPECT_EQ(ring, layout_of("#####\n#.<.#\n#.#.#\n#...#\n#####"));
}

TEST(Legend, ASymbolWithoutARoleIsShownEvenInTheFirstRow) {
    const LoadOptions options{.legend = "wall=X,road=-,start=a,finish=b"};
    EXPECT_EQ(faults_of("XXXXX\nXa?bX\nXXXXX", options), "unknown-character@2:3");
    EXPECT_EQ(faults_of("XX?XX\nXa-bX\nXXXXX", options), "unknown-character@1:3");
    EXPECT_EQ(faults_of("?????\nXa-bX\nXXXXX", options), "unknown-character@1:1");
    EXPECT_EQ(faults_of("XXXXX\nXa-bX\nXXX?", options), "unknown-character@3:4");
    EXPECT_EQ(faults_of("My lane\nXa-bX\nXXXXX\n\nby me", options),
              "skipped-line@1:0 skipped-line@5:0");
}

TEST(Legend, AFaultyLegendSaysWhy) {
    for (const auto& [legend, reason] : std::vector<std::pair<std::string, std::string>>{
             {"wall=X,road=,", "a symbol is missing"},
             {"walls=X", "is no role"},
             {"wall", "is not like"},
             {"wall=1,road=1.0", "both wall and road"},
             {"heading=north", "right, left"},
             {"checkpoint=a+b+c+d+e+f+g+h+i+j", "up to 9"}}) {
        EXPECT_EQ(faults_of("S.F", {.legend = legend}), "bad-legend");
        EXPECT_THAT(draft_of("S.F", {.legend = legend}).findings.at(0).message, HasSubstr(reason));
    }
    EXPECT_EQ(Legend(" Finish = 3.0 ,wall=\x1B+plus,heading=UP").spelled(),
              "wall=U001B+plus,finish=3,heading=up");
}

TEST(Legend, APlainGridNeedsNone) {
    for (const std::string& text :
         {respelled(bend_rows, {"X", "-", "P", "F"}, " "),
          respelled(bend_rows, {"0", "1", "s", "e"}), respelled(bend_rows, {"#", ".", "S", "G"}),
          respelled(bend_rows, {"X", ".", "S", "F"}), respelled(bend_rows, {"X", ".", "P", "F"}),
          respelled(bend_rows, {"#", ".", "P", "F"}),
          respelled(bend_rows, {"#", ".", "S", "F"}, " "),
          respelled(bend_rows, {"#", ".", "S", "F"}, "\t"),
          respelled(bend_rows, {"%", " ", "S", "g"}), respelled(bend_rows, {"X", "O", "S", "G"}),
          respelled(bend_rows, {"X", "O", "P", "F"}), respelled(bend_rows, {"1", ".", "S", "F"}),
          respelled(bend_rows, {"1", " ", "S", "F"}),
          respelled(bend_rows, {"W", "R", "S", "G"}, ",")}) {
        SCOPED_TRACE(text);
        EXPECT_EQ(faults_of(text), "legend-guessed");
        EXPECT_EQ(draft_of(text).findings.at(0).severity, Severity::note);
        EXPECT_EQ(write_grid(layout_of(text)), bend_rows);
    }
    const Draft open = draft_of("aaaaa\naSbGa\nbbbbb");
    EXPECT_EQ(open.findings.at(0).severity, Severity::warning);
}

TEST(Legend, AnyOtherGridIsRefusedOnceWithALegendThatFits) {
    for (const std::string& text :
         {respelled(bend_rows, {"1", "0", "2", "3"}, ","),
          respelled(bend_rows, {"1", "0", "2", "3"}), respelled(bend_rows, {"#", ".", "a", "b"}),
          respelled(bend_rows, {"'", "\x1B", "+", "$"}), respelled(bend_rows, {"X", "-", "S", "P"}),
          npy_of("|u1", "2, 3", {2, 0, 3, 1, 1, 1})}) {
        SCOPED_TRACE(text);
        const Draft draft = draft_of(text);
        ASSERT_EQ(faults_of(text), "needs-legend");
        EXPECT_EQ(draft.symbols.size(), 4U);
        EXPECT_EQ(faults_of(text, {.legend = draft.findings[0].cures.at(0).value}), "");
    }
}

TEST(Legend, NativeCharactersWithOtherMeaningsAreNotMisread) {
    EXPECT_EQ(faults_of("2#####\n#S  #\n#  F#\n#####"), "stray-digit@1:1");
    const std::string digits = "111111\n1S2221\n111121\n122221\n1F1111\n111111";
    EXPECT_EQ(faults_of(digits), "legend-guessed");
    EXPECT_EQ(layout_of(digits).grid()->at({0, 0}), Cell::wall);
    EXPECT_EQ(layout_of("#####\n#...#\n#.#V#\n#...#\n#####"),
              layout_of("#####\n#...#\n#.#v#\n#...#\n#####"));
}

TEST(Legend, ObstaclesInAnOpenFieldLeaveADoubt) {
    const Draft field = draft_of("0000000\n0S010F0\n0000000");
    EXPECT_EQ(field.findings.at(0).severity, Severity::warning);
    EXPECT_THAT(field.findings.at(0).message, HasSubstr("no road touches the start"));
}

TEST(Legend, ALineThatMayOrMayNotBeARowIsAWarning) {
    const std::string table = respelled(bend_rows, {"1", "0", "2", "3"}, " ");
    EXPECT_EQ(faults_of("1 1\n" + table, {.legend = by_numbers}), "wrong-size@1:0");
    EXPECT_EQ(faults_of(table + "1 0 0 1\n" + table, {.legend = by_numbers}), "wrong-size@6:0");
    const Draft remarked = draft_of("1 2 0 0 1 <- start here\n" + table, {.legend = by_numbers});
    EXPECT_EQ(remarked.findings.at(0).code, "skipped-line");
    EXPECT_EQ(remarked.findings.at(0).severity, Severity::warning);
}

TEST(Legend, ARowOfEmptyCellsCountsBetweenTabsAsBetweenCommas) {
    const std::string rows = ".....\nS.#.F\n.....\n";
    for (const char* between : {",", "\t"}) {
        const std::string table = respelled(rows, {"x", "", "a", "b"}, between);
        EXPECT_EQ(rows_by(table, "wall=x,road=space,start=a,finish=b"), rows) << between;
    }
}

TEST(Legend, ACheckpointThatNoCellHasIsAWarning) {
    EXPECT_EQ(faults_of("a-y-b", {.legend = "road=-,start=a,finish=b,checkpoint=y+Y"}),
              "checkpoint-missing");
}

TEST(Legend, AFileOfSeveralGridsSaysWhichIsRead) {
    EXPECT_EQ(faults_of("{\"a\": [\"S..F\"],\n\"b\": [\"S...F\"]}"), "several-grids@2:6");
}

TEST(Legend, TwoGridsInOneTextAreAWarning) {
    EXPECT_EQ(faults_of(bend_rows + "\n" + bend_rows), "several-grids@7:1");
    const std::string table = respelled(bend_rows, {"1", "0", "2", "3"}, ",");
    EXPECT_EQ(faults_of(table + "\n" + table, {.legend = by_numbers}), "several-grids@7:1");
    EXPECT_EQ(faults_of("XXXX\nSOOF\n \nXXXX\nSOOF"), "several-grids@4:1");
    EXPECT_EQ(faults_of("S.F\n\nS.F\n\n\nS.F\n\nS.F"), "several-grids@6:1");
    EXPECT_EQ(faults_of("S.F\n\nS.F\n\nS.F"), "");
    EXPECT_EQ(faults_of("#####\n#S..#\n\n#F..#\n#####"), "");
}

TEST(Legend, ARoadOfWallCharactersIsAWarning) {
    const std::string swapped = respelled(bend_rows, {".", "#", "S", "F"});
    ASSERT_EQ(faults_of(swapped), "doubtful-format");
    EXPECT_EQ(rows_by(swapped, draft_of(swapped).findings[0].cures.at(0).value), bend_rows);
    EXPECT_EQ(faults_of(swapped, {.format = "grid"}), "");
    for (const char* field :
         {"...\nS#F\n...", "......\nS#..#F\n......", "S###F\n.....", "S...F\nS###F\n....."}) {
        EXPECT_EQ(faults_of(field), "") << field;
    }
}

TEST(Legend, ADescriptionInJsonIsNoGrid) {
    const std::string about = R"({"about": "A short lane\nthat we drew on the train", )";
    for (const std::string grid : {R"("a": [[2, 0, 3], [1, 1, 1]]})", R"("a": "203\n111"})"}) {
        EXPECT_EQ(rows_by(about + grid, by_numbers), "S.F\n###\n");
        EXPECT_EQ(faults_of(about + grid, {.legend = by_numbers}), "");
    }
}

TEST(Legend, ACommentAboveJsonIsNamedAsSuch) {
    const std::string text = "// A lane\n{\"cells\": [[2, 0, 3], [1, 1, 1]]}";
    EXPECT_EQ(faults_of(text), "bad-json@1:1");
    EXPECT_EQ(faults_of(text, {.legend = by_numbers}), "bad-json@1:1");
}

RC_GTEST_PROP(Legend, AnyGridInAnySymbolsIsTheNativeOne, ()) {
    const int width = pick_between(3, 12);
    std::string rows;
    for (int y = pick_between(2, 9); y-- > 0; rows += '\n') {
        for (int x = 0; x < width; ++x) rows += "##..SF"[pick_between(0, 5)];
    }
    rows.replace(0, 2, "SF");
    std::vector<std::string> pool{"0", "1", "7", "X", "o", "S", "F",
                                  "#", ".", "*", "-", "é", "@", ">"};
    std::array<std::string, 4> symbols;
    for (std::string& symbol : symbols) {
        const auto taken = pool.begin() + pick_between(0, static_cast<int>(pool.size()) - 1);
        symbol = *taken;
        pool.erase(taken);
    }
    const std::string between = *rc::gen::element<std::string>("", " ", ",", "; ", "\t");
    const std::string legend = fmt::format("wall={},road={},start={},finish={}", symbols[0],
                                           symbols[1], symbols[2], symbols[3]);
    RC_ASSERT(rows_by(respelled(rows, symbols, between), legend) == rows);
}

}  // namespace
}  // namespace racetrack
