#include "solver/vision/image/image.hpp"

#include <gmock/gmock.h>
#include <png.h>
// clang-format off
#include <cstdio>
#include <jpeglib.h>
// clang-format on

#include <random>

#include "solver/track/finding.hpp"
#include "tests/support/bitmaps.hpp"

namespace racetrack::test {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Image blocks(const std::vector<std::string>& rows) {
    return pixel_art(rows,
                     {{'r', 0xff0000},
                      {'g', 0x00ff00},
                      {'b', 0x0000ff},
                      {'k', 0},
                      {'w', 0xffffff},
                      {'y', 0xffff00}},
                     16);
}

const Image flag = blocks({"rgb", "kwy"});

double mean_error(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height) return 255;
    double sum = 0;
    for (std::size_t i = 0; i < a.rgb.size(); ++i) sum += std::abs(a.rgb[i] - b.rgb[i]);
    return sum / static_cast<double>(a.rgb.size());
}

std::string to_png(int width, int height, png_uint_32 format, const void* pixels) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(height),
                  .format = format};
    std::size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    EXPECT_NE(png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels, 0, nullptr), 0);
    return bytes.substr(0, size);
}

/// 16 by 16 pixels of one colour, in several scans.
std::string progressive_jpeg(J_COLOR_SPACE space, const std::vector<std::uint8_t>& pixel) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct info{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* buffer = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&info, &buffer, &size);
    info.image_width = info.image_height = 16;
    info.input_components = static_cast<int>(pixel.size());
    info.in_color_space = space;
    jpeg_set_defaults(&info);
    jpeg_simple_progression(&info);
    jpeg_start_compress(&info, TRUE);
    std::vector<std::uint8_t> row;
    for (int x = 0; x < 16; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
    for (JSAMPROW start = row.data(); info.next_scanline < 16;)
        jpeg_write_scanlines(&info, &start, 1);
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    std::string bytes(buffer, buffer + size);
    std::free(buffer);
    return bytes;
}

/// A red pixel and a transparent one.
const std::string gif =
    "GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\0\0!\xf9\4\1\0\0\1\0,\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0;"s;

std::vector<std::string> samples() {
    return {encode_jpeg(flag), to_png(flag.width, flag.height, PNG_FORMAT_RGB, flag.rgb.data()),
            gif, to_bmp(flag)};
}

std::string refusal_of(const std::string& bytes) {
    try {
        decode_image(bytes, "picture");
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(Image, DecodesEachKind) {
    const auto files = samples();
    EXPECT_LT(mean_error(decode_image(files[0], "a.jpg"), flag), 10);
    EXPECT_EQ(mean_error(decode_image(files[1], "a.png"), flag), 0);
    EXPECT_EQ(mean_error(decode_image(files[3], "a.bmp"), flag), 0);
    EXPECT_LT(
        mean_error(decode_image(progressive_jpeg(JCS_GRAYSCALE, {0}), "grey.jpg"), blocks({"k"})),
        3);
    EXPECT_LT(mean_error(decode_image(progressive_jpeg(JCS_CMYK, {255, 255, 0, 255}), "inks.jpg"),
                         blocks({"y"})),
              3);
}

TEST(Image, DecodesNetpbmInFiguresAndInBytes) {
    const auto decoded = [](const std::string& bytes) { return decode_image(bytes, "a").rgb; };
    for (const std::string& bytes :
         {"P3\n# by hand\n2 1 # wide\n15\n15 0 0\n0 5 15"s, "P6 2 1 255\n\xff\0\0\0\x55\xff"s,
          "P6\r\n2 1\r\n255\r\n\xff\0\0\0\x55\xff"s,
          "P6\n2 1\n65535\n\xff\xff\0\0\0\0\0\0\x55\x55\xff\xff"s})
        EXPECT_THAT(decoded(bytes), ElementsAre(255, 0, 0, 0, 85, 255)) << bytes;
    for (const std::string& bytes :
         {"P2 1 2 3 0 3\n"s, "P5 1 2 10\n\0\n"s, "P1\n1 2\n10"s, "P4\n1 2\n\x80\x7f"s})
        EXPECT_THAT(decoded(bytes), ElementsAre(0, 0, 0, 255, 255, 255)) << bytes;
    EXPECT_THAT(refusal_of("P2 2 2 3 0 1 2"), HasSubstr("cut off"));
    EXPECT_THAT(refusal_of("P5 2 2 255\nabc"), HasSubstr("cut off"));
    EXPECT_THAT(refusal_of("P2 2 1 3 0 4"), HasSubstr("above the header's maximum"));
    EXPECT_THAT(refusal_of("P2 2 1 3 0 x"), HasSubstr("no number"));
    EXPECT_THAT(refusal_of("P5 16448 16448 255\n"), HasSubstr("16448 by 16448 pixels"));
    for (const char* text : {"P1..G\n", "P2\n#####\n#S.F#\n#####\n", "P1 2024 05\nS..F\n",
                             "P1111\n10003\n", "P3 ring\nS..F\n"})
        EXPECT_FALSE(is_picture(text)) << text;
}

TEST(Image, DecodesAnInterlacedPngOfSixteenBits) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp to, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(data, data + count);
    };
    png_set_write_fn(png, &bytes, append, nullptr);
    png_set_IHDR(png, info, flag.width, flag.height, 16, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_ADAM7,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    std::vector<std::uint8_t> samples;
    for (const std::uint8_t sample : flag.rgb) samples.insert(samples.end(), 2, sample);
    std::vector<png_bytep> rows(flag.height);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &samples[y * flag.width * 6];
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    EXPECT_EQ(mean_error(decode_image(bytes, "a.png"), flag), 0);
}

TEST(Image, TakesABitmapsColoursFromItsPaletteAlone) {
    // OS/2's header, for two pixels of so many bits, and a palette of red and blue.
    const auto bitmap = [](char bits, char row) {
        return "BM\x24\0\0\0\0\0\0\0\x20\0\0\0\x0c\0\0\0\2\0\1\0\1\0"s + bits +
               "\0\0\0\xff\xff\0\0"s + row + "\0\0\0"s;
    };
    for (const std::string& bytes : {bitmap(1, 0x40), bitmap(4, 0x01)})
        EXPECT_THAT(decode_image(bytes, "a.bmp").rgb, ElementsAre(255, 0, 0, 0, 0, 255));
    EXPECT_THAT(refusal_of(bitmap(4, 0x02)), HasSubstr("not in its palette"));
}

TEST(Image, SkipsThePaddingOfAJpeg) {
    for (const std::string& whole : {encode_jpeg(flag), progressive_jpeg(JCS_GRAYSCALE, {90})}) {
        for (const std::size_t at : {whole.size(), whole.size() - 2, whole.rfind("\xff\xda")}) {
            for (const char fill : {'\0', '\xff', ' '}) {
                EXPECT_EQ(decode_image(std::string(whole).insert(at, 3000, fill), "a.jpg").rgb,
                          decode_image(whole, "a.jpg").rgb);
            }
        }
    }
}

TEST(Image, LaysTransparencyOnWhite) {
    EXPECT_THAT(decode_image(gif, "a.gif").rgb, ElementsAre(255, 0, 0, 255, 255, 255));
    const std::array<std::uint8_t, 8> rgba{0, 0, 0, 0, 0, 0, 255, 128};
    EXPECT_THAT(decode_image(to_png(2, 1, PNG_FORMAT_RGBA, rgba.data()), "a.png").rgb,
                ElementsAre(255, 255, 255, 127, 127, 255));
}

TEST(Image, AppliesEveryExifOrientation) {
    const std::vector<std::vector<std::string>> upright{
        {"rgb", "kwy"},     {"bgr", "ywk"},     {"ywk", "bgr"},     {"kwy", "rgb"},
        {"rk", "gw", "by"}, {"kr", "wg", "yb"}, {"yb", "wg", "kr"}, {"by", "gw", "rk"}};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        const std::string exif = "\xff\xe1\0\x22"s +
                                 "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation +
                                 "\0\0\0\0\0\0\0"s;
        EXPECT_LT(mean_error(decode_image(encode_jpeg(flag).insert(2, exif), "a.jpg"),
                             blocks(upright[orientation - 1])),
                  10)
            << int{orientation};
    }
}

