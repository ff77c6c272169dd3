// What is refused for its structure, and where the finding points.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "solver/track/limits.hpp"
#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

using testing::ElementsAre;

Polyline stroke(std::initializer_list<std::pair<double, double>> points) {
    Polyline wall;
    for (const auto& [x, y] : points) wall.push_back(round_to_point(x, y));
    return wall;
}

Polyline block(double left, double top, double right, double bottom) {
    return stroke({{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}});
}

Polyline outer() {
    return block(0.5, 0.5, 24.5, 14.5);
}
Polyline inner() {
    return block(5.5, 5.5, 19.5, 9.5);
}

Layout outline(std::vector<Polyline> walls, const Polyline& line = stroke({{12, 0.5}, {12, 5.5}})) {
    return {.shape = Outline{std::move(walls)},
            .finish_line = Line::facing(line[0], line[1], {1, 0})};
}

/// Each finding's code and point, sorted; a warning is in brackets.
std::vector<std::string> spots_of(const Layout& layout) {
    std::vector<std::string> spots;
    for (const Finding& finding : make_draft(layout).findings) {
        const std::string spot = finding.code + (finding.at ? " " + to_string(*finding.at) : "");
        spots.push_back(finding.severity == Severity::error ? spot : fmt::format("({})", spot));
    }
    std::ranges::sort(spots);
    return spots;
}

Layout with_laps(Layout layout) {
    layout.rules.laps = 2;
    return layout;
}

TEST(GridStructure, NeedsAStartAndOneFinish) {
    EXPECT_EQ(faults_of("#..#"), "no-finish no-start");
    EXPECT_EQ(faults_of("S.>.F"), "two-finishes@1:5");
    EXPECT_EQ(faults_of("S#F", {.start = Vec{1, 0}}), "start-off-road@1:2");
}

TEST(GridStructure, NeedsALineFromWallToWall) {
    EXPECT_EQ(faults_of("###\n.>.\n..."), "line-short@3:2");
    EXPECT_EQ(faults_of("...\n1^#\n..."), "line-short@2:1");
    EXPECT_EQ(faults_of("...\n#v#\n..."), "");
}

TEST(GridStructure, RefusesRulesThatMeanNothing) {
    EXPECT_EQ(faults_of("laps: 2\nS.F"), "laps-without-circuit@1:7");
    EXPECT_EQ(faults_of("laps: 2\nS.>."), "laps-without-circuit@1:7");
    EXPECT_EQ(faults_of("laps: 2\n1S.F"), "");
    EXPECT_EQ(faults_of("laps: 2\n.>.\n.#.\n..."), "");
    EXPECT_EQ(faults_of("touch: landing\nS.>."), "landing-with-line@1:8");
}

TEST(Starts, DefaultToTheNodesOnTheLineOrJustAhead) {
    const auto starts = [](const Polyline& line) {
        return make_track(make_draft(outline({block(0, 0, 9, 4)}, line))).starts;
    };
    EXPECT_THAT(starts(stroke({{3, -0.5}, {3, 4.5}})),
                ElementsAre(Vec{3, 1}, Vec{3, 2}, Vec{3, 3}));
    EXPECT_THAT(starts(stroke({{3.001, 0}, {3.001, 4}})),
                ElementsAre(Vec{4, 1}, Vec{4, 2}, Vec{4, 3}));
    // The node 5,1 is exactly one square ahead of this line.
    EXPECT_THAT(starts(stroke({{3, 0}, {6, 4}})), ElementsAre(Vec{4, 1}, Vec{5, 2}, Vec{6, 3}));
    EXPECT_THAT(spots_of(outline({block(0, 0, 9, 4)}, stroke({{8.5, 0}, {8.5, 4}}))),
                ElementsAre("no-start"));
}

