// Our own PDF, printed by Poppler, played on, and photographed.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "solver/engine/engine.hpp"
#include "solver/io/file_io.hpp"
#include "solver/io/load.hpp"
#include "solver/io/stamp.hpp"
#include "solver/vision/raster.hpp"
#include "tests/vision/camera.hpp"
#include "tests/vision/judge.hpp"

namespace racetrack::testing {
namespace {

Layout bundled(const std::string& name) {
    return read_draft(RACETRACK_SOURCE_DIR "/tracks/" + name).layout;
}

Layout circuit(std::int64_t seed) {
    GenerateRequest request;
    request.wanted.seed = seed;
    return Engine().run(request, {}).outline->draft.layout;
}

/// One sheet, at `page_fineness`.
struct Printout {
    Image image;
    Frame frame;

    explicit Printout(const Layout& layout, double square = 5) {
        const auto name = std::filesystem::temp_directory_path() / fmt::format("print{}", getpid());
        std::ofstream(name) << Engine({with_pictures()})
                                   .draw(Reading({make_draft(layout)}), {"pdf", 0, square})
                                   .bytes;
        const std::string command = fmt::format("pdftoppm -singlefile -r {0} '{1}' '{1}'",
                                                page_fineness * 25.4 / square, name.string());
        EXPECT_EQ(std::system(command.c_str()), 0);
        image = decode_image(read_file(name.string() + ".ppm"), "page");
        std::filesystem::remove(name);
        std::filesystem::remove(name.string() + ".ppm");
        frame = read_picture(image, "page").frame;
    }

    cv::Point pixel_of(Spot spot) const { return picture::to_pixel(frame.to_pixel(spot)); }

    void mark(const Span& span, const cv::Scalar& colour, int width) const {
        cv::Mat page = picture::view_of(image);
        cv::line(page, pixel_of(span.from), pixel_of(span.to), colour, width, cv::LINE_AA);
    }

    /// A line with a dot on each of its nodes.
    void play(const std::vector<Vec>& nodes, const cv::Scalar& colour) const {
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const Spot to = picture::spot_of(nodes[i]);
            mark({picture::spot_of(nodes[i - 1]), to}, colour, 2);
            mark({to, to}, colour, 8);
        }
    }

    Draft read(const Camera& camera = {}) const { return read_photo(photograph(image, camera)); }
};

void expect_same_track(const Draft& read, Layout truth) {
    ASSERT_FALSE(read.has_errors()) << findings_of(read);
    truth = make_draft(truth).layout;
    truth.name = read.layout.name;
    if (truth.outline() != nullptr) {
        const Verdict verdict = judge(read, truth);
        EXPECT_EQ(verdict.kind, Verdict::Kind::right) << verdict.why;
        truth.shape = read.layout.shape;
    }
    EXPECT_TRUE(read.layout == truth);
}

TEST(Printout, ComesBackFromAPhotoWithAGameOnIt) {
    int seed = 0;
    for (const Layout& layout :
         {circuit(2), circuit(4), circuit(7), bundled("figure-eight.json"), bundled("clover.json"),
          bundled("oval.track"), bundled("islands.track"), bundled("hill-climb.track")}) {
        SCOPED_TRACE(layout.name);
        Printout sheet(layout);
        expect_same_track(sheet.read(), layout);
        sheet.play(best_line(make_track(make_draft(layout))), cv::Scalar::all(80));
        expect_same_track(sheet.read(random_camera(++seed)), layout);
    }
}

TEST(Printout, ComesBackInGreyWhicheverWayUp) {
    const Layout layout = bundled("islands.track");
    Printout sheet(layout, 4);
    cv::Mat page = picture::view_of(sheet.image);
    cv::transform(page, page, cv::Matx33f::all(1.0F / 3));
    for (const double turn : {1.6, 3.0, 4.5}) expect_same_track(sheet.read({.turn = turn}), layout);
}

TEST(Printout, KeepsWallsOfFewCornersExactly) {
    const Draft drawn = parse_draft(R"({"racetrack": 1, "walls": [
        [[-9, 100], [9, 100], [9, 112], [-9, 112], [-9, 100]], [[-5, 106], [5, 106]]],
        "finish": {"from": [0, 100], "to": [0, 106], "heading": [1, 0]}})",
                                    "box");
    const Draft read = Printout(drawn.layout, 8).read(random_camera(3));
    expect_same_track(read, drawn.layout);
    EXPECT_TRUE(read.layout.shape == drawn.layout.shape);
}

TEST(Printout, WarnsOfOptionsThatItOverrules) {
    const Draft read = read_photo(photograph(Printout(bundled("oval.track")).image, {}),
                                  {.direction = Direction::anticlockwise});
    EXPECT_EQ(read.findings.back().code, "option-ignored");
}

TEST(Printout, IsRefusedIfItsWallsOrItsStampAreSpoilt) {
    const auto refusal = [](const Layout& layout, const Span& span, double shade, int width) {
        Printout sheet(layout);
        sheet.mark(span, cv::Scalar::all(shade), width);
        return sheet.read().findings.back().code;
    };
    EXPECT_EQ(refusal(circuit(2), {{4.5, 20}, {4.5, 21}}, 255, 20), "walls-changed");
    EXPECT_EQ(refusal(bundled("oval.track"), {{12.5, 1}, {12.5, 3}}, 0, 7), "walls-changed");
    EXPECT_EQ(refusal(circuit(2), {{15, 55.5}, {20, 55.5}}, 255, 32), "stamp-unclear");
}

TEST(Printout, WarnsIfItsStampIsNotInThePicture) {
    const auto warnings = [](const Draft& read) {
        return std::ranges::count(read.findings, "stamp-missing", &Finding::code);
    };
    const Printout sheet(circuit(2));
    sheet.mark({{0, 56}, {40, 56}}, cv::Scalar::all(255), 2 * page_fineness + 8);
    EXPECT_EQ(warnings(sheet.read()), 1);
    for (int seed = 11; seed <= 13; ++seed) {
        const Camera camera = random_camera(seed);
        EXPECT_EQ(warnings(sheet.read(camera)), 1) << seed;
        const Paper graph_paper{.has_bold_fifth_lines = true};
        EXPECT_EQ(warnings(read_photo(photograph(random_sketch(seed).sketch, graph_paper, camera))),
                  0)
            << seed;
    }
}

TEST(Printout, NoChangedModuleGivesAnotherStamp) {
    const std::vector<Vec> black = write_stamp(bundled("islands.track"), {{0, 0}, {48, 36}});
    const auto read_but_for = [&](Vec changed) {
        return read_stamp(
            [&](Vec at) { return (std::ranges::count(black, at) > 0) != (at == changed); });
    };
    ASSERT_TRUE(read_but_for({-1, -1}));
    for (int x = 0; x <= black.back().x; ++x) EXPECT_FALSE(read_but_for({x, 1})) << x;
}

}  // namespace
}  // namespace racetrack::testing
