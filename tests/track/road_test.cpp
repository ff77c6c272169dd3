#include "solver/track/road.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

Polyline rectangle(double left, double top, double right, double bottom) {
    return {round_to_point(left, top), round_to_point(right, top), round_to_point(right, bottom),
            round_to_point(left, bottom), round_to_point(left, top)};
}

/// The road around a point.
std::optional<Road> road_at(const Outline& outline, Point seed) {
    return find_road(outline, Line{{seed - Point{0, 1}, seed + Point{0, 1}}});
}

bool is_blocked(const std::vector<Segment>& pieces, const Segment& path) {
    return std::ranges::any_of(
        pieces, [&](const Segment& piece) { return first_contact(path, piece).has_value(); });
}

int pick(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

TEST(Road, OfAGridIsEveryCellThatIsNotWall) {
    Grid grid(3, 2);
    grid.set({0, 0}, Cell::road);
    grid.set({2, 1}, Cell::finish);
    const Road road = find_road(grid);
    EXPECT_EQ(road.nodes.size(), 2);
    EXPECT_TRUE(road.nodes.contains({2, 1}));
}

TEST(Road, LeavesOutIslandsAndWhatTheyHold) {
    const Outline outline{{rectangle(-0.5, -0.5, 99.5, 9.5), rectangle(2.5, 2.5, 7.5, 7.5),
                           rectangle(4.5, 4.5, 5.5, 5.5), rectangle(62.5, 2.5, 64.5, 7.5)}};
    const auto road = road_at(outline, to_point({90, 5}));
    ASSERT_TRUE(road);
    EXPECT_EQ(road->nodes.size(), 1000 - 25 - 10);
    EXPECT_EQ(road->rims.size(), 3);
    EXPECT_EQ(road_at(outline, to_point({3, 3}))->nodes.size(), 24);
}

TEST(Road, LeavesOutNodesOnWallsSpursAndDots) {
    const Outline outline{{rectangle(0, 0, 6, 6),
                           {to_point({0, 0}), to_point({2, 2})},
                           {to_point({2, 4}), to_point({4, 4})},
                           {to_point({5, 1})}}};
    const auto road = road_at(outline, to_point({3, 3}));
    ASSERT_TRUE(road);
    EXPECT_EQ(road->nodes.size(), 25 - 2 - 3 - 1);
    EXPECT_EQ(road->rims.size(), 1);
    EXPECT_FALSE(road_at(outline, to_point({5, 1})));
    EXPECT_FALSE(road_at(outline, to_point({3, 4})));
}

TEST(Road, LeaksThroughAGapOfOneUnit) {
    Outline outline{{rectangle(0, 0, 6, 6)}};
    outline.walls[0].back().y = 1;
    EXPECT_FALSE(road_at(outline, to_point({3, 3})));
    EXPECT_FALSE(road_at({}, {}));
}

TEST(Road, IsFoundAroundHalfAUnit) {
    const Outline outline{{rectangle(-2.5, -0.5, 5.5, 0.5), rectangle(0.5, -1, 0.501, 1)}};
    EXPECT_EQ(find_road(outline, Line{{{500, -9}, {501, 9}}})->nodes.size(), 0);
    EXPECT_EQ(find_road(outline, Line{{{500, -9}, {499, 9}}})->nodes.size(), 3);
    EXPECT_EQ(find_road(outline, Line{{{502, -9}, {501, 9}}})->nodes.size(), 5);
}

TEST(Road, IsExactAtTheLargestCoordinates) {
    const int far = limits::coordinate;
    const Outline outline{{{to_point({-far, -1}), to_point({far, 1}), to_point({far, -1}),
                            to_point({-far, 1}), to_point({-far, -1})}}};
    EXPECT_EQ(road_at(outline, to_point({far - 1, 0}))->nodes.size(), far - 1);
}

TEST(Road, RefusesMillionsOfCrossings) {
    Outline mesh;
    for (int i = 0; i < 1500; ++i) {
        mesh.walls.push_back({{0, 2 * i}, {3000, 2 * i}});
        mesh.walls.push_back({{2 * i, 0}, {2 * i, 3000}});
    }
    EXPECT_THROW(road_at(mesh, {1, 1}), TangledWalls);
}

/// Level, upright and diagonal strokes between nodes. They overlap and meet in every way.
Outline octagonal_scribble(int size) {
    Outline outline;
    if (pick(0, 3) > 0) outline.walls.push_back(rectangle(0, 0, size, size));
    for (int strokes = pick(1, 9); strokes > 0; --strokes) {
        Vec at{pick(0, size), pick(0, size)};
        Polyline& wall = outline.walls.emplace_back(1, to_point(at));
        for (int turns = pick(0, 6); turns > 0; --turns) {
            const Vec to = at + Vec{pick(-1, 1), pick(-1, 1)} * pick(1, 4);
            if (Box{{0, 0}, {size, size}}.contains(to)) wall.push_back(to_point(at = to));
        }
        if (pick(0, 2) == 0) outline.walls.push_back(rectangle(at.x, at.y, at.x + 2, at.y + 2));
    }
    return outline;
}

// Such strokes cut each square into at most four triangles, which a flood in quarter squares
// cannot miss.
RC_GTEST_PROP(Road, EqualsAFineFlood, ()) {
    const int size = pick(3, 8);
    const Outline outline = octagonal_scribble(size);
    const std::vector<Segment> pieces = outline.pieces();
    const auto place = [](Vec quarters) { return Point{quarters.x * 250, quarters.y * 250}; };
    const Vec seed{pick(1, 4 * size), pick(1, 4 * size)};
    const Box room{{-1, -1}, {4 * size + 9, 4 * size + 9}};

    std::set<Vec> reached{seed};
    for (std::vector<Vec> open{seed}; !open.empty();) {
        const Vec from = open.back();
        open.pop_back();
        for_each_node(Box{from, from}.grown(2), [&](Vec to) {
            if (!room.contains(to) || reached.contains(to)) return;
            if (is_blocked(pieces, {place(from), place(to)})) return;
            reached.insert(to);
            open.push_back(to);
        });
    }

    const auto road = road_at(outline, place(seed));
    const bool on_a_wall = is_blocked(pieces, {place(seed), place(seed)});
    RC_ASSERT(road.has_value() == (!on_a_wall && !reached.contains(room.min)));
    if (!road) return;
    for_each_node(outline.bounds(), [&](Vec node) {
        RC_ASSERT(road->nodes.contains(node) == reached.contains(node * 4));
    });
}

RC_GTEST_PROP(Road, IsNeverEnteredOrLeftByAClearMove, ()) {
    const int grain = *rc::gen::element(1, 250, 1000);
    const auto anywhere = [&] {
        return Point{grain * pick(-5000 / grain, 5000 / grain),
                     grain * pick(-5000 / grain, 5000 / grain)};
    };
    Outline outline{{rectangle(-5.5, -5.5, 5.5, 5.5)}};
    for (int strokes = pick(1, 4); strokes > 0; --strokes) {
        Polyline& wall = outline.walls.emplace_back(pick(1, 5));
        std::ranges::generate(wall, anywhere);
        if (pick(0, 1) == 0) wall.push_back(wall.front());
    }
    const std::vector<Segment> pieces = outline.pieces();
    const Point seed = anywhere();
    const auto road = road_at(outline, seed);
    RC_ASSERT(road.has_value() != is_blocked(pieces, {seed, seed}));
    if (!road) return;
    for_each_node(outline.bounds(), [&](Vec from) {
        const Point origin = to_point(from);
        const bool on_road = road->nodes.contains(from);
        RC_ASSERT(on_road || is_blocked(pieces, {seed, origin}));
        RC_ASSERT(!on_road || !is_blocked(pieces, {origin, origin}));
        for_each_node(Box{from, from}.grown(2), [&](Vec to) {
            if (on_road == road->nodes.contains(to)) return;
            RC_ASSERT(is_blocked(pieces, {origin, to_point(to)}));
        });
    });
}

}  // namespace
}  // namespace racetrack