TEST(Starts, AreDistinctAndOnTheRoad) {
    Layout layout = outline({outer(), inner()});
    layout.starts = {{12, 2}, {12, 3}, {12, 2}};
    EXPECT_THAT(make_track(make_draft(layout)).starts, ElementsAre(Vec{12, 2}, Vec{12, 3}));
    layout.starts.push_back({12, 7});
    EXPECT_THAT(spots_of(layout), ElementsAre("(duplicate-start 12,2)", "start-off-road 12,7"));
}

TEST(FinishLine, MustReachBothWallsAndMayOvershoot) {
    const auto spots = [](double top, double bottom) {
        return spots_of(outline({outer(), inner()}, stroke({{12, top}, {12, bottom}})));
    };
    EXPECT_THAT(spots(0.5, 5.5), ElementsAre());
    EXPECT_THAT(spots(-1, 7), ElementsAre());
    EXPECT_THAT(spots(0, 5.499), ElementsAre("line-short 12,5.499"));
    EXPECT_THAT(spots(1, 4), ElementsAre("line-short 12,1", "line-short 12,4"));
    EXPECT_THAT(spots(0.5, 10.5), ElementsAre("line-on-wall 12,5.5"));
}

TEST(FinishLine, IsNotClosedByAnIslandThatItPasses) {
    const Layout layout =
        outline({outer(), inner(), block(11.5, 2.6, 12.5, 2.8)}, stroke({{12, 0.5}, {12, 4.4}}));
    EXPECT_THAT(spots_of(layout), ElementsAre("line-short 12,4.4"));
}

TEST(FinishLine, MayPokeThroughAThinWall) {
    const Layout layout =
        outline({outer(), stroke({{5, 5.5}, {19, 5.5}})}, stroke({{12, 0.3}, {12, 5.7}}));
    EXPECT_THAT(spots_of(with_laps(layout)), ElementsAre("(line-overshoots 12,5.7)"));
}

TEST(FinishLine, NeedsANodeToLandOn) {
    Layout layout = outline({outer(), inner()}, stroke({{12.5, 0.5}, {12.5, 5.5}}));
    layout.rules.finish = Finish::land;
    EXPECT_THAT(spots_of(layout), ElementsAre("no-node-on-line"));
    layout.finish_line = Line::facing({10'500, 500}, {15'500, 5500}, {1, 0});
    EXPECT_THAT(spots_of(layout), ElementsAre());
}

TEST(Laps, NeedACircuitHoweverNarrow) {
    const Polyline neck = stroke({{12, 9.5}, {12, 14.4}});
    EXPECT_THAT(spots_of(with_laps(outline({outer(), inner(), neck}))), ElementsAre());
    const Polyline dam = stroke({{12, 9.5}, {12, 14.5}});
    EXPECT_THAT(spots_of(with_laps(outline({outer(), inner(), dam}))),
                ElementsAre("laps-without-circuit"));
    const Polyline island = block(11, 3.5, 13, 4.5);
    EXPECT_THAT(spots_of(with_laps(outline({block(0.5, 0.5, 24.5, 5.5), island}))),
                ElementsAre("laps-without-circuit"));
}

TEST(Checkpoints, InAnyOrderAreLimited) {
    Layout layout = outline({outer(), inner()});
    layout.rules.checkpoints = CheckpointOrder::any;
    layout.checkpoint_lines.resize(limits::checkpoints_in_any_order, *layout.finish_line);
    EXPECT_THAT(spots_of(layout), ElementsAre());
    layout.checkpoint_lines.push_back(*layout.finish_line);
    EXPECT_THAT(spots_of(layout), ElementsAre("too-large"));
}

TEST(Walls, InAPileAreRefusedWithTheirPlace) {
    for (const Polyline& copied : {stroke({{2, 2}, {3, 3}}), block(2, 2, 3, 3)}) {
        std::vector<Polyline> walls{outer(), inner()};
        walls.resize(50, copied);
        EXPECT_THAT(spots_of(outline(walls)), ElementsAre());
        walls.resize(3000, copied);
        const Draft draft = make_draft(outline(walls));
        ASSERT_EQ(draft.findings.size(), 1);
        EXPECT_THAT(draft.findings.front().message, testing::HasSubstr("lie on the point"));
    }
}

