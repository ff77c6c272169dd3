// Generated circuits, and faults planted in them for `check` to find.
#include "solver/check/generator/generate.hpp"

#include <gmock/gmock.h>

#include <set>

#include "solver/io/formats/formats.hpp"
#include "tests/check/checked.hpp"
#include "tests/support/property.hpp"

namespace racetrack::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Generated circuit(const GenerateOptions& options) {
    SearchContext context({.threads = 1});
    return generate(options, context);
}

/// Straight across a generated road, from its inner wall.
struct Section {
    Point inner;
    Point outer;

    Point at(double share) const {
        return inner + round_to_point(to_squares(outer.x - inner.x) * share,
                                      to_squares(outer.y - inner.y) * share);
    }
};

/// The corners of the two walls come in pairs, and begin beside the finish line.
Section section_of(const Track& track, double share_of_lap) {
    const auto& walls = track.outline()->walls;
    const Point inner = walls[0][static_cast<std::size_t>(share_of_lap * walls[0].size())];
    return {inner, std::ranges::min(walls[1], {},
                                    [&](Point outer) { return squares_between(inner, outer); })};
}

CheckReport with_walls(const Track& track, const std::vector<Polyline>& added) {
    Layout layout = track;
    std::ranges::copy(added, std::back_inserter(std::get<Outline>(layout.shape).walls));
    return checked(make_draft(std::move(layout)));
}

/// Sets the cells within `thickness` of the way between two points.
Layout with_cells(Layout layout, const Section& way, double thickness, Cell cell) {
    Grid& grid = std::get<Grid>(layout.shape);
    for (int step = 0; step <= 50; ++step) {
        const Point point = way.at(step / 50.0);
        const Vec near{static_cast<int>(point.x / 1000), static_cast<int>(point.y / 1000)};
        for (const Vec node : {near, near + Vec{1, 0}, near + Vec{0, 1}, near + Vec{1, 1}}) {
            if (squares_between(to_point(node), point) <= thickness) grid.set(node, cell);
        }
    }
    return layout;
}

TEST(Check, FindsFaultsPlantedInGeneratedCircuits) {
    for_random_seeds(12, [](std::uint64_t seed) {
        const auto [outline, grid] = circuit({.seed = seed});
        const Section one = section_of(outline, 0.35 + 0.002 * static_cast<double>(seed % 100));
        const Section other = section_of(outline, 0.8);

        EXPECT_TRUE(finds(with_walls(outline, {{one.at(-0.05), one.at(1.05)}}),
                          "finish-unreachable", one.at(0.5), 3));
        EXPECT_TRUE(finds(checked(make_draft(with_cells(grid, one, 1, Cell::wall))),
                          "finish-unreachable", one.at(0.5), 3.5));

        const CheckReport pinched = with_walls(outline, {{one.at(0), one.at(0.4)},
                                                         {one.at(0.55), one.at(1)},
                                                         {other.at(0), other.at(0.4)},
                                                         {other.at(0.55), other.at(1)}});
        EXPECT_TRUE(finds(pinched, "narrow", one.at(0.5), 2));
        EXPECT_TRUE(finds(pinched, "narrow", other.at(0.5), 2));
        EXPECT_EQ(std::ranges::count(codes(pinched), "narrow"), 2);

        // A leak hides neither a stray start nor a blockage.
        Layout leaky = outline;
        auto& walls = std::get<Outline>(leaky.shape).walls;
        const auto cut = std::ranges::find(walls[1], other.outer);
        const Polyline rest(cut + 1, walls[1].end());
        walls[1].erase(cut + 1, walls[1].end());
        walls.push_back(rest);
        walls.push_back({one.at(-0.05), one.at(1.05)});
        leaky.starts.push_back({-3, -3});
        EXPECT_THAT(codes(checked(make_draft(std::move(leaky)))),
                    ElementsAre("wall-gap", "start-off-road", "finish-unreachable"));
    });
}

TEST(Check, FindsAShortcutDugAcrossAGeneratedRing) {
    for_random_seeds(8, [](std::uint64_t seed) {
        const Track grid = circuit({.seed = seed, .size = {50, 50}, .twistiness = 0}).grid;
        const NodeSet& road = grid.road.nodes;
        const Path line = checked(make_draft(grid)).summary->line;
        const Section way{to_point(line[line.size() / 4].at),
                          to_point(line[line.size() * 4 / 5].at)};
        const Layout dug = with_cells(grid, way, 1.5, Cell::road);
        SCOPED_TRACE(write_grid(dug));
        const CheckReport report = checked(make_draft(dug));
        bool is_at_the_digging = false;
        make_draft(dug).road->nodes.for_each([&](Vec node) {
            is_at_the_digging |=
                !road.contains(node) && finds(report, "shortcut", to_point(node), 2);
        });
        EXPECT_TRUE(is_at_the_digging);
        EXPECT_EQ(std::ranges::count(codes(report), "shortcut"), 1);
    });
}

TEST(Generate, GivesCircuitsWithoutAFindingByDefault) {
    std::set<std::string> shapes;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        auto [outline, grid] = circuit({.seed = seed});
        for (const std::string& text : {write_outline(outline), write_grid(grid)}) {
            EXPECT_THAT(codes(checked(parse_draft(text, "made"))), IsEmpty()) << text;
        }
        grid.name.clear();
        shapes.insert(write_grid(grid));
    }
    EXPECT_EQ(shapes.size(), 10);
}

TEST(Generate, KeepsToTheSizeAndWidthAskedFor) {
    for_random_seeds(6, [](std::uint64_t seed) {
        const int width = 2 + static_cast<int>(seed % 5);
        const int least = 3 * width + 8;
        const Vec size{least + static_cast<int>(seed / 5 % 4) * 9,
                       least + static_cast<int>(seed / 20 % 4) * 9};
        const auto [outline, grid] = circuit({seed, size, width, static_cast<int>(seed / 80 % 11)});
        const Box paper{{0, 0}, size};
        EXPECT_TRUE(paper.contains(outline.bounds().min) && paper.contains(outline.bounds().max));
        EXPECT_EQ(outline.starts.size(), width);
        EXPECT_EQ(checked(make_draft(outline)).is_valid(), true);
        EXPECT_EQ(checked(make_draft(grid)).is_valid(), true);
    });
}

TEST(Generate, AddsBendsWithTwistiness) {
    const auto bends = [](int twistiness) {
        const Track track =
            circuit({.seed = 1, .size = {60, 60}, .twistiness = twistiness}).outline;
        return checked(make_draft(track)).summary->bends.size();
    };
    EXPECT_GT(bends(10), 2 * bends(0));
}

// A seed is a promise: this fails on a machine, or after a change, that breaks it.
TEST(Generate, GivesASeedTheSameCircuitEverywhere) {
    const Track track = circuit({.seed = 7}).outline;
    Point sum;
    for (const Segment& piece : track.outline()->pieces()) sum = sum + piece.from;
    EXPECT_EQ(to_string(sum), "9522.552,15102.009");
}

TEST(Generate, RefusesWhatCannotFit) {
    EXPECT_THAT([] { circuit({.size = {30, 19}}); },
                ::testing::ThrowsMessage<RequestError>(HasSubstr("at least 20x20")));
    EXPECT_THROW(circuit({.width = 1}), RequestError);
    EXPECT_THROW(circuit({.size = {40, 5000}}), RequestError);
}

}  // namespace
}  // namespace racetrack::testing
