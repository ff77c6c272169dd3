#include <gmock/gmock.h>

#include <functional>

#include "solver/io/formats/formats.hpp"
#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Sample {
    std::string format;
    std::string text;
    std::string native;  ///< The same track as a grid.
};

const std::string bend = "touch: interior\nS...\n##..\n....\nF..#\n";

std::vector<Sample> samples() {
    return {
        {"karopapier", "PXYZTVWLGN\nXSO1OO3OFX\nXSOOOX\n",
         "touch: interior\nfinish: clean\ncheckpoints: any\nstandstill: no\n"
         "##########\n#S.1..3.F#\n#S...#####\n"},
        {"zhaw", "#######\n# >a  #\n# >§  #\n# ### #\n#     #\n#######\n",
         "touch: bresenham\n#######\n#.>S..#\n#.>S..#\n#.###.#\n#.....#\n#######\n"},
        {"vectory", "20\n5 2\nS.#.*\n..#.*\n", "touch: landing\nS.#.F\n..#.F\n"},
        {"zmdp", "# A bend\ndiscount 1.0\nerrorProbability 0\n---\ns . \n@@  \n    \nf  @\n", bend},
        {"barto", "dim: 4 4\ns...\nxx..\n....\ng..x\n", bend},
        {"barto", "4\n4\nS . \nXx  \n    \nG  X\n", bend},
        {"barto", "4\n4\n@___\n##__\n____\n*__#\n", bend},
        {"barto", "4,4\nS...\n##..\n....\nF..#\n", bend},
        {"barto", "dim: 1 3\ns.g\n", "touch: interior\nS.F\n"},
        {"barto", "3\n1\nS G\n", "touch: interior\nS.F\n"},
        {"barto", "1,3\nS.F\n", "touch: interior\nS.F\n"},
        {"movingai", "type octile\nheight 2\nwidth 5\nmap\n.GS..\n@OTW.\n", "S....\n####F\n"},
    };
}

LoadOptions options_for(const Sample& sample) {
    if (sample.format != "movingai") return {};
    return {.start = Vec{0, 0}, .goal = Vec{4, 1}};
}

std::string map_lines(std::string_view text,
                      const std::function<std::string(std::string_view)>& change) {
    std::string changed;
    while (!text.empty()) changed += change(take_line(text));
    return changed;
}

std::string first_message(std::string_view text, const LoadOptions& options = {}) {
    return draft_of(text, options).findings.at(0).message;
}

TEST(Foreign, EachFormatIsRecognisedAndBringsItsRules) {
    for (const Sample& sample : samples()) {
        SCOPED_TRACE(sample.text);
        LoadOptions options = options_for(sample);
        EXPECT_EQ(draft_of(sample.text, options).format, sample.format);
        EXPECT_EQ(faults_of(sample.text, options), "");
        const Layout layout = layout_of(sample.text, options);
        EXPECT_EQ(write_grid(layout), sample.native);
        EXPECT_EQ(layout_of(sample.native), layout);
        options.format = sample.format;
        options.rules = {{"touch", "closed"}};
        EXPECT_EQ(layout_of(sample.text, options).rules.touch, Touch::closed);
    }
}

TEST(Foreign, FilesAsPeopleSaveThemAreTheSameTrack) {
    for (const Sample& sample : samples()) {
        const std::string& text = sample.text;
        const auto around = [&](const std::string& before, const std::string& after) {
            return map_lines(text,
                             [&](auto line) { return std::string(before).append(line) + after; });
        };
        std::vector<std::string> saved{
            around("", "\r\n"),
            around("", "  \n"),
            around("    ", "\n"),
            around("\t", "\n"),
            "\uFEFF" + text,
            "\n\n" + text + "\n\n",
            "```\n" + text + "```\n",
            text.substr(0, text.size() - 1),
            map_lines(text, [](auto line) { return std::string(trim_end(line)) + "\n"; })};
        for (const std::string& variant : saved) {
            SCOPED_TRACE(variant);
            EXPECT_EQ(write_grid(layout_of(variant, options_for(sample))), sample.native);
        }
        for (const std::string title : {"Loop", "Oval", "Track 2", "My first lap\n---"}) {
            const std::string titled = (title + "\n\n").append(text);
            SCOPED_TRACE(titled);
            EXPECT_EQ(write_grid(layout_of(titled, options_for(sample))),
                      "name: " + title.substr(0, title.find('\n')) + "\n" + sample.native);
        }
    }
    EXPECT_EQ(layout_of("xxxxv\nso1of\n"), layout_of("XXXXV\nSO1OF\n"));
    EXPECT_EQ(layout_of("Xooo\nSooF\n"), layout_of("XOOO\nSOOF\n"));
    EXPECT_EQ(layout_of("a 1\n-\n@@@@  \n@sf@  \n"), layout_of("a 1\n-\n@@@@\n@sf@\n"));
}

