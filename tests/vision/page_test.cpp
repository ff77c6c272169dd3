// What each thing that may be drawn on squared paper is taken for.
#include <gmock/gmock.h>

#include <numbers>

#include "solver/io/load.hpp"
#include "tests/vision/camera.hpp"
#include "tests/vision/judge.hpp"

namespace racetrack::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

std::vector<std::string> codes(const Draft& draft, Severity severity) {
    std::vector<std::string> found;
    for (const Finding& finding : draft.findings) {
        if (finding.severity == severity) found.push_back(finding.code);
    }
    return found;
}

std::vector<std::string> errors(const Draft& draft) {
    return codes(draft, Severity::error);
}

/// The options that the errors offer.
std::vector<std::string> cures(const Draft& draft) {
    std::vector<std::string> options;
    for (const Finding& finding : draft.findings) {
        if (finding.severity != Severity::error) continue;
        for (const Cure& cure : finding.cures) options.push_back(cure.option);
    }
    return options;
}

/// A plain ring in blue biro, scanned.
class Page : public ::testing::Test {
protected:
    static constexpr Spot centre{16, 12};
    static constexpr Spot outer{12.5, 9.5};
    static constexpr Spot inner{8.5, 5.5};
    static constexpr double pitch = 20;

    void draw(Curve points, const Nib& nib = blue_biro) {
        sketch.lines.push_back({std::move(points), nib});
    }
    void draw_walls() {
        draw(arc(centre, outer));
        draw(arc(centre, inner));
    }
    void draw_finish(const Nib& nib = blue_biro) { draw({{24.5, 12.1}, {28.5, 12.15}}, nib); }
    void draw_track() {
        draw_walls();
        draw_finish();
    }
    /// The top half of the ring, from the left to the right.
    void draw_open_walls(double overshoot) {
        draw(arc(centre, outer, 0.5 - overshoot, 1 + overshoot));
        draw(arc(centre, inner, 0.5 - overshoot, 1 + overshoot));
    }
    static Span across(Spot from, Spot to) { return {from * pitch, to * pitch}; }

    Draft read(const PictureOptions& options = {}) const {
        return read_photo(photograph(sketch, {}, camera), options);
    }
    /// Where something lies on the page, going by the outer wall's top left.
    static Spot on_page(const Draft& draft, Point point) {
        const Vec corner = draft.layout.bounds().min;
        return picture::spot_of(point) - picture::spot_of(corner) + Spot{3, 2};
    }
    static Spot place_of(const Draft& draft, std::string_view code) {
        const auto finding = std::ranges::find(draft.findings, code, &Finding::code);
        return finding == draft.findings.end() ? Spot{} : on_page(draft, finding->at.value());
    }
    static Line finish_of(const Draft& draft) { return make_track(draft).finish_line.value(); }

    Sketch sketch{.page = {32, 24}};
    Camera camera{.pitch = pitch, .view = 1};
};

TEST_F(Page, TheFinishSnapsToTheRulingAndRunsClockwise) {
    draw_track();
    const Draft draft = read();
    EXPECT_EQ(on_page(draft, finish_of(draft).from).y, 12);
    EXPECT_EQ(on_page(draft, finish_of(draft).to).y, 12);
    EXPECT_GT(finish_of(draft).heading().y, 0);
    EXPECT_EQ(draft.layout.starts.size(), 4);
    EXPECT_THAT(codes(draft, Severity::note), ElementsAre("ruling-found", "direction-assumed"));
}

TEST_F(Page, AnArrowGivesTheDirectionUnlessTheUserDoes) {
    draw_track();
    sketch.add_arrow({26.5, 12.1}, {26.2, 9.5}, blue_biro);
    EXPECT_LT(finish_of(read()).heading().y, 0);
    EXPECT_GT(finish_of(read({.direction = Direction::clockwise})).heading().y, 0);
    sketch.add_arrow({14.5, 4.4}, {17.5, 4.4}, red_marker);
    EXPECT_THAT(errors(read()), ElementsAre("direction-unclear"));
    EXPECT_THAT(cures(read()), ElementsAre("direction"));
}

