#include <random>

#include "solver/vision/ink/ink.hpp"
#include "tests/vision/drawings.hpp"

namespace racetrack::test {
namespace {

using ::testing::Contains;
using ::testing::Field;

auto has_warning(const std::string& code) {
    return Contains(::testing::AllOf(Field(&Finding::code, code),
                                     Field(&Finding::severity, Severity::warning)));
}

auto has_cure(const std::string& option, const ::testing::Matcher<std::string>& value = "") {
    return Contains(Field(&Finding::cures, Contains(::testing::AllOf(Field(&Cure::option, option),
                                                                     Field(&Cure::value, value)))));
}

void expect_ring(const Draft& draft, const Ring& ring, bool is_clockwise = true) {
    ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
    const Draft truth = ring.truth(is_clockwise);
    EXPECT_EQ(draft.layout.finish_line->heading().y > 0, is_clockwise);
    EXPECT_NEAR(draft.road->nodes.size(), truth.road->nodes.size(),
                0.08 * truth.road->nodes.size());
    // The round ends of a painted line bulge into the walls.
    EXPECT_LT(testing::judge(draft, truth.layout).wall_error, 0.3);
    // Walls graze nodes, so a pixel can decide a move, but nothing more than a pixel may.
    const int moves = optimum(draft);
    EXPECT_NEAR(moves, optimum(truth), 1);
    EXPECT_GE(moves, optimum(ring.truth(is_clockwise, 1)));
    EXPECT_LE(moves, optimum(ring.truth(is_clockwise, -1)));
}

TEST(Drawing, ReadsAFilledRoadWhateverBlackMeans) {
    const std::vector<std::array<cv::Scalar, 3>> schemes{
        {black, white, red},  {white, black, red},   {grass, white, black},
        {grass, grey, white}, {white, black, white}, {black, white, black}};
    for (int seed = 0; seed < 18; ++seed) {
        SCOPED_TRACE(seed);
        const auto& [ground, road, finish] = schemes[seed % 6];
        Ring ring(ground, seed, seed < 6 ? cv::LINE_8 : cv::LINE_AA);
        const Image image = ring.fill(road).bar(0, finish).image();
        expect_ring(
            parse_source(seed < 12 ? to_bmp(image) : encode_jpeg(image), "ring", {.picture = tens})
                .draft,
            ring);
    }
}

TEST(Drawing, ReadsOutlines) {
    for (int seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        const bool is_dark = seed >= 6;
        const cv::Scalar pen = is_dark ? white : black;
        Ring ring(is_dark ? black : white, seed, seed % 2 == 0 ? cv::LINE_8 : cv::LINE_AA);
        ring.outline(pen, 1 + seed % 4).bar(0, seed % 3 == 0 ? pen : red, 3);
        expect_ring(read(ring.image(), tens), ring);
    }
}

TEST(Drawing, ChoosesASquareSizeAndSaysSo) {
    for (const Image& image : {Ring(grass).fill(white).bar(0, black).image(),
                               Ring(white).outline(black, 2).bar(0, red).image()}) {
        EXPECT_THAT(findings_of(read(image)),
                    ::testing::ContainsRegex("a square is taken to be (9|10) pixels"));
    }
}

TEST(Drawing, OffersTheOptionThatReplacesEachGuess) {
    const Draft draft = read(Ring(grass).fill(white).bar(0, black).image());
    for (const char* option : {"square-size", "road-colour", "wall-colour", "finish-line"})
        EXPECT_THAT(draft.findings, has_cure(option));
    EXPECT_THAT(draft.findings, has_cure("direction", "anticlockwise"));
}

TEST(Drawing, DrivesOverPaintButNotOverKerbsOrObstacles) {
    Ring ring(grass);
    ring.stroke(ring.lane(29, 1, 1.4), red, 8).fill(grey).outline(black, 2).bar(0, white);
    for (int dash = 2; dash < 20; ++dash)
        ring.stroke(ring.lane(0, 0.3 * dash, 0.3 * dash + 0.1), white, 2);
    const Draft plain = read(ring.image(), tens);
    expect_ring(plain, ring);
    EXPECT_THAT(plain.findings, has_finding("mark-ignored"));
    EXPECT_EQ(plain.layout.outline()->walls.size(), 2);
    EXPECT_EQ(read(ring.stroke({ring.at(0.4), ring.at(0.41)}, grass, 16).image())
                  .layout.outline()
                  ->walls.size(),
              3);
}

TEST(Drawing, FollowsTheArrowUnlessToldOtherwise) {
    for (const bool is_clockwise : {true, false}) {
        Ring ring(grass);
        const double way = is_clockwise ? 1 : -1;
        const Image image =
            ring.fill(white).bar(0, black).arrow(0.1 * way, 0.35 * way, red).image();
        expect_ring(read(image, tens), ring, is_clockwise);
        EXPECT_THAT(read(image).findings, has_finding("direction-read"));
        expect_ring(read(image, {.square_size = 10, .direction = Direction::anticlockwise}), ring,
                    false);
    }
}

TEST(Drawing, TakesFurtherLinesForCheckpointsInTheOrderOfTheRoad) {
    Ring ring(grass);
    const Draft draft =
        read(ring.fill(white).bar(0, black).bar(4.5, red).bar(1.5, blue).image(), tens);
    expect_ring(draft, ring);
    ASSERT_EQ(draft.layout.checkpoint_lines.size(), 2);
    EXPECT_GT(draft.layout.checkpoint_lines[0].from.y, draft.layout.checkpoint_lines[1].from.y);
}

TEST(Drawing, RefusesWhatIsUnclearUntilAnOptionSettlesIt) {
    Ring filled(white);
    Ring outlined(white);
    for (const Image& image : {filled.fill(black).image(), outlined.outline(black, 2).image()}) {
        EXPECT_THAT(read(image).findings, has_finding("no-finish"));
        Span offered;
        const Draft bare = read(image);
        const Cure cure =
            std::ranges::find(bare.findings, "no-finish", &Finding::code)->cures.at(0);
        EXPECT_EQ(cure.option, "finish-line");
        ASSERT_EQ(std::sscanf(cure.value.c_str(), "%lf,%lf,%lf,%lf", &offered.from.x,
                              &offered.from.y, &offered.to.x, &offered.to.y),
                  4);
        EXPECT_FALSE(read(image, {.finish_line = offered}).has_errors());
        expect_ring(read(image, {.square_size = 10, .finish_line = filled.line(0)}), filled);
    }
    const Image two_lines = filled.bar(0, red).bar(3, blue).image();
    EXPECT_THAT(read(two_lines).findings, has_finding("finish-unclear"));
    EXPECT_THAT(read(two_lines).findings,
                has_cure("finish-line", ::testing::MatchesRegex("([0-9]+,){3}[0-9]+")));
    EXPECT_THAT(read(two_lines).findings, has_cure("finish-colour"));
    expect_ring(read(two_lines, {.square_size = 10, .finish_colour = Rgb{255, 0, 0}}), filled);
    EXPECT_THAT(read(two_lines, {.finish_colour = Rgb{255, 255, 0}}).findings,
                has_finding("colour-missing"));
    EXPECT_THAT(read(two_lines, {.finish_line = Span{{0, 0}, {9, 9}}}).findings,
                has_finding("line-off-road"));
}

TEST(Drawing, RefusesABrokenRing) {
    Ring filled(grass);
    filled.fill(white).bar(0, black).bar(3, grass, 60);
    EXPECT_THAT(read(filled.image()).findings, has_finding("no-start"));
    Ring outlined(white);
    outlined.stroke(outlined.lane(25), black, 3)
        .stroke(outlined.lane(-25, -3, 3.1), black, 3)
        .bar(0, red);
    EXPECT_THAT(read(outlined.image()).findings, has_finding("wall-gap"));
}

TEST(Drawing, RefusesNoiseAndBlankPictures) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 40; ++trial) {
        Image image{1 + trial * 3, 1 + trial % 7 * 12};
        const unsigned shades = trial % 3 == 0 ? 1 : trial % 3 == 1 ? 2 : 256;
        for (int i = 0; i < 3 * image.width * image.height; ++i)
            image.rgb.push_back(random() % shades * 255);
        EXPECT_TRUE(read(image).has_errors()) << trial;
    }
}