TEST(Foreign, ANativeGridIsNeverAnotherFormat) {
    for (const char* text : {"2\n1\nS.F", "4\n3 2\nS.F", "OXO\nSF", "POP\nS.F",
                             "Ring 2\n------\ns  f", "x, y, time\nS.F", "type octile\nS.F",
                             "Box\n#####\n#S> #\n#####", "name: O\n####\n# >#\n####"}) {
        SCOPED_TRACE(text);
        EXPECT_EQ(draft_of(text).format, "grid");
        EXPECT_EQ(faults_of(text), "");
    }
    // Nor is one with a slip that leaves no doubt.
    for (const char* text : {"#####\n#.>x#\n#####", "laps: 1\n#####\n# >x#\n#####",
                             "Ring\n----\n#S@F#", "S.x.F", "#####\n# > #\n#####\nMy ring"}) {
        EXPECT_EQ(draft_of(text).format, "grid") << text;
        EXPECT_TRUE(draft_of(text).has_errors()) << text;
    }
}

TEST(Foreign, AnAmbiguousFileListsTheCandidates) {
    const std::string twins = "######\n#S> x#\n#S>  #\n######";
    EXPECT_EQ(faults_of(twins), "ambiguous-format@2:5");
    EXPECT_THAT(first_message(twins), HasSubstr("could be zhaw or grid"));
    EXPECT_EQ(layout_of(twins, {.format = "zhaw"}).starts.size(), 3U);
    EXPECT_EQ(faults_of(twins, {.format = "grid"}), "unknown-character@2:5");
    EXPECT_EQ(faults_of("######\n#S> x#\n######"), "doubtful-format@2:5");
    EXPECT_THAT(first_message("S..O..F"), HasSubstr("karopapier or grid"));
}

TEST(Foreign, ASizeAboveANativeGridIsNotTakenForCheckpointsInSilence) {
    for (const char* text : {"1 3\nS.F", "3\n1\nS.F", "9\n3 1\nS.F"}) {
        EXPECT_EQ(faults_of(text), "doubtful-format@1:0") << text;
    }
    EXPECT_EQ(faults_of("2\nSF\n.."), "");
}

TEST(Foreign, AKaropapierTitleMadeOfCellsIsToldByItsLength) {
    const std::string rows = "XXXXXXX\nXSOOOFX\nXXXXXXX\n";
    const Layout plain = parse_draft(rows, "map").layout;
    for (const std::string title : {"LOOP", "SLOW\n====", "GOLF2"}) {
        const std::string text = std::string(title).append("\n").append(rows);
        const Draft draft = parse_draft(text, "map");
        EXPECT_EQ(draft.layout.name, title.substr(0, title.find('\n')));
        EXPECT_EQ(draft.layout.shape, plain.shape) << title;
        EXPECT_EQ(draft.layout.starts, plain.starts) << title;
        EXPECT_EQ(faults_of(text), "doubtful-title@1:0");
    }
    for (const std::string row : {"XXX\n", "F1\n"}) {
        EXPECT_EQ(parse_draft(row + rows, "map").layout.grid()->height(), 4) << row;
        EXPECT_EQ(faults_of(row + rows), "doubtful-title@1:0");
    }
    EXPECT_EQ(faults_of("name: LOOP\nLOOPOOL\n" + rows), "");
}

