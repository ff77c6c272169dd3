// The native formats, from text to layout and back.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <filesystem>
#include <set>

#include "solver/io/formats/formats.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/io/legend/symbol_grid.hpp"
#include "solver/io/text.hpp"
#include "solver/track/limits.hpp"
#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view box = R"({"racetrack": 1,
"walls": [[[0.5, 0.5], [9.5, 0.5], [9.5, 3.5], [0.5, 3.5], [0.5, 0.5]]],
"finish": {"from": [6, 0.5], "to": [6, 3.5], "heading": [1, 0]},
"starts": [[1, 1]]
})";

std::string box_with(std::string_view old_text, std::string_view new_text) {
    return std::string(box).replace(box.find(old_text), old_text.size(), new_text);
}

std::string box_adding(std::string_view members) {
    return box_with("\n}", fmt::format(",\n{}}}", members));
}

TEST(GridFile, ReadsCellsLineAndOptions) {
    const Layout layout = layout_of("name: A: b\nlaps: 2\n #.<\n3 .<.\n##\n");
    EXPECT_EQ(layout.name, "A: b");
    EXPECT_EQ(layout.rules.laps, 2);
    EXPECT_EQ(layout.finish_line, Line::facing({3000, -500}, {3000, 1500}, {-1, 0}));
    EXPECT_THAT(layout.starts, ElementsAre(Vec{3, 0}, Vec{3, 1}));
    EXPECT_EQ(write_grid(layout), "name: A: b\nlaps: 2\n##.<#\n3..<.\n#####\n");
}

TEST(GridFile, ReadsWhatPeopleType) {
    const Layout clean = layout_of("name: Home run\nmax-speed: 3\n#####\n#S.F#\n#####\n");
    for (const char* typed : {
             "Home run\nmax-speed: 3\n#####\n#S.F#\n#####",
             "# Home run\n========\n\nMax Speed : 3\n\n#####\n\n#s.f#\n\n#####\n\n",
             "  NAME:Home run \r\n  max_speed = 3\r\n  #####  \r\n  #S F#\t\r\n  #####\r\n",
             "max-speed 3\nHome run\n\t#####\n\t#S.F#\n\t#####\n",
         }) {
        EXPECT_EQ(faults_of(typed), "") << typed;
        EXPECT_TRUE(layout_of(typed) == clean) << typed;
    }
}

TEST(GridFile, NeverTakesAFaultyRowForATitle) {
    EXPECT_EQ(faults_of("S.xy.F\nS....F"), "unknown-character@1:3 unknown-character@1:4");
    EXPECT_EQ(faults_of("QQ\nSF"), "unknown-character@1:1 unknown-character@1:2");
    EXPECT_EQ(faults_of("S.:.F\nS...F"), "unknown-character@1:3");
    EXPECT_EQ(faults_of("SooF\nS..F"), "unknown-character@1:2 unknown-character@1:3");
}

TEST(GridFile, NeverTakesAMistypedOptionForATitleSilently) {
    EXPECT_EQ(faults_of("laps 0\nS.1.F"), "bad-value@1:6");
    EXPECT_EQ(faults_of("touch interor\nS.F"), "doubtful-title@1:0");
    EXPECT_EQ(layout_of("Finish line\nS.F").name, "Finish line");
}

TEST(GridFile, StopsReadingWhatIsAllText) {
    std::string text;
    for (int line = 0; line < limits::header_lines; ++line) text += "some words\n";
    EXPECT_FALSE(draft_of(text + "S.F").has_errors());
    EXPECT_THAT(faults_of(text + text + "S.F"), testing::EndsWith("too-large@1001:0"));
    EXPECT_FALSE(draft_of("S.F\n" + text).readable);
}