const std::map<char, std::uint32_t> cell_colours{
    {'#', 0x203060}, {'.', 0xffffff}, {'>', 0}, {'S', 0x00c000}, {'F', 0xe00000}};

TEST(Drawing, ReadsCellsExactlyAsTheGridAtAnyZoom) {
    const std::vector<std::string> ring{
        "##################", "##.......>......##", "#........>.......#", "#........>.......#",
        "#...#########....#", "#...##########...#", "#....#######.....#", "#................#",
        "##...............#", "###.............##", "##################"};
    const std::vector<std::string> sprint{"############", "####......F#", "##........F#",
                                          "#.........F#", "#....#######", "#...########",
                                          "#...########", "#SSS########", "############"};
    for (const auto& rows : {ring, sprint}) {
        std::string text;
        for (const std::string& row : rows) text += row + '\n';
        const Draft grid = parse_draft(text, "grid");
        for (const int zoom : {1, 7}) {
            const Draft draft = read(pixel_art(rows, cell_colours, zoom));
            ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
            EXPECT_EQ(draft.layout.starts, grid.layout.starts);
            EXPECT_EQ(draft.road->nodes.size(), grid.road->nodes.size());
            EXPECT_EQ(optimum(draft), optimum(grid));
        }
    }
}

TEST(Drawing, KeepsTheFinishInPlaceBesideCellsOfAnotherColour) {
    const Draft draft = read(pixel_art(
        {"##################", "#........>.......#", "#........>.......#", "#......FF>.......#",
         "#......FF>.......#", "#........>.......#", "#........>.......#", "#.....######.....#",
         "#.....######.....#", "#................#", "#................#", "#................#",
         "#................#", "#................#", "##################"},
        cell_colours));
    ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
    EXPECT_EQ(draft.layout.finish_line->from.x, 9 * units_per_square);
    EXPECT_THAT(draft.layout.starts,
                ::testing::ElementsAre(Vec{7, 3}, Vec{8, 3}, Vec{7, 4}, Vec{8, 4}));
    EXPECT_THAT(draft.findings, has_warning("mark-ignored"));
}

