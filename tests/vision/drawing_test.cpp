#include <gmock/gmock.h>

#include <numbers>
#include <opencv2/imgproc.hpp>
#include <random>

#include "solver/draw/output.hpp"
#include "solver/draw/pictures.hpp"
#include "solver/engine/pictures.hpp"
#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"
#include "solver/vision/ink/ink.hpp"
#include "tests/support/bitmaps.hpp"

namespace racetrack::test {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;

const cv::Scalar black(0, 0, 0);
const cv::Scalar white(255, 255, 255);
const cv::Scalar red(230, 20, 20);
const cv::Scalar grass(30, 140, 50);
const cv::Scalar grey(120, 120, 120);
const cv::Scalar blue(20, 40, 230);

auto has_finding(const std::string& code) {
    return Contains(Field(&Finding::code, code));
}

auto has_cure(const std::string& option, const testing::Matcher<std::string>& value = "") {
    return Contains(Field(&Finding::cures, Contains(testing::AllOf(Field(&Cure::option, option),
                                                                   Field(&Cure::value, value)))));
}

std::string all_of(const Draft& draft) {
    return InputError(draft.file, draft.findings).what();
}

int optimum(const Draft& draft) {
    const Track track = make_track(draft);
    SearchContext context({.seconds = 20});
    return solve(Referee(track), context).moves();
}

Draft read(const Image& image, const PictureOptions& options = {}) {
    return parse_source(to_bmp(image), "drawing", {.picture = options}).draft;
}

/// A wavy ring about (300,240). The angle 0 is on its right, and grows clockwise.
class Ring {
public:
    static constexpr double width = 50;

    Ring(const cv::Scalar& ground, int seed = 0, cv::LineTypes edges = cv::LINE_8)
        : canvas_(480, 600, CV_8UC3, ground), edges_(edges), phase_(seed) {}

    /// `out` pixels from the middle of the road.
    cv::Point at(double angle, double out = 0) const {
        const double radius = 170 + 14 * std::sin(3 * angle + phase_) + out;
        return {cvRound(300 + 1.2 * radius * std::cos(angle) - 0.2 * out * std::cos(angle)),
                cvRound(240 + radius * std::sin(angle))};
    }
    std::vector<cv::Point> lane(double out, double from = 0,
                                double to = 2 * std::numbers::pi) const {
        std::vector<cv::Point> points;
        for (int i = 0; i <= 200; ++i) points.push_back(at(std::lerp(from, to, i / 200.0), out));
        return points;
    }

    Ring& fill(const cv::Scalar& colour) {
        cv::fillPoly(canvas_, std::vector{lane(width / 2), lane(-width / 2)}, colour, edges_);
        return *this;
    }
    Ring& stroke(const std::vector<cv::Point>& points, const cv::Scalar& colour, int thickness) {
        cv::polylines(canvas_, points, false, colour, thickness, edges_);
        return *this;
    }
    Ring& outline(const cv::Scalar& colour, int thickness) {
        return stroke(lane(width / 2), colour, thickness)
            .stroke(lane(-width / 2), colour, thickness);
    }
    Ring& bar(double angle, const cv::Scalar& colour, int thickness = 5) {
        return stroke({at(angle, -width / 2), at(angle, width / 2)}, colour, thickness);
    }
    Ring& arrow(double from, double to, const cv::Scalar& colour) {
        cv::arrowedLine(canvas_, at(from), at(to), colour, 3, edges_, 0, 0.35);
        return *this;
    }

    Span line(double angle) const {
        const auto spot = [&](double out) {
            return Spot{1.0 * at(angle, out).x, 1.0 * at(angle, out).y};
        };
        return {spot(-width / 2), spot(width / 2)};
    }
    Image image() const {
        return {canvas_.cols, canvas_.rows, {canvas_.datastart, canvas_.dataend}};
    }