TEST(GridFile, NamesThePlaceOfEachFault) {
    EXPECT_EQ(faults_of("lap: 2\ntouch: soft\ntouch: closed\n  §.,F"),
              "unknown-key@1:1 bad-value@2:8 duplicate-key@3:1 unknown-character@4:3 "
              "unknown-character@4:5 no-start");
    EXPECT_EQ(faults_of("S...F\nS\t.F"), "tab-in-grid@2:2");
    EXPECT_EQ(faults_of("\tS.F\n    S.F"), "tab-in-grid@1:1");
    EXPECT_EQ(faults_of("S.F\nlaps: 2\nThe end"), "misplaced-text@2:1 misplaced-text@3:1");
    EXPECT_EQ(faults_of("Title\nMore words\nS.F"), "skipped-line@2:0");
    EXPECT_EQ(faults_of("name: Nothing"), "no-grid");
    EXPECT_EQ(faults_of(".>\n.<"), "crooked-line@2:2");
    EXPECT_EQ(faults_of(".>>."), "crooked-line@1:3");
    EXPECT_EQ(faults_of(".>.\n###\n.>."), "crooked-line@3:2");
}

TEST(GridFile, CapsAFloodOfOneFault) {
    const Draft draft = draft_of("S.F\n#" + std::string(9999, '?'), {.format = "grid"});
    ASSERT_EQ(draft.findings.size(), findings_per_code + 1);
    EXPECT_EQ(draft.findings.back().severity, Severity::note);
}

TEST(GridFile, KeepsToTheLimits) {
    const std::string longest = "SF" + std::string(limits::coordinate - 2, '.');
    EXPECT_EQ(faults_of(longest), "");
    EXPECT_EQ(faults_of(longest + "."), "too-large@1:0");
    std::string ragged = longest;
    for (int row = 0; row < 600; ++row) ragged += "\n#";
    EXPECT_EQ(faults_of(ragged), "too-large@513:0");
}

TEST(GridFile, RefusesToWriteWhatItCannotExpress) {
    const auto refuses = [](const Layout& layout, const char* reason) {
        EXPECT_THAT([&] { write_grid(layout); }, ThrowsMessage<InputError>(HasSubstr(reason)));
    };
    refuses(layout_of(box), "pen strokes");
    refuses(layout_of("S1F", {.start = Vec{1, 0}}), "start at 1,0");
    refuses(layout_of(".>.\n.>.", {.start = Vec{1, 1}}), "start at 1,1");
    Layout slanted = layout_of(".>.\n.>.");
    slanted.finish_line->to.x += 100;
    refuses(slanted, "finish line");
}

TEST(OutlineFile, RoundsCoordinatesButNotTheHeading) {
    const Layout layout = layout_of(
        box_with(R"([6, 3.5], "heading": [1, 0])", R"([6.0004, 3.5006], "heading": [-1e-7, 0])"));
    EXPECT_EQ(layout.finish_line, Line::facing({6000, 500}, {6000, 3501}, {-1, 0}));
}

