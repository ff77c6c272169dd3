#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <sstream>

#include "tests/cli/program.hpp"
#include "tests/support/bitmaps.hpp"

namespace racetrack::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Pictures : public testing::Test, public Folder {
protected:
    static std::string ring(char line) {
        std::vector<std::string> rows{"############", "#....>.....#", "#....>.....#",
                                      "#....>.....#", "#...####...#", "#..........#",
                                      "#..........#", "#..........#", "############"};
        for (std::string& row : rows) std::ranges::replace(row, '>', line);
        return to_bmp(pixel_art(rows, {{'#', 0x006400}, {'.', 0xffffff}, {'>', 0}}));
    }

    /// A grid of road with this many squares from its left wall to its right.
    static std::string field(int width, int height) {
        std::string text;
        for (int y = 0; y < height; ++y) text += 'S' + std::string(width - 2, '.') + "F\n";
        return text;
    }

    struct Page {
        int width = 0;
        int height = 0;
        std::string grey;
    };

    /// At ten pixels a millimetre.
    std::vector<Page> print(const std::string& name) const {
        const std::string command = fmt::format("pdftoppm -gray -r 254 '{}' > '{}'",
                                                path(name).string(), path("pages").string());
        EXPECT_EQ(std::system(command.c_str()), 0);
        std::istringstream stream(read("pages"));
        std::vector<Page> pages;
        std::string word;
        for (Page page; stream >> word >> page.width >> page.height >> word;
             pages.push_back(page)) {
            page.grey.resize(static_cast<std::size_t>(page.width) * page.height);
            stream.ignore().read(page.grey.data(), std::ssize(page.grey));
        }
        return pages;
    }

    /// Millimetres between the outermost upright walls.
    static double wall_to_wall(const Page& page) {
        std::vector<int> walls;
        for (int x = 0; x < page.width; ++x) {
            int run = 0;
            for (int y = 0; y < page.height && run < 300; ++y)
                run = static_cast<std::uint8_t>(page.grey[y * page.width + x]) < 70 ? run + 1 : 0;
            if (run == 300) walls.push_back(x);
        }
        const auto first_end =
            std::ranges::adjacent_find(walls, [](int a, int b) { return b > a + 1; });
        return first_end == walls.end() ? 0 : (walls.back() - *first_end) / 10.0;
    }
};

TEST_F(Pictures, AreTracksInEveryCommand) {
    write("ring.bmp", ring('>'));
    const Result solved =
        run({"solve", "-", "--save", "lap.json", "--draw", "lap.png"}, {.input = ring('>')});
    EXPECT_EQ(solved.code, 0);
    EXPECT_THAT(solved.err, HasSubstr("a square is taken to be 1 pixel"));
    EXPECT_THAT(read("lap.png"), StartsWith("\x89PNG"));
    for (std::vector<std::string> command :
         std::vector<std::vector<std::string>>{{"solve"},
                                               {"analyze"},
                                               {"duel"},
                                               {"check"},
                                               {"review", "lap.json"},
                                               {"convert", "-o", "ring.json"}}) {
        command.insert(command.begin() + 1, {"ring.bmp", "--draw", command[0] + ".svg"});
        EXPECT_EQ(run(command).code, 0) << command[0];
        EXPECT_THAT(read(command[0] + ".svg"), HasSubstr("data:image/jpeg;base64,/9j/"))
            << command[0];
    }
    EXPECT_EQ(run({"review", "ring.json", "lap.json"}).code, 0);
    EXPECT_EQ(run({"convert", "ring.bmp", "-o", "clean.svg"}).code, 0);
    EXPECT_THAT(read("clean.svg"), Not(HasSubstr("<image")));
}