TEST(Image, RefusesAFileThatIsCutOffAnywhere) {
    for (const std::string& whole : samples()) {
        // A GIF's last byte only says that no frame follows.
        for (std::size_t size = 18; size + 1 < whole.size(); ++size) {
            ASSERT_THAT(refusal_of(whole.substr(0, size)), HasSubstr("cut off"))
                << whole.substr(0, 4) << size;
        }
    }
}

TEST(Image, RefusesDamage) {
    auto files = samples();
    EXPECT_THAT(refusal_of(files[0].erase(files[0].size() - 60, 50)),
                HasSubstr("cannot be decoded"));
    files[1][files[1].find("IDAT") + 20] ^= 1;
    EXPECT_THAT(refusal_of(files[1]), HasSubstr("cannot be decoded"));
}

TEST(Image, GivesAWholePictureOrARefusalForAnyChangedByte) {
    std::mt19937 random(1);
    for (const std::string& whole : samples()) {
        for (int trial = 0; trial < 150; ++trial) {
            std::string bytes = whole;
            bytes[random() % std::min<std::size_t>(bytes.size(), 700)] =
                static_cast<char>(random());
            try {
                const Image image = decode_image(bytes, "picture");
                EXPECT_EQ(image.rgb.size(), std::size_t{3} * image.width * image.height);
            } catch (const InputError& error) {
                EXPECT_EQ(error.file(), "picture");
            }
        }
    }
}

TEST(Image, RefusesAClaimOfTooManyPixels) {
    auto files = samples();
    files[0].replace(files[0].find("\xff\xc0") + 5, 4, "@@@@");
    files[1].replace(16, 8, "\0\0@@\0\0@@"s);
    files[2].replace(6, 4, "@@@@");
    files[3].replace(18, 8, "@@\0\0@@\0\0"s);
    for (const std::string& bytes : files)
        EXPECT_THAT(refusal_of(bytes), HasSubstr("16448 by 16448 pixels"));
}

TEST(Image, AdvisesOnOtherKindsAndLeavesTextAlone) {
    EXPECT_THAT(refusal_of("\0\0\0\x18"s + "ftypheic"), HasSubstr("heif-convert"));
    EXPECT_THAT(refusal_of("RIFF\1\1\0\0WEBPVP8 "s), HasSubstr("dwebp"));
    EXPECT_THAT(refusal_of("%PDF-1.5\n"), HasSubstr("pdftoppm"));
    EXPECT_FALSE(is_picture("BMW test ring, north loop\nS....F\n"));
    EXPECT_FALSE(is_picture(""));
}

}  // namespace
}  // namespace racetrack::test