TEST(Foreign, FaultsAreNamedInTheFormatsOwnTerms) {
    EXPECT_EQ(faults_of("P....\n..FS."), "night-map@1:2");
    EXPECT_EQ(faults_of("XXXAX\nXSOFX"), "unknown-character@1:4");
    EXPECT_EQ(faults_of("XXA\nXSOFX"), "unknown-character@1:3");
    EXPECT_EQ(faults_of("9\n3 2\nS.*"), "wrong-size@2:0");
    EXPECT_EQ(faults_of("9\n3 1\nS.*\n..."), "wrong-size@4:0");
    EXPECT_EQ(faults_of("4\n1\nS\tG"), "tab-in-grid@3:2");
    EXPECT_EQ(faults_of("dim: 3\ns.g"), "bad-header@1:0");
    EXPECT_EQ(faults_of("type octile\nheight 1\nmap\n@."), "bad-header@1:0");
    EXPECT_EQ(faults_of("400000\n400000\nS G"), "too-large@2:0");
    EXPECT_EQ(faults_of("9\n99999999999 99999999999\nS.*"), "too-large@2:0");
    const auto told = [](std::string_view text) {
        return describe(draft_of(text).findings.at(0), "test");
    };
    EXPECT_THAT(told("9\n3 1\nS.#"), HasSubstr("* for the finish"));
    EXPECT_THAT(told("3\n1\n__*"), HasSubstr("@ for a start"));
    for (const std::string_view format : format_names()) {
        EXPECT_TRUE(draft_of("Words", {.format = std::string(format)}).has_errors()) << format;
    }
}

TEST(Foreign, ARaggedBartoTrackOpensWithAWarning) {
    EXPECT_EQ(faults_of("dim: 2 3\ns.g\n.."), "wrong-size@3:0");
    EXPECT_EQ(write_grid(layout_of("dim: 2 3\ns.g\n..")), "touch: interior\nS.F\n..#\n");
    EXPECT_EQ(faults_of("3\n1\nS  G"), "wrong-size@3:0");
    EXPECT_EQ(write_grid(layout_of("3\n1\nS  G")), "touch: interior\nS..F\n");
    EXPECT_TRUE(draft_of("9\n3 2\nS.*\n..").has_errors());
}

TEST(Foreign, AZmdpTrackNeedsNoWall) {
    const std::string open = "discount 1.0\nerrorProbability 0\n---\ns  f\ns  f\n";
    EXPECT_EQ(draft_of(open).format, "zmdp");
    EXPECT_EQ(write_grid(layout_of(open)), "touch: interior\nS..F\nS..F\n");
}

TEST(Foreign, AZhawTrackMayHaveANoteBelowIt) {
    const std::string track = "#######\n# >a  #\n# >b  #\n# ### #\n#     #\n#######\n";
    for (const char* note :
         {"\nCars a and b. Drive -> clockwise, v2.\n", "Two cars here\nEnjoy\n"}) {
        EXPECT_EQ(layout_of(track + note), layout_of(track)) << note;
        EXPECT_THAT(faults_of(track + note), testing::StartsWith("skipped-line@"));
    }
    EXPECT_TRUE(draft_of("#######\n# >a  #\nMy ring\n#######").has_errors());
}

TEST(Foreign, DigitsBesideTheLineAreCars) {
    const std::string track = "#######\n# >1  #\n# >2  #\n# ### #\n#     #\n#######\n";
    EXPECT_EQ(faults_of(track), "doubtful-format@2:4");
    EXPECT_EQ(layout_of(track).starts, (std::vector<Vec>{{3, 1}, {3, 2}}));
    EXPECT_EQ(layout_of(track, {.format = "grid"}).grid()->at({3, 1}), Cell::checkpoint_1);
    EXPECT_EQ(draft_of("#######\n# >1  #\n# >1  #\n# ###2#\n#     #\n#######").format, "grid");
}

TEST(Foreign, ABorderOfOIsNotTakenForRoadInSilence) {
    const std::string ring = "OOOOOOO\nOSTTTFO\nOGGTGGO\nOOOOOOO\n";
    EXPECT_EQ(faults_of(ring), "ambiguous-format");
    EXPECT_THAT(draft_of(ring).findings.at(0).cures.at(0).value, HasSubstr("wall=O,"));
    EXPECT_EQ(faults_of(ring, {.format = "karopapier"}), "");
    EXPECT_EQ(faults_of("OOOOOOO\nOSOXOFO\nOOOOOOO"), "doubtful-format");
}