TEST_F(Pictures, AreDrawnEvenWhenRefused) {
    write("ring.bmp", ring('.'));
    for (const std::string command : {"solve", "check"}) {
        const Result refused = run({command, "ring.bmp", "--draw", command + ".svg"});
        EXPECT_NE(refused.code, 0);
        EXPECT_THAT(refused.err + refused.out, HasSubstr("--finish-line"));
        EXPECT_THAT(read(command + ".svg"), HasSubstr("<image"));
    }
    EXPECT_EQ(run({"solve", "ring.bmp", "--finish-line", "5,1 5,3", "--direction",
                   "counterclockwise", "--road-color", "#FFFFFF", "--wall-colour", "green"})
                  .code,
              0);
}

TEST_F(Pictures, HaveFlagsThatSayWhatTheyExpect) {
    for (const auto& [flag, value] :
         std::vector<std::pair<std::string, std::string>>{{"--finish-line", "1,2,3"},
                                                          {"--finish-line", "1,2,1,2"},
                                                          {"--start-line", "1,2,3,nan"},
                                                          {"--square-size", "0.1"},
                                                          {"--direction", "up"},
                                                          {"--wall-colour", "12345g"},
                                                          {"--paper-square", "1"},
                                                          {"--paper", "a9"}}) {
        const Result result = run({"solve", "absent.png", flag, value});
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.err, HasSubstr("expected")) << flag << ' ' << value;
    }
}

TEST_F(Pictures, PrintAtTrueSize) {
    write("field.track", field(24, 10));
    for (const auto& [paper, width, square] :
         {std::tuple("a4", 2100, 5.0), std::tuple("letter", 2159, 6.35)}) {
        ASSERT_EQ(run({"convert", "field.track", "-o", "blank.pdf", "--paper", paper}).code, 0);
        const std::vector<Page> pages = print("blank.pdf");
        ASSERT_EQ(pages.size(), 1);
        EXPECT_NEAR(pages[0].width, width, 1);
        EXPECT_NEAR(wall_to_wall(pages[0]), 24 * square, 0.2);
    }
}

TEST_F(Pictures, PrintWithSquaresOfAChosenSize) {
    write("field.track", field(18, 10));
    ASSERT_EQ(run({"convert", "field.track", "-o", "blank.pdf", "--paper-square", "10"}).code, 0);
    EXPECT_NEAR(wall_to_wall(print("blank.pdf").at(0)), 180, 0.2);
}

TEST_F(Pictures, PrintAFullSheetOnWhiteWithNumberedAxes) {
    ASSERT_EQ(run({"generate", "--seed", "2", "-o", "full.pdf"}).err, "");
    const std::string grey = print("full.pdf").at(0).grey;
    EXPECT_GT(std::ranges::count(grey, '\xff'), 0.75 * static_cast<double>(grey.size()));
    ASSERT_EQ(std::system(fmt::format("pdftotext '{}'", path("full.pdf").string()).c_str()), 0);
    EXPECT_THAT(read("full.txt"), testing::AllOf(HasSubstr("35"), HasSubstr("53")));
}

TEST_F(Pictures, TurnTheSheetThenTakeMoreThenShrink) {
    const auto convert = [&](int width) {
        return run({"convert", "-", "-o", "blank.pdf"}, {.input = field(width, 10)}).err;
    };
    EXPECT_EQ(convert(50), "");
    const std::vector<Page> turned = print("blank.pdf");
    ASSERT_EQ(turned.size(), 1);
    EXPECT_NEAR(wall_to_wall(turned[0]), 250, 0.2);
    EXPECT_EQ(convert(56), "");
    const std::vector<Page> bare = print("blank.pdf");
    ASSERT_EQ(bare.size(), 1);
    EXPECT_NEAR(wall_to_wall(bare[0]), 280, 0.2);
    EXPECT_THAT(convert(100), HasSubstr("takes 2 sheets"));
    EXPECT_EQ(print("blank.pdf").size(), 2);
    EXPECT_THAT(convert(3000), HasSubstr("shrunk"));
    EXPECT_EQ(print("blank.pdf").size(), 1);
}

}  // namespace
}  // namespace racetrack::test
