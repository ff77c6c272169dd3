// What the engine adds to the reading of a picture.
#include "solver/draw/output.hpp"
#include "solver/draw/pictures.hpp"
#include "tests/vision/drawings.hpp"

namespace racetrack::test {
namespace {

using ::testing::HasSubstr;

TEST(Source, AppliesTheOptionsOfEveryTrackAndWarnsOfThoseThatDoNotApply) {
    const std::string bytes = to_bmp(Ring(grass).fill(white).bar(0, black).image());
    const Source source = parse_source(bytes, "ring", {.rules = {{"laps", "3"}}});
    EXPECT_EQ(source.draft.layout.rules.laps, 3);
    EXPECT_TRUE(source.underlay);
    EXPECT_THAT(parse_source(bytes, "ring", {.start = Vec{0, 0}}).draft.findings,
                has_finding("start-off-road"));
    EXPECT_THAT(parse_source(bytes.substr(0, 99), "ring").draft.findings,
                has_finding("bad-picture"));
    EXPECT_THAT(findings_of(parse_source("S..F", "text", {.picture = tens}).draft),
                HasSubstr("square-size has no effect"));
}

TEST(Source, PointsInPixelsAtAFinishGivenInTheInfield) {
    const PictureOptions options{.finish_line = Span{{280, 200}, {320, 220}}};
    for (const Image& image :
         {Ring(grass).fill(white).image(), Ring(white).outline(black, 2).image()}) {
        const Draft draft = read(image, options);
        EXPECT_THAT(draft.findings, has_finding("line-off-road"));
        EXPECT_THAT(findings_of(draft), HasSubstr("at pixel 300,210: "));
    }
}

TEST(Source, LaysThePictureUnderItsOwnNodes) {
    Ring ring(black);
    const Source source = parse_source(to_bmp(ring.fill(white).bar(0, red).image()), "ring");
    const draw::Viewport view(source.underlay->nodes, {});
    const draw::Bitmap bitmap = source.underlay->bitmap(view);
    const Box box = source.draft.layout.bounds();
    int wrong = 0;
    for (int y = box.min.y; y <= box.max.y; ++y) {
        for (int x = box.min.x; x <= box.max.x; ++x) {
            const Spot at = view.at(x, y);
            const bool is_light =
                bitmap.rgb[3 * (static_cast<int>(at.y) * bitmap.width + static_cast<int>(at.x))] >
                128;
            wrong += is_light != source.draft.road->nodes.contains({x, y});
        }
    }
    EXPECT_LT(wrong, source.draft.road->nodes.size() / 25);
    EXPECT_EQ(decode_image(bitmap.jpeg, "underlay").width, bitmap.width);
}

TEST(Source, ReadsOurOwnPictureBack) {
    const Draft drawn = read_draft(RACETRACK_SOURCE_DIR "/tracks/oval.track");
    draw::Sheet sheet(draw::extent(drawn.layout));
    draw::draw_track(sheet, drawn.layout, &*drawn.road);
    const Draft draft =
        parse_source(draw::to_png(std::move(sheet).finish("Oval", "")), "oval").draft;
    ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
    EXPECT_EQ(draft.road->nodes.size(), drawn.road->nodes.size());
    EXPECT_EQ(optimum(draft), optimum(drawn));
}

}  // namespace
}  // namespace racetrack::test