    /// The same track without a picture: from the angle 0, in squares of 10 pixels. Each wall is
    /// moved away from the road by `slack` pixels.
    Draft truth(bool is_clockwise, double slack = 0) const {
        const auto point = [](cv::Point pixel) {
            return round_to_point((pixel.x - 4.5) / 10, (pixel.y - 4.5) / 10);
        };
        Outline outline;
        for (const double out : {width / 2 + slack, -width / 2 - slack}) {
            std::ranges::transform(lane(out), std::back_inserter(outline.walls.emplace_back()),
                                   point);
        }
        return make_draft({.shape = outline,
                           .finish_line = Line::facing(point(at(0, -width)), point(at(0, width)),
                                                       {0, is_clockwise ? 1 : -1})});
    }

private:
    cv::Mat canvas_;
    cv::LineTypes edges_;
    double phase_;
};

/// How far the walls read stray from the true ones, in squares, after a shift by whole squares.
double wall_error(const Layout& read, const Layout& truth) {
    const Point apart = (read.finish_line->from + read.finish_line->to) -
                        (truth.finish_line->from + truth.finish_line->to);
    const Point shift =
        round_to_point(std::round(to_squares(apart.x) / 2), std::round(to_squares(apart.y) / 2));
    std::vector<std::vector<cv::Point>> rings;
    for (const Polyline& wall : truth.outline()->walls) {
        auto& ring = rings.emplace_back();
        for (const Point point : wall) ring.emplace_back(point.x + shift.x, point.y + shift.y);
    }
    double worst = 0;
    for (const Segment& piece : read.outline()->pieces()) {
        const auto away = [&](int ring) {
            return std::abs(
                cv::pointPolygonTest(rings[ring], cv::Point2f(piece.to.x, piece.to.y), true));
        };
        worst = std::max(worst, std::min(away(0), away(1)));
    }
    return worst / units_per_square;
}

void expect_ring(const Draft& draft, const Ring& ring, bool is_clockwise = true) {
    ASSERT_FALSE(draft.has_errors()) << all_of(draft);
    const Draft truth = ring.truth(is_clockwise);
    EXPECT_EQ(draft.layout.finish_line->heading().y > 0, is_clockwise);
    EXPECT_NEAR(draft.road->nodes.size(), truth.road->nodes.size(),
                0.08 * truth.road->nodes.size());
    // The round ends of a painted line bulge into the walls.
    EXPECT_LT(wall_error(draft.layout, truth.layout), 0.3);
    // Walls graze nodes, so a pixel can decide a move, but nothing more than a pixel may.
    const int moves = optimum(draft);
    EXPECT_NEAR(moves, optimum(truth), 1);
    EXPECT_GE(moves, optimum(ring.truth(is_clockwise, 1)));
    EXPECT_LE(moves, optimum(ring.truth(is_clockwise, -1)));
}

const PictureOptions tens{.square_size = 10};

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
        EXPECT_THAT(all_of(read(image)),
                    testing::ContainsRegex("a square is taken to be (9|10) pixels"));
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
                has_cure("finish-line", testing::MatchesRegex("([0-9]+,){3}[0-9]+")));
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
            ASSERT_FALSE(draft.has_errors()) << all_of(draft);
            EXPECT_EQ(draft.layout.starts, grid.layout.starts);
            EXPECT_EQ(draft.road->nodes.size(), grid.road->nodes.size());
            EXPECT_EQ(optimum(draft), optimum(grid));
        }
    }
}

auto has_warning(const std::string& code) {
    return Contains(
        testing::AllOf(Field(&Finding::code, code), Field(&Finding::severity, Severity::warning)));
}

