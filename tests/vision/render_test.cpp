// Scenes as Cairo draws them.
#include <gmock/gmock.h>

#include "solver/draw/output.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack::draw {
namespace {

TEST(Render, DrawsEachPrimitiveAndAnyText) {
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
         Text{{100, 0}, "\xff\xef\xbf\xbf\xef\xb7\x90"}}};
    const Image image = decode_image(to_png(scene), "scene");
    ASSERT_EQ(image.width, 80);
    const auto colour_at = [&](int x) {
        const std::uint8_t* pixel = &image.rgb[3 * (10 * image.width + 2 * x)];
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    };
    EXPECT_THAT((std::array{colour_at(5), colour_at(15), colour_at(25), colour_at(35)}),
                ::testing::ElementsAre(0xff0000, 0x00ff00, 0x0000ff, 0xffffff));
    EXPECT_THAT(to_pdf(scene, papers[0]), ::testing::StartsWith("%PDF"));
}

}  // namespace
}  // namespace racetrack::draw