TEST_F(Page, APenLiftIsClosedWithANote) {
    draw(arc(centre, outer, 0.13, 1.122));
    draw(arc(centre, inner));
    draw_finish();
    const Draft draft = read();
    EXPECT_THAT(errors(draft), IsEmpty());
    EXPECT_LT((place_of(draft, "pen-lift") - arc(centre, outer, 0.126)[0]).length(), 0.3);
}

TEST_F(Page, AGapInEitherWallIsPointedAt) {
    for (const auto& [broken, whole] : {std::pair(outer, inner), std::pair(inner, outer)}) {
        sketch.lines.clear();
        draw(arc(centre, broken, 0.39, 1.35));
        draw(arc(centre, whole));
        draw_finish();
        const Draft draft = read();
        EXPECT_THAT(errors(draft), ElementsAre("wall-gap"));
        EXPECT_LT((place_of(draft, "wall-gap") - arc(centre, broken, 0.37)[0]).length(), 0.4);
    }
}

TEST_F(Page, ATrackThatLeavesThePictureIsCutOff) {
    draw_track();
    for (const double view : {0.74, 0.65}) {
        camera.view = view;
        EXPECT_THAT(errors(read()), ElementsAre("cut-off")) << view;
    }
}

TEST_F(Page, AMissingOrShortFinishCanBeGiven) {
    draw_walls();
    EXPECT_THAT(errors(read()), ElementsAre("no-finish"));
    EXPECT_THAT(cures(read()), ElementsAre("finish-line"));
    draw({{24.5, 12}, {27.2, 12}});
    EXPECT_THAT(errors(read()), ElementsAre("line-short"));
    EXPECT_THAT(errors(read({.finish_line = across({15, 12}, {17, 12})})),
                ElementsAre("line-off-road"));
    EXPECT_GT(finish_of(read({.finish_line = across({16, 3}, {16, 6})})).heading().x, 0);
}

TEST_F(Page, AGivenFinishMayReachFarPastTheRoadButCrossesItOnce) {
    draw_walls();
    EXPECT_GT(finish_of(read({.finish_line = across({16, 2}, {16, 14})})).heading().x, 0);
    EXPECT_THAT(errors(read({.finish_line = across({16, 2}, {16, 22})})),
                ElementsAre("line-off-road"));
}

TEST_F(Page, EachGivenLineThatMissesTheRoadIsNamed) {
    draw_walls();
    const Span infield = across({15, 12}, {17, 12});
    EXPECT_THAT(cures(read({.finish_line = infield, .start_line = infield})),
                ElementsAre("start-line", "finish-line"));
}

TEST_F(Page, AGivenFinishInsideASingleLoopAsksForAStart) {
    draw(arc(centre, outer));
    EXPECT_THAT(errors(read({.finish_line = across({16, 3}, {16, 6})})), ElementsAre("no-start"));
}

TEST_F(Page, TheSquareSizeChoosesBetweenFineAndBoldLines) {
    sketch.page = {60, 45};
    camera.pitch = 12;
    draw(arc({30, 22.5}, {26, 19}), black_marker);
    draw(arc({30, 22.5}, {13, 6}), black_marker);
    draw({{43, 22.5}, {56, 22.5}}, black_marker);
    const std::string photo = photograph(sketch, {.has_bold_fifth_lines = true}, camera);
    const auto read_with = [&](std::optional<double> size) {
        return read_photo(photo, {.square_size = size});
    };
    EXPECT_NEAR(make_track(read_with(std::nullopt)).bounds().width(), 53, 1);
    EXPECT_NEAR(make_track(read_with(13)).bounds().width(), 53, 1);
    // The outer wall meets the finish one fine line past a bold one.
    const Line finish = finish_of(read_with(58));
    EXPECT_NEAR(std::fmod(to_squares(std::max(finish.from.x, finish.to.x)), 1), 0.2, 0.08);
    EXPECT_NEAR(to_squares(std::abs(finish.from.x - finish.to.x)), 13 / 5.0, 0.2);
    const Draft too_fine = read_with(4);
    ASSERT_THAT(errors(too_fine), ElementsAre("no-ruling"));
    EXPECT_EQ(in_plain_words(too_fine.findings[0].cures), " (set square-size to 12)");
}