Polyline outer_open_between(double left, double right) {
    return stroke(
        {{left, 14.5}, {0.5, 14.5}, {0.5, 0.5}, {24.5, 0.5}, {24.5, 14.5}, {right, 14.5}});
}

TEST(WallGap, IsTheLeakNotASpur) {
    const Layout layout = outline({stroke({{8, 0.5}, {8, 5.2}}), stroke({{16, 0.5}, {16, 5.2}}),
                                   stroke({{3, 3}, {3, 4}}), outer_open_between(17, 20), inner()});
    EXPECT_THAT(spots_of(layout), ElementsAre("wall-gap 18.5,14.5"));
}

TEST(WallGap, IsFoundWhereAStrokeStopsShortOfAnother) {
    const Polyline wall = stroke({{0.5, 16}, {0.5, 0.5}, {24.5, 0.5}, {24.5, 14.5}, {0.9, 14.5}});
    EXPECT_THAT(spots_of(outline({wall, inner()})), ElementsAre("wall-gap 0.7,14.5"));
}

TEST(WallGap, IsFoundAtBothEndsOfAnOpenRoad) {
    const Layout layout = outline({stroke({{0, 0.5}, {20, 0.5}}), stroke({{0, 5.5}, {20, 5.5}})});
    EXPECT_THAT(spots_of(layout), ElementsAre("wall-gap 0,3", "wall-gap 20,3"));
}

TEST(WallGap, DoesNotHideOtherFaults) {
    Layout layout = outline({outer_open_between(17, 18), inner()}, stroke({{12, 0}, {12, 4}}));
    layout.starts = {{12, 7}};
    EXPECT_THAT(spots_of(layout),
                ElementsAre("line-short 12,4", "start-off-road 12,7", "wall-gap 17.5,14.5"));
}

TEST(WallGap, IsTheLineItselfIfThatLiesOutside) {
    EXPECT_THAT(spots_of(outline({inner()})), ElementsAre("wall-gap 12,3"));
    EXPECT_THAT(spots_of(outline({})), ElementsAre("wall-gap 12,3"));
}

TEST(WallGap, IntoTheInfieldIsAWarning) {
    const Polyline wall =
        stroke({{8.6, 9.5}, {5.5, 9.5}, {5.5, 5.5}, {19.5, 5.5}, {19.5, 9.5}, {9.4, 9.5}});
    EXPECT_THAT(spots_of(outline({outer(), wall})), ElementsAre("(wall-gap 9,9.5)"));
    EXPECT_THAT(spots_of(outline({outer(), inner(), stroke({{10, 14.5}, {10, 13.2}})})),
                ElementsAre());
}

TEST(WallGap, InTheInnerWallIsNotBlamedOnTheFinish) {
    const Polyline open =
        stroke({{8, 9.5}, {5.5, 9.5}, {5.5, 5.5}, {19.5, 5.5}, {19.5, 9.5}, {14, 9.5}});
    const auto line_to = [&](double y) {
        return spots_of(outline({outer(), open}, stroke({{12, 0.5}, {12, y}})));
    };
    EXPECT_THAT(line_to(5.5), ElementsAre("(wall-gap 11,9.5)"));
    EXPECT_THAT(line_to(5.8), ElementsAre("(wall-gap 11,9.5)"));
    EXPECT_THAT(line_to(7), ElementsAre("wall-gap 11,9.5"));
    EXPECT_THAT(line_to(5), ElementsAre("line-short 12,5", "wall-gap 11,9.5"));
}

TEST(WallGap, AtTheFinishIsNoShortLine) {
    const Polyline line = stroke({{12, 9.5}, {12, 14.5}});
    EXPECT_THAT(spots_of(outline({outer_open_between(10, 13), inner()}, line)),
                ElementsAre("wall-gap 11.5,14.5"));
}