TEST(OutlineFile, TakesOptionsInTheirNaturalTypes) {
    const Layout layout = layout_of(box_adding(
        R"("name": "a\u001b\nb", "checkpoints": null,
           "rules": {"standstill": false, "steering": 5.0, "max_speed": "4", "finish": "Land"})"));
    EXPECT_EQ(to_string(layout.rules), "finish: land, standstill: no, steering: 5, max-speed: 4");
    EXPECT_EQ(layout.name, "a\uFFFD b");
}

TEST(OutlineFile, NamesThePlaceOfEachFault) {
    for (const auto& [text, faults] : std::vector<std::pair<std::string, std::string>>{
             {box_adding(R"("lap": 2, "touch": 1)"), "unknown-key@5:1 unknown-key@5:11"},
             {box_adding(R"("starts": [], "name": 7)"), "duplicate-key@5:1 bad-value@5:23"},
             {box_adding(R"("laps": 1, "rules": {"laps": 1})"), "duplicate-key@5:22"},
             {box_adding(R"("laps": 1.5)"), "bad-value@5:9"},
             {box_adding(R"("checkpoints": [{"from": [1, 1], "to": [2, 2]}])"), "missing-key@5:17"},
             {box_adding(""), "bad-json@5:1"},
             {box_adding(R"("laps": 1e999)"), "bad-json@5:9"},
             {box_adding(R"("laps": 1 "name": "")"), "bad-json@5:11"},
             {box_with("\n}", "\n"), "bad-json@4:19"},
             {"// mine\n" + std::string(box), "bad-json@1:1"},
             {box_with("1,", R"(2, "bridges": [],)"), "newer-version@1:15"},
             {box_with("[9.5, 0.5]", R"([9.5, "0.5"])"), "bad-value@2:24"},
             {box_with("[9.5, 0.5]", "[9e9, 0.5]"), "too-large@2:24"},
             {box_with("[9.5, 3.5]", "[400000, 400000]"), "too-large"},
             {box_with("[1, 0]", "[0, 7]"), "bad-line@3:57"},
             {box_with("[6, 3.5]", "[6, 0.5]"), "bad-line@3:11"},
             {box_with("[1, 1]", "[1.5, 1]"), "bad-value@4:12"},
             {R"({"type": "Feature"})", "missing-key@1:1"},
             {R"({"a":)" + std::string(99'999, '['), "too-large@1:37"},
         }) {
        EXPECT_EQ(faults_of(text), faults) << text.substr(0, 300);
    }
}

TEST(OutlineFile, GivesThePathOfAFaultyValue) {
    EXPECT_THAT([] { layout_of(box_with("[9.5, 3.5]", "[9.5]")); },
                ThrowsMessage<InputError>(HasSubstr("test:2:36: error: walls[0][2]: expected")));
    EXPECT_THAT([] { layout_of(box_with("[1, 1]", "[1, 1], [0, 0]")); },
                ThrowsMessage<InputError>(HasSubstr("test:4:20: error: starts[1]: the start 0,0")));
}

TEST(Options, WinOverTheFile) {
    const Layout layout = layout_of("steering: 5\nfinish: land\n..F",
                                    {.rules = {{"steering", "9"}}, .start = Vec{1, 0}});
    EXPECT_EQ(to_string(layout.rules), "finish: land");
    EXPECT_THAT(layout.starts, ElementsAre(Vec{1, 0}));
    EXPECT_EQ(faults_of("S.F", {.format = "outline"}), "bad-json@1:1");
}

TEST(Options, AreNeverIgnoredInSilence) {
    EXPECT_EQ(faults_of("S.F", {.format = "gird"}), "unknown-format");
    EXPECT_EQ(faults_of("S.F", {.rules = {{"laps", "0"}, {"x", "1"}}}), "bad-value unknown-key");
    EXPECT_EQ(faults_of("S.F", {.cell_size = 2}), "option-ignored");
    EXPECT_EQ(faults_of(box, {.rules = {{"touch", "interior"}}}), "option-ignored");
}

TEST(Options, TakeTheBlameForWhatTheyOverride) {
    EXPECT_EQ(faults_of("laps: 1\nS.F", {.rules = {{"laps", "2"}}}), "laps-without-circuit");
    EXPECT_EQ(faults_of(box, {.start = Vec{-2'000'000'000, 7}}), "start-off-road");
}

TEST(RoundTrip, HoldsForEverySolvedCase) {
    int count = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(RACETRACK_SOURCE_DIR "/tests/cases/solve")) {
        const Draft draft = read_draft(file.path());
        for (const Finding& finding : draft.findings) {
            ADD_FAILURE() << describe(finding, draft.file);
        }
        EXPECT_TRUE(layout_of(write_native(draft.layout)) == draft.layout) << draft.file;
        ++count;
    }
    EXPECT_GT(count, 30);
}

Layout any_name_and_rules() {
    Layout layout{.name = tidy_name(*rc::gen::arbitrary<std::string>())};
    layout.rules = {pick_between(1, 3),
                    static_cast<Touch>(pick_between(0, 3)),
                    static_cast<Finish>(pick_between(0, 2)),
                    static_cast<CheckpointOrder>(pick_between(0, 1)),
                    pick_between(0, 1) == 1,
                    pick_between(0, 1) == 1};
    if (const int cap = pick_between(0, 3); cap > 0) layout.rules.max_speed = cap;
    return layout;
}

RC_GTEST_PROP(RoundTrip, HoldsForAnyGrid, ()) {
    Layout layout = any_name_and_rules();
    Grid& grid = layout.shape.emplace<Grid>(pick_between(1, 6), pick_between(1, 6));
    Box run;
    if (pick_between(0, 1) == 1) {
        const Vec heading = *rc::gen::element(Vec{1, 0}, Vec{-1, 0}, Vec{0, 1}, Vec{0, -1});
        const Vec corner = grid.bounds().max;
        run = {heading.x != 0 ? Vec{corner.x, 0} : Vec{0, corner.y}, corner};
        layout.finish_line = line_through_cells(run, heading);
    }
    for (int i = 0; i < grid.bounds().area(); ++i) {
        const Vec node{i % grid.width(), i / grid.width()};
        const int choice = run.contains(node) ? 1 : pick_between(0, 13);
        grid.set(node, choice > 11 ? Cell::road : static_cast<Cell>(choice));
        if (choice > 11) layout.starts.push_back(node);
    }
    Draft draft;
    read_grid(Text(write_grid(layout), "test"), draft);
    RC_ASSERT(draft.findings.empty());
    // No text gives this grid itself without a doubt, so it is written with the wall beside it.
    const std::multiset top{checkpoint_number(grid.at({0, 0})), checkpoint_number(grid.at({0, 1}))};
    if (grid.width() == 1 && grid.height() > 2 && top == std::multiset{1, grid.height() - 2}) {
        Grid walled(2, grid.height());
        for (int y = 0; y < grid.height(); ++y) walled.set({0, y}, grid.at({0, y}));
        grid = walled;
    }
    RC_ASSERT(draft.layout == layout);
}

TEST(RoundTrip, CheckpointsAreNeverWrittenLikeASize) {
    for (const char* column : {"1\n3\nS\n.\nF\n", "name: Drop\n2\n1\nS\nv\n"}) {
        EXPECT_THAT(faults_of(column), testing::StartsWith("doubtful-format"));
        const Layout layout = layout_of(column);
        const std::string written = write_grid(layout);
        EXPECT_EQ(faults_of(written), "") << written;
        EXPECT_EQ(fingerprint(layout_of(written)), fingerprint(layout));
        EXPECT_EQ(layout_of(written).starts, layout.starts);
    }
    EXPECT_EQ(write_grid(layout_of("1\n2\nS\n.\nF\n")), "1\n2\nS\n.\nF\n");
}

RC_GTEST_PROP(RoundTrip, HoldsForAnyOutline, ()) {
    const int most = *rc::gen::element(3, 20'000, limits::coordinate * 1000);
    const auto any_point = [&] {
        return Point{pick_between(-most, most), pick_between(-most, most)};
    };
    const auto any_line = [&] {
        const Line line{{any_point(), any_point()}};
        RC_PRE(line.from != line.to);
        return line;
    };
    Layout layout = any_name_and_rules();
    for (Polyline& wall : (layout.shape.emplace<Outline>().walls = {{}, {}})) {
        std::generate_n(std::back_inserter(wall), pick_between(1, 12), any_point);
    }
    layout.finish_line = any_line();
    std::generate_n(std::back_inserter(layout.checkpoint_lines), pick_between(0, 2), any_line);
    layout.starts.resize(pick_between(0, 2), {pick_between(-9, 9), pick_between(-9, 9)});
    Draft draft;
    read_outline(Text(write_outline(layout), "test"), draft);
    RC_ASSERT(draft.findings.empty());
    RC_ASSERT(draft.layout == layout);
}

RC_GTEST_PROP(DamagedFile, GivesErrorsOrASoundTrack, ()) {
    std::string text = *rc::gen::element<std::string>(std::string(box), "laps: 2\n.>.\n.#1\n...\n");
    for (int edits = pick_between(1, 3); edits > 0; --edits) {
        text.replace(pick_between(0, text.size() - 1), pick_between(0, 1), pick_between(0, 1),
                     *rc::gen::elementOf(std::string("[]{},:\"\\-.09#SF>v \t\n\xC3")));
    }
    const Draft draft = draft_of(text);
    if (draft.has_errors()) return;
    RC_ASSERT(!draft.layout.starts.empty());
    for (const Vec start : draft.layout.starts) RC_ASSERT(draft.road->nodes.contains(start));
    RC_ASSERT(layout_of(write_native(draft.layout)) == draft.layout);
}

}  // namespace
}  // namespace racetrack