TEST_F(Page, AFigureOfEightIsRefused) {
    const auto wall = [](double out, double from, double to) {
        Curve curve;
        for (int i = 0; i <= 200; ++i) {
            const double t = 2 * std::numbers::pi * std::lerp(from, to, i / 200.0);
            const Spot aside{std::cos(2 * t), std::sin(t)};
            curve.push_back(centre + Spot{12 * std::cos(t), 6 * std::sin(2 * t)} +
                            aside * (out / aside.length()));
        }
        return curve;
    };
    // The walls run through one another, or one pair passes under the other.
    for (const double gap : {0.0, 0.015}) {
        sketch.lines.clear();
        draw(wall(1.6, 0.75 + gap, 1.75 - gap));
        draw(wall(-1.6, 0.75 + gap, 1.75 - gap));
        const Span line = across({26.4, 12}, {29.6, 12});
        draw({line.from * (1 / pitch), line.to * (1 / pitch)});
        EXPECT_THAT(errors(read()), Contains("route-unclear")) << gap;
        EXPECT_THAT(errors(read({.finish_line = line})), Not(IsEmpty())) << gap;
    }
}

TEST_F(Page, TwoInfieldsNeedAGivenFinish) {
    draw(arc(centre, outer));
    draw(arc({21, 12}, {3.5, 5}));
    draw(arc({10.5, 12}, {3, 4}));
    draw_finish();
    EXPECT_THAT(errors(read()), ElementsAre("route-unclear"));
    EXPECT_THAT(errors(read({.finish_line = across({24.5, 12}, {28.5, 12})})), IsEmpty());
}

TEST_F(Page, AFilledPatchIsRefusedOnlyOnTheRoad) {
    const auto fill = [&](Spot corner) {
        for (int i = 0; i < 14; ++i)
            draw({corner + Spot{0, 0.15 * i}, corner + Spot{2.5, 0.15 * i}}, black_marker);
    };
    draw_track();
    fill({15, 11});
    EXPECT_THAT(errors(read()), IsEmpty());
    fill({15, 3.5});
    const Draft draft = read();
    EXPECT_THAT(errors(draft), ElementsAre("mark-unclear"));
    EXPECT_LT((place_of(draft, "mark-unclear") - Spot{16.2, 4.5}).length(), 1.5);
}

TEST_F(Page, IgnoredMarksGetANote) {
    for (const PenLine& mark : {PenLine{arc({16, 4.5}, {2, 1}), red_marker},
                                PenLine{arc({16, 4.5}, {0.7, 0.7}), blue_biro}}) {
        sketch.lines = {mark};
        draw_track();
        const Draft draft = read();
        EXPECT_THAT(errors(draft), IsEmpty());
        EXPECT_THAT(codes(draft, Severity::note), Contains("mark-ignored"));
    }
}

TEST_F(Page, OfTwoLinesTheUserChoosesTheFinish) {
    draw_track();
    draw({{3.5, 12}, {7.5, 12}}, red_marker);
    EXPECT_THAT(errors(read()), ElementsAre("finish-unclear", "finish-unclear"));
    EXPECT_LT(finish_of(read({.finish_colour = Rgb{255, 0, 0}})).heading().y, 0);
    EXPECT_THAT(errors(read({.finish_colour = Rgb{0, 160, 0}})), ElementsAre("colour-missing"));
}

TEST_F(Page, ARaceInTheWallsOwnPenIsNotTakenForAWall) {
    draw_track();
    draw({{26, 12}, {26, 13}, {25, 15}, {23, 18}, {20, 19}, {16, 20}, {12, 19}, {8, 17}});
    EXPECT_THAT(errors(read()), ElementsAre("mark-unclear"));
}

TEST_F(Page, IslandsAndSpursAreWalls) {
    draw_track();
    draw(arc({16, 19.5}, {2, 0.7}));
    draw({{16.5, 2.5}, {15.2, 4.3}});
    const Draft draft = read();
    EXPECT_THAT(errors(draft), IsEmpty());
    EXPECT_EQ(draft.layout.outline()->walls.size(), 4);
    EXPECT_THAT(codes(draft, Severity::warning), ElementsAre("spur-read"));
}