TEST(Foreign, AKaropapierMapComesAsJsonToo) {
    const Layout plain = layout_of("XXXXXXXX\nXSOO1OFX\nXXXXXXXX");
    EXPECT_EQ(layout_of(R"("XXXXXXXX\nXSOO1OFX\nXXXXXXXX")"), plain);
    Layout named = plain;
    named.name = "Lane";
    EXPECT_EQ(layout_of(R"({"id": 1, "name": "Lane", "code": "XXXXXXXX\nXSOO1OFX\nXXXXXXXX"})"),
              named);
    EXPECT_EQ(faults_of("{\n\"code\": \"XXXXXX\\nXSOAFX\"}"), "unknown-character@2:9");
}

TEST(Foreign, SlippingIsMentionedOnce) {
    EXPECT_EQ(faults_of("4\n2\nSooG\nXooX"), "slip-ignored@3:2");
    EXPECT_EQ(faults_of("errorProbability 0.1\n-\n@s f@"), "slip-ignored@1:1");
}

TEST(Foreign, AMovingAiMapNeedsAStartAndAGoalOnTheRoad) {
    const std::string map = "type octile\nheight 1\nwidth 3\nmap\n..T";
    EXPECT_EQ(faults_of(map), "no-start no-finish");
    EXPECT_EQ(draft_of(map).findings.at(0).cures.at(0).option, "start");
    EXPECT_EQ(draft_of(map).findings.at(1).cures.at(0).option, "goal");
    EXPECT_EQ(faults_of(map, {.start = Vec{0, 0}, .goal = Vec{2, 0}}), "goal-off-road@5:3");
    EXPECT_EQ(faults_of(map, {.start = Vec{0, 0}, .goal = Vec{-1, 7}}), "goal-off-road");
    EXPECT_EQ(faults_of("S.F", {.goal = Vec{1, 0}, .width = 3}), "option-ignored option-ignored");
}

/// At 60° north, 0.002° east is 111.6 m and 0.001° north is 111.4 m.
const std::string square = R"({"type": "LineString", "coordinates":
    [[10.001, 60, 5], [10.002, 60], [10.002, 60.001], [10, 60.001], [10, 60], [10.001, 60]]})";

TEST(GeoJson, DegreesBecomeMetresWithNorthUp) {
    const std::string file = R"({"type": "FeatureCollection", "features": [
        {"geometry": {"type": "Point", "coordinates": [10, 60]}, "properties": null},
        {"properties": {"Name": "Square"}, "geometry": )" +
                             square + "}]}";
    EXPECT_EQ(draft_of(file).format, "geojson");
    EXPECT_EQ(faults_of(file), "");
    const Layout layout = layout_of(file, {.cell_size = 1, .width = 20});
    EXPECT_EQ(layout.name, "Square");
    EXPECT_NEAR(layout.bounds().width() - 1, 111.6 + 20, 1.5);
    EXPECT_NEAR(layout.bounds().height() - 1, 111.4 + 20, 1.5);
    const Line line = layout.finish_line.value_or(Line{});
    EXPECT_GT(line.heading().x, 0);
    EXPECT_GT(line.from.y, 100 * units_per_square);
    EXPECT_NEAR(std::abs(line.from.y - line.to.y), 20 * units_per_square, 20);
    EXPECT_EQ(layout_of(square), layout_of(square, {.cell_size = 2, .width = 12}));
}

TEST(GeoJson, WhatIsNotOneClosedLineIsRefused) {
    const auto code_of = [](const std::string& text) { return draft_of(text).findings.at(0).code; };
    const auto line = [](const std::string& positions) {
        return R"({"type": "LineString", "coordinates": [)" + positions + "]}";
    };
    EXPECT_EQ(code_of(line("[0, 0], [0.01, 0], [0.01, 0.01]")), "open-circuit");
    EXPECT_EQ(code_of(line("[500000, 4000000]")), "bad-value");
    EXPECT_EQ(code_of(line(R"([0, "1"])")), "bad-value");
    EXPECT_EQ(code_of(line("")), "bad-circuit");
    EXPECT_EQ(code_of("// My circuit\n" + square), "bad-json");
    EXPECT_EQ(code_of(R"({"features": []})"), "no-circuit");
    EXPECT_EQ(code_of(R"({"geometries": [)" + square + "," + square + "]}"), "several-circuits");
}

}  // namespace
}  // namespace racetrack
