// Pictures as the page opens them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "solver/engine/engine.hpp"
#include "solver/engine/pictures.hpp"
#include "solver/io/file_io.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/png_track.hpp"
#include "tests/vision/drawings.hpp"

namespace racetrack::test {
namespace {

Json answer_to(const std::string& command, const std::string& track, Json keys = Json::object()) {
    keys["command"] = command;
    keys["track"] = track;
    return Engine({with_pictures()}).answer(keys, {});
}

std::vector<std::string> codes_in(const Json& answer) {
    std::vector<std::string> codes;
    for (const Json& finding : answer["findings"]) codes.push_back(finding["code"]);
    return codes;
}

/// So small that its picture has large squares. The way is 1 or -1.
std::string small_circuit(int way) {
    const Circuit made = Engine().run(GenerateRequest{{.seed = 1, .size = {20, 20}}}, {});
    Layout layout = made.outline->draft.layout;
    layout.name = "Small";
    layout.rules.laps = 2;
    if (way < 0) std::swap(layout.finish_line->from, layout.finish_line->to);
    return write_outline(layout);
}

/// Positive if the finish lines of two opened tracks face alike.
double agreement_of(const Json& one, const Json& other) {
    const auto heading = [](const Json& opened) {
        const Json& pair = opened.at("track").at("finish").at("heading");
        return Spot{pair[0], pair[1]};
    };
    return dot(heading(one), heading(other));
}

std::string exported_png(const std::string& track, bool lap = false) {
    return answer_to("export", track, {{"type", "png"}, {"lap", lap}}).at("bytes");
}

TEST(Opening, KeepsTheWallsOfAPictureWithoutAFinish) {
    cv::Mat canvas(400, 500, CV_8UC3, cv::Scalar::all(255));
    for (const int radius : {120, 170}) cv::circle(canvas, {250, 200}, radius, {}, 2);
    const Json opened = answer_to("open", to_bmp(image_of(canvas)));
    EXPECT_THAT(codes_in(opened), ::testing::Contains("no-finish"));
    ASSERT_TRUE(opened["track"].is_object());
    EXPECT_EQ(opened["track"]["walls"].size(), 2);
    EXPECT_EQ(opened["track"]["finish"], nullptr);
}

TEST(Opening, GivesBackTheTrackOfOurOwnPng) {
    for (const std::string& track : {small_circuit(1), small_circuit(-1),
                                     read_file(RACETRACK_SOURCE_DIR "/tracks/harbour.track")}) {
        const Json original = answer_to("open", track)["track"];
        ASSERT_TRUE(original.is_object());
        for (const bool lap : {false, true})
            EXPECT_EQ(answer_to("open", exported_png(track, lap))["track"], original);
    }
}

TEST(Opening, ReadsTheArrowInACopyOfOurOwnPng) {
    for (const int way : {1, -1}) {
        const Image pixels = decode_image(exported_png(small_circuit(way)), "track.png");
        const Json opened = answer_to("open", encode_jpeg(pixels));
        EXPECT_THAT(codes_in(opened), ::testing::Contains("direction-read"));
        EXPECT_GT(agreement_of(opened, answer_to("open", small_circuit(way))), 0);
    }
}

TEST(Opening, SendsACopyOfOurOwnPngToItsOriginal) {
    const std::string png = exported_png(read_file(RACETRACK_SOURCE_DIR "/tracks/oval.track"));
    const Draft copy = read(decode_image(png, "oval.png"));
    EXPECT_THAT(copy.findings, has_finding("stamp-missing"));
    EXPECT_THAT(findings_of(copy), ::testing::HasSubstr("open the original file"));
}

TEST(Opening, TrustsNoTrackInAPngThatWasChanged) {
    const std::string png = exported_png(small_circuit(-1));
    ASSERT_TRUE(track_in_png(png));
    for (const std::size_t at : {png.find("IDAT") + 9, png.find("raCE") - 4, png.find("Small")}) {
        std::string changed = png;
        changed.at(at) ^= 1;
        EXPECT_FALSE(track_in_png(changed)) << at;
    }
    EXPECT_FALSE(track_in_png(png.substr(0, png.size() - 1)));
}

TEST(Opening, ReadsThePixelsOfOurOwnPngWhenAnOptionAsks) {
    const std::string png = exported_png(small_circuit(1));
    EXPECT_LT(agreement_of(answer_to("open", png, {{"direction", "clockwise"}}),
                           answer_to("open", png, {{"direction", "anticlockwise"}})),
              0);
}

TEST(Opening, NamesNoCommandForAPictureOfAnotherKind) {
    const std::string message = answer_to("open", "%PDF-1.5\n")["findings"][0]["message"];
    EXPECT_THAT(message, ::testing::EndsWith("take a screenshot of it"));
}

}  // namespace
}  // namespace racetrack::test