TEST(Drawing, TakesNoBoosterOrBarrierForTheFinish) {
    const cv::Scalar lime(0, 255, 0);
    EXPECT_THAT(read(Ring(black).fill(white).bar(0, lime).bar(3, {255, 255, 0}).image()).findings,
                has_finding("finish-unclear"));
    Ring barred(black);
    barred.fill(white).bar(0, lime).stroke({{0, 240}, {400, 240}}, red, 12);
    EXPECT_THAT(read(barred.image()).findings, has_finding("no-start"));
    EXPECT_THAT(read(Ring(grass).fill(white).bar(0, black).bar(3, red).image()).findings,
                has_warning("finish-line"));
}

TEST(Drawing, KeepsAThinWallOnTheRoad) {
    const cv::Scalar faint_grass = grass * 0.4 + white * 0.6;
    for (const auto& [is_filled, pen, edges] :
         {std::tuple(true, grass, cv::LINE_8), std::tuple(true, faint_grass, cv::LINE_AA),
          std::tuple(false, black, cv::LINE_8)}) {
        Ring ring(is_filled ? grass : white, 0, edges);
        (is_filled ? ring.fill(white) : ring.outline(black, 3)).bar(0, red);
        const Draft draft = read(ring.stroke(ring.lane(0, 2, 2.25), pen, 1).image(), tens);
        ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
        EXPECT_EQ(draft.layout.outline()->walls.size(), 3) << findings_of(draft);
        EXPECT_THAT(draft.findings, has_warning("spur-read"));
    }
}

TEST(Drawing, StopsTracingABlot) {
    const picture::Ink ink{.mask = cv::Mat1b(600, 600, 255), .pixels_per_square = 8};
    EXPECT_NEAR(picture::trace_strokes(ink).size(), picture::most_strokes, 8);
}

TEST(Drawing, RacesOutAndBackFromAFinishOnADeadEnd) {
    const Draft draft = read(
        pixel_art({"######################", "#..>........F........#", "#..>........F........#",
                   "#..>........F........#", "#######...#######....#", "#######...#######....#",
                   "#######..............#", "#######..............#", "#######..............#",
                   "######################"},
                  cell_colours));
    ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
    EXPECT_THAT(draft.layout.starts, ::testing::ElementsAre(Vec{4, 1}, Vec{4, 2}, Vec{4, 3}));
    EXPECT_LT(draft.layout.finish_line->heading().x, 0);
    ASSERT_EQ(draft.layout.checkpoint_lines.size(), 1);
    EXPECT_GT(optimum(draft), 6);
}

/// An oval in a thin grey pen, 150 pixels from wall to wall, softened and grainy.
std::string scanned_oval(int seed) {
    constexpr int finer = 2;
    const cv::Scalar pen = cv::Scalar::all(60);
    cv::Mat3b page(finer * 1200, finer * 1600, cv::Vec3b::all(240));
    for (const cv::Size axes : {cv::Size(650, 475), cv::Size(500, 325)}) {
        cv::ellipse(page, cv::Point(800, 600) * finer, axes * finer, 0, 0, 360, pen, 5);
    }
    cv::line(page, cv::Point(145, 600) * finer, cv::Point(305, 600) * finer, pen, 5);
    cv::resize(page, page, page.size() / finer, 0, 0, cv::INTER_AREA);
    cv::GaussianBlur(page, page, {}, 0.7);
    cv::RNG random(seed);
    for (cv::Vec3b& shade : page) shade += cv::Vec3b::all(random.uniform(0, 9));
    return encode_jpeg(image_of(page));
}

// A scan of plain paper has no ruling, so it is read as a drawing.
TEST(Drawing, TakesAScannedThinPenForAWallAndNotTheRoad) {
    for (const int seed : {1, 2, 3}) {
        const Draft draft = parse_source(scanned_oval(seed), "scan").draft;
        ASSERT_FALSE(draft.has_errors()) << findings_of(draft);
        EXPECT_EQ(draft.layout.outline()->walls.size(), 2);
    }
}

}  // namespace
}  // namespace racetrack::test