TEST_F(Page, WallsMayRunAlongTheRulingInsideAFrame) {
    const auto draw_box = [&](double half_width, double half_height) {
        const Spot a{half_width, half_height};
        const Spot b{half_width, -half_height};
        draw({centre + a, centre + b, centre - a, centre - b, centre + a}, pencil);
    };
    draw_box(13.5, 9.5);
    draw_box(11, 7);
    draw_box(7, 3);
    draw({{23, 12}, {27, 12}}, pencil);
    const Track track = make_track(read());
    EXPECT_EQ(track.outline()->walls.size(), 2);
    EXPECT_NEAR(track.bounds().width(), 24, 1);
}

TEST_F(Page, OpenTracksRunFromLineToLine) {
    for (const auto& [overshoot, nib] : {std::pair(0.0, blue_biro), std::pair(0.03, red_marker)}) {
        sketch.lines.clear();
        draw_open_walls(overshoot);
        draw({{3.5, 12}, {7.5, 12}}, nib);
        draw_finish(nib);
        const Draft clockwise = read();
        ASSERT_THAT(errors(clockwise), IsEmpty()) << overshoot;
        EXPECT_EQ(clockwise.layout.starts.size(), 4);
        EXPECT_EQ(on_page(clockwise, to_point(clockwise.layout.starts[0])), (Spot{4, 12}));
        EXPECT_GT(finish_of(clockwise).heading().y, 0);
        EXPECT_THAT(best_line(make_track(clockwise)), Not(IsEmpty()));

        sketch.add_arrow({17.5, 4.4}, {14.5, 4.4}, blue_biro);
        const Draft back = read();
        EXPECT_GT(finish_of(back).heading().y, 0);
        EXPECT_EQ(on_page(back, to_point(back.layout.starts.at(0))), (Spot{25, 12}));
    }
}

TEST_F(Page, AnOpenTracksLinesCanBeGiven) {
    draw_open_walls(0.03);
    EXPECT_THAT(errors(read()), Not(IsEmpty()));
    const Draft draft = read({.finish_line = across({3.5, 12}, {7.5, 12}),
                              .start_line = across({24.5, 12}, {28.5, 12})});
    EXPECT_EQ(on_page(draft, to_point(make_track(draft).starts.at(0))), (Spot{25, 12}));
}

TEST_F(Page, TheWallsColourCanBeGiven) {
    draw_track();
    for (const double radius : {1.0, 2.0, 3.0, 4.0, 4.7})
        draw(arc(centre, {1.6 * radius, radius}), red_marker);
    draw(arc(centre, {13.5, 10.5}), red_marker);
    EXPECT_THAT(errors(read({.wall_colour = Rgb{255, 0, 0}})), Not(IsEmpty()));
    EXPECT_THAT(errors(read({.wall_colour = Rgb{0, 0, 255}})), IsEmpty());
}

TEST_F(Page, WallsMayDifferInColour) {
    draw(arc(centre, outer));
    draw(arc(centre, inner), red_marker);
    draw_finish();
    const Draft draft = read();
    EXPECT_THAT(errors(draft), IsEmpty());
    EXPECT_THAT(codes(draft, Severity::warning), ElementsAre("walls-mixed"));
}

TEST_F(Page, RacesMayOutweighTheWalls) {
    draw_track();
    for (const double shift : {-0.9, 0.0, 0.9}) {
        draw(arc(centre + Spot{shift, 0}, {10.5, 7.5 + shift}, 0.02, 0.97), {red_marker.colour});
    }
    const Track track = make_track(read());
    EXPECT_EQ(track.bounds().width(), 27);
}

TEST_F(Page, AnEmptyPageHasNoTrack) {
    const Draft draft = read();
    EXPECT_THAT(errors(draft), ElementsAre("no-track"));
    EXPECT_THAT(codes(draft, Severity::note), Contains("ruling-found"));
}

}  // namespace
}  // namespace racetrack::testing