TEST(WallGap, IsTheSlitBetweenOverlappingEnds) {
    const Polyline wall =
        stroke({{15, 9.5}, {5.5, 9.5}, {5.5, 5.5}, {19.5, 5.5}, {19.5, 9.9}, {8, 9.9}});
    EXPECT_THAT(spots_of(outline({outer(), wall}, stroke({{12, 0.5}, {12, 5.8}}))),
                ElementsAre(testing::AnyOf("(wall-gap 8,9.7)", "(wall-gap 15,9.7)")));
}

TEST(WallGap, IsNoBentDividerNorABayThatTheRoadEnters) {
    const Polyline bent = stroke({{5.5, 9.5}, {5.5, 5.5}, {19.5, 5.5}, {19.5, 9.5}});
    EXPECT_THAT(spots_of(outline({outer(), bent})), ElementsAre());
    const Polyline bay =
        stroke({{10.5, 9.5}, {5.5, 9.5}, {5.5, 5.5}, {19.5, 5.5}, {19.5, 9.5}, {13.5, 9.5}});
    EXPECT_THAT(spots_of(outline({outer(), bay, stroke({{12, 14.5}, {12, 7.5}})})), ElementsAre());
}

TEST(WallGap, IsFoundInAnIslandUnlessItsEndsCross) {
    const Polyline divider = stroke({{10, 5.5}, {13, 5.5}});
    const Polyline open = stroke({{8, 12}, {3, 12}, {3, 7}, {22, 7}, {22, 12}, {12, 12}});
    EXPECT_THAT(spots_of(outline({outer(), divider, open})), ElementsAre("(wall-gap 10,12)"));
    const Polyline crossed = stroke({{2, 12}, {22, 12}, {22, 7}, {3, 7}, {3, 13}});
    EXPECT_THAT(spots_of(outline({outer(), divider, crossed})), ElementsAre());
}

TEST(Checkpoints, OffTheRoadAreAWarning) {
    Layout layout = outline({outer(), inner()});
    for (const Polyline& ends : {stroke({{9, 5.4}, {9, 9.6}}), stroke({{9, 9.4}, {9, 14.5}}),
                                 stroke({{30, 2}, {30, 6}}), stroke({{7, 0}, {7, 15}})}) {
        layout.checkpoint_lines.push_back(*Line::facing(ends[0], ends[1], {1, 0}));
    }
    EXPECT_THAT(spots_of(layout),
                ElementsAre("(checkpoint-off-road 30,4)", "(checkpoint-off-road 9,7.5)"));
}

RC_GTEST_PROP(WallGap, IsEachPieceLeftOutOfARing, ()) {
    constexpr int corners = 48;
    const auto at = [](double corner, double radius) {
        const double angle = corner * 2 * std::numbers::pi / corners;
        return round_to_point(radius * std::cos(angle), radius * std::sin(angle));
    };
    std::vector<Polyline> walls(1);
    std::vector<Point> gaps;
    for (int i = 0; i < corners; ++i) {
        walls.front().push_back(at(i, 8));
        const bool may_break = i % 6 == 3;
        if (may_break && (pick_between(0, 2) == 0 || i == 27)) {
            gaps.push_back(at(i + 0.5, 12));
        } else {
            walls.push_back({at(i, 12), at(i + 1, 12)});
        }
        if (i % 12 == 6) walls.push_back({at(i, 12), at(i, pick_between(85, 140) / 10.0 + 0.05)});
    }
    walls.front().push_back(at(0, 8));

    const Draft draft = make_draft(outline(walls, stroke({{0, -12.2}, {0, -7.8}})));
    RC_ASSERT(draft.findings.size() == gaps.size());
    for (const Point gap : gaps) {
        RC_ASSERT(std::ranges::any_of(draft.findings, [&](const Finding& finding) {
            const Point miss = *finding.at - gap;
            return finding.code == "wall-gap" && dot(miss, miss) < 100 * 100;
        }));
    }
}

}  // namespace
}  // namespace racetrack
