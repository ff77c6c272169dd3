#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "solver/draw/contours.hpp"
#include "solver/draw/labels.hpp"
#include "solver/draw/output.hpp"
#include "solver/draw/palette.hpp"
#include "solver/draw/pictures.hpp"
#include "solver/draw/text_picture.hpp"
#include "solver/io/load.hpp"

namespace racetrack::draw {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Track parse(std::string_view text) {
    return make_track(parse_draft(std::string(text), "test"));
}

Scene scene_of(const Track& track, const Path& line, std::string_view title = "Title") {
    Sheet sheet(extent(track, line));
    draw_track(sheet, track, &track.road);
    draw_line(sheet, line);
    return std::move(sheet).finish(title, "caption");
}

bool is_inside(const Contours& contours, Spot spot) {
    bool inside = false;
    for (const Contour& contour : contours) {
        Spot from = contour.spots.back();
        for (const Spot to : contour.spots) {
            if ((from.y > spot.y) != (to.y > spot.y) &&
                spot.x < from.x + (to.x - from.x) * (spot.y - from.y) / (to.y - from.y)) {
                inside = !inside;
            }
            from = to;
        }
    }
    return inside;
}

Rect area_of(const Text& text) {
    const double width = text_width(text.text, text.size, text.bold);
    const double left = text.at.x - width * static_cast<int>(text.anchor) / 2;
    return {{left, text.at.y - text.size * 0.72}, {left + width, text.at.y}};
}

// Returns how many texts there are.
std::size_t expect_legible(const Scene& scene) {
    const Rect page{{}, {scene.width, scene.height}};
    std::vector<Rect> areas;
    for (const Item& item : scene.items) {
        const Text* text = std::get_if<Text>(&item);
        if (text == nullptr) continue;
        const Rect area = area_of(*text);
        EXPECT_TRUE(page.contains(area.min) && page.contains(area.max)) << text->text;
        for (const Rect& other : areas) {
            EXPECT_FALSE(area.min.x < other.max.x && other.min.x < area.max.x &&
                         area.min.y < other.max.y && other.min.y < area.max.y)
                << text->text;
        }
        areas.push_back(area);
    }
    return areas.size();
}

RC_GTEST_PROP(Patch, EnclosesExactlyItsCells, ()) {
    const Box nodes{{-3, 2}, {5, 8}};
    const auto cells =
        *rc::gen::container<std::vector<bool>>(nodes.area(), rc::gen::arbitrary<bool>());
    const auto node_of = [&](int i) {
        return nodes.min + Vec{i % nodes.width(), i / nodes.width()};
    };
    const Viewport view(nodes, {});
    Patch patch(view);
    for (int i = 0; i < nodes.area(); ++i) {
        if (cells[i]) patch.add(node_of(i));
    }
    const Contours contours = patch.contours();
    for (int i = 0; i < nodes.area(); ++i) {
        RC_ASSERT(is_inside(contours, view.at(node_of(i))) == cells[i]);
    }
}

TEST(Patch, MergesCellsIntoOutlines) {
    const Viewport view({{0, 0}, {9, 9}}, {});
    Patch patch(view);
    for (int i = 0; i < 100; ++i) {
        if (i != 55) patch.add({i % 10, i / 10});
    }
    const Contours contours = patch.contours();
    ASSERT_EQ(contours.size(), 2U);
    EXPECT_EQ(contours[0].spots.size(), 4U);
    EXPECT_TRUE(is_clockwise(contours[0]));
    EXPECT_FALSE(is_clockwise(contours[1]));
}

TEST(Picture, NumbersEveryMoveOfASmallTrack) {
    Path line;
    for (const int x : {0, 1, 3, 4, 4, 3}) line.push_back({{x, 0}, {1, 0}});
    const Scene scene = scene_of(parse("S...F"), line);
    std::multiset<std::string> bold;
    for (const Item& item : scene.items) {
        if (const Text* text = std::get_if<Text>(&item); text && text->bold)
            bold.insert(text->text);
    }
    EXPECT_THAT(bold, testing::ElementsAre("0", "1", "2", "3", "4", "5", "Title"));
    expect_legible(scene);
}

TEST(Picture, StaysSmallAndLegibleAtAnySize) {
    for (const Vec size : {Vec{9, 6}, {70, 40}, {1250, 2000}, {100'000, 1}, {1, 100'000}}) {
        SCOPED_TRACE(to_string(size));
        Grid grid(size.x, size.y);
        for (int i = 0; i < size.x * size.y; ++i) grid.set({i % size.x, i / size.x}, Cell::road);
        const Vec corner = size - Vec{1, 1};
        grid.set(corner, Cell::finish);
        Path line{{}};
        // A line that is folded on itself, so that labels compete for room.
        for (int move = 1; move < 700; ++move) {
            const Vec at{corner.x * (move % 200) / 200, corner.y * (move % 230) / 230};
            line.push_back({at, at - line.back().at});
        }
        const Scene scene =
            scene_of(make_track(make_draft({.shape = grid, .starts = {{0, 0}}})), line);
        EXPECT_LT(std::max(scene.width, scene.height), 1900);
        EXPECT_LT(to_svg(scene).size(), 150'000U);
        EXPECT_GT(expect_legible(scene), 30U);
    }
}

TEST(Picture, ANameStaysText) {
    const std::string svg =
        to_svg(scene_of(parse("S.F"), {}, "<script>&\x01\xff\xEF\xBF\xBF</script>"));
    EXPECT_THAT(
        svg, AllOf(HasSubstr("&lt;script&gt;&amp;"), Not(HasSubstr("<script")),
                   Not(HasSubstr("\x01")), Not(HasSubstr("\xff")), Not(HasSubstr("\xEF\xBF\xBF"))));
}

TEST(Picture, ALongNameFitsThePage) {
    std::string name;
    for (int i = 0; i < 500; ++i) name += "Wü";
    const Scene scene = scene_of(parse("S.F"), {}, name);
    expect_legible(scene);
    EXPECT_THAT(to_svg(scene), AllOf(HasSubstr("…</text>"), Not(HasSubstr("\xEF\xBF\xBD"))));
}

TEST(Picture, ShowsAnOutlineWithoutARoad) {
    const Layout layout{.shape = Outline{{{{0, 0}, {5000, 0}}, {{2000, 2000}}}}};
    Sheet sheet(extent(layout));
    draw_track(sheet, layout, nullptr);
    draw_nodes(sheet, std::vector<Vec>{{1, 1}}, palette::corridor, "here");
    EXPECT_THAT(to_svg(std::move(sheet).finish("", "")),
                AllOf(HasSubstr("l300 0"), HasSubstr(">here<"), Not(HasSubstr("nan"))));
}

TEST(TextPicture, ShowsAGrid) {
    const Track track = parse("######\n#S.1F#\n#S#..#\n######");
    TextPicture picture(track, track.road, TextPicture::window_for(track.road), 80);
    picture.number_moves({{{1, 1}}, {{2, 1}}, {{2, 1}}, {{40, 1}}}, Tint::red);
    EXPECT_EQ(picture.to_string(false),
              "    0  1  2  3  4  5\n"
              "0   #  #  #  #  #  #\n"
              "1   #  0  1  a  F  #\n"
              "2   #  S  #  .  .  #\n"
              "3   #  #  #  #  #  #\n");
    EXPECT_THAT(picture.to_string(true), HasSubstr("\x1b[1;31m0  1"));
}

TEST(TextPicture, ShowsWallsBetweenNodes) {
    const Track track = parse(R"({"racetrack": 1, "starts": [[2, 1]],
        "walls": [[[0.5, 0.5], [5.5, 0.5], [5.5, 3.5], [0.5, 3.5], [0.5, 0.5]],
                  [[2.5, 1.5], [4.5, 1.5], [4.5, 2.5]]],
        "finish": {"from": [3, 0.5], "to": [3, 1.5], "heading": [1, 0]}})");
    EXPECT_EQ(TextPicture(track, track.road, {{1, 1}, {5, 2}}, 12).to_string(false),
              "   1 2 3 4 5\n"
              "1  . S_>__ .\n"
              "2  . . . .|.\n");
}

}  // namespace
}  // namespace racetrack::draw