TEST(Drawing, KeepsTheFinishInPlaceBesideCellsOfAnotherColour) {
    const Draft draft = read(pixel_art(
        {"##################", "#........>.......#", "#........>.......#", "#......FF>.......#",
         "#......FF>.......#", "#........>.......#", "#........>.......#", "#.....######.....#",
         "#.....######.....#", "#................#", "#................#", "#................#",
         "#................#", "#................#", "##################"},
        cell_colours));
    ASSERT_FALSE(draft.has_errors()) << all_of(draft);
    EXPECT_EQ(draft.layout.finish_line->from.x, 9 * units_per_square);
    EXPECT_THAT(draft.layout.starts,
                testing::ElementsAre(Vec{7, 3}, Vec{8, 3}, Vec{7, 4}, Vec{8, 4}));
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
        ASSERT_FALSE(draft.has_errors()) << all_of(draft);
        EXPECT_EQ(draft.layout.outline()->walls.size(), 3) << all_of(draft);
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
    ASSERT_FALSE(draft.has_errors()) << all_of(draft);
    EXPECT_THAT(draft.layout.starts, testing::ElementsAre(Vec{4, 1}, Vec{4, 2}, Vec{4, 3}));
    EXPECT_LT(draft.layout.finish_line->heading().x, 0);
    ASSERT_EQ(draft.layout.checkpoint_lines.size(), 1);
    EXPECT_GT(optimum(draft), 6);
}

TEST(Source, AppliesTheOptionsOfEveryTrackAndWarnsOfThoseThatDoNotApply) {
    const std::string bytes = to_bmp(Ring(grass).fill(white).bar(0, black).image());
    const Source source = parse_source(bytes, "ring", {.rules = {{"laps", "3"}}});
    EXPECT_EQ(source.draft.layout.rules.laps, 3);
    EXPECT_TRUE(source.underlay);
    EXPECT_THAT(parse_source(bytes, "ring", {.start = Vec{0, 0}}).draft.findings,
                has_finding("start-off-road"));
    EXPECT_THAT(parse_source(bytes.substr(0, 99), "ring").draft.findings,
                has_finding("bad-picture"));
    EXPECT_THAT(all_of(parse_source("S..F", "text", {.picture = tens}).draft),
                HasSubstr("square-size has no effect"));
}

TEST(Source, PointsInPixelsAtAFinishGivenInTheInfield) {
    const PictureOptions options{.finish_line = Span{{280, 200}, {320, 220}}};
    for (const Image& image :
         {Ring(grass).fill(white).image(), Ring(white).outline(black, 2).image()}) {
        const Draft draft = read(image, options);
        EXPECT_THAT(draft.findings, has_finding("line-off-road"));
        EXPECT_THAT(all_of(draft), HasSubstr("at pixel 300,210: "));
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
    ASSERT_FALSE(draft.has_errors()) << all_of(draft);
    EXPECT_EQ(draft.road->nodes.size(), drawn.road->nodes.size());
    EXPECT_EQ(optimum(draft), optimum(drawn));
}

TEST(Render, DrawsEachPrimitiveAndAnyText) {
    using namespace draw;
    const Contours left{Contour::of({{0, 0}, {10, 10}})};
    const Scene scene{
        40,
        10,
        "\xff\xef\xbf\xbf",
        {Shape{{Contour::of({{0, 0}, {40, 10}})}, Colour{0xffffff}},
         Shape{
             .contours = {Contour::of({{0, 0}, {40, 10}})}, .fill = Colour{0xff0000}, .clip = left},
         Circle{{15, 5}, 4, Colour{0x00ff00}},
         Shape{.contours = {{{{25, 5}}}}, .pen = Pen{{0x0000ff}, 6}},
         draw::Text{{100, 0}, "\xff\xef\xbf\xbf\xef\xb7\x90"}}};
    const Image image = decode_image(to_png(scene), "scene");
    ASSERT_EQ(image.width, 80);
    const auto colour_at = [&](int x) {
        const std::uint8_t* pixel = &image.rgb[3 * (10 * image.width + 2 * x)];
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    };
    EXPECT_THAT((std::array{colour_at(5), colour_at(15), colour_at(25), colour_at(35)}),
                testing::ElementsAre(0xff0000, 0x00ff00, 0x0000ff, 0xffffff));
    EXPECT_THAT(to_pdf(scene, papers[0]), testing::StartsWith("%PDF"));
}

}  // namespace
}  // namespace racetrack::test
