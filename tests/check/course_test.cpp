// Faults that spoil a race and leave the track valid: put into sound circuits, and found again.
#include <gmock/gmock.h>

#include <random>

#include "solver/check/generator/generate.hpp"
#include "solver/check/walk.hpp"
#include "tests/check/checked.hpp"
#include "tests/support/property.hpp"

namespace racetrack::testing {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// A ring three cells wide, with `top` and `bottom` in each row of its straights.
std::string ring_with(const std::string& top, const std::string& bottom = "") {
    const auto thrice = [](std::string row) {
        row.resize(36, '.');
        row += '\n';
        return row + row + row;
    };
    return thrice("........" + top) + thrice("..." + std::string(30, '#')) +
           thrice("........" + bottom);
}

std::optional<Finding> trivial_race_of(const Draft& draft) {
    const Track track = make_track(draft);
    return find_trivial_race(Referee(track));
}
std::optional<Finding> trivial_race_of(const std::string& text) {
    return trivial_race_of(parse_draft(text, "typed"));
}

/// A generated circuit, whose inner wall is dotted every half square from the finish on.
struct DottedCircuit {
    explicit DottedCircuit(std::uint64_t seed) {
        SearchContext context({.threads = 1});
        layout =
            generate({.seed = seed, .twistiness = static_cast<int>(seed % 8)}, context).outline;
        std::vector<Polyline>& walls = std::get<Outline>(layout.shape).walls;
        std::ranges::sort(walls, std::greater(),
                          [](const Polyline& wall) { return Outline{{wall}}.bounds().area(); });
        outer = dotted(walls[0]);
        inner = dotted(walls[1]);
        const Line& finish = *layout.finish_line;
        std::ranges::rotate(inner, nearest(inner, finish.middle()));
        if (dot(inner[3] - inner[0], finish.heading()) < 0)
            std::reverse(inner.begin() + 1, inner.end());
    }

    static Polyline dotted(const Polyline& wall) {
        Polyline dots;
        for (const Segment& piece : Outline{{wall}}.pieces()) {
            const int count = std::max(1, static_cast<int>(2 * length_of(piece)));
            for (int i = 0; i < count; ++i) dots.push_back(point_along(piece, 1.0 * i / count));
        }
        return dots;
    }
    static Polyline::iterator nearest(Polyline& dots, Point to) {
        return std::ranges::min_element(dots, {}, [&](Point at) { return length_of({at, to}); });
    }
    /// Facing the way of the race, at `share` of the lap.
    Line across(double share) {
        const auto i = static_cast<std::size_t>(share * inner.size());
        const Segment span{inner[i], *nearest(outer, inner[i])};
        return *Line::facing(point_along(span, -0.02), point_along(span, 1.02),
                             inner[i + 1] - inner[i - 1]);
    }
    std::vector<Polyline>& walls() { return std::get<Outline>(layout.shape).walls; }

    Layout layout;
    Polyline outer;
    Polyline inner;
};

TEST(TrivialRace, NamesTheBlockage) {
    for (const std::string wall : {"#", "#####", "#..#"}) {
        const auto finding = trivial_race_of(ring_with("S..>", "......" + wall));
        ASSERT_TRUE(finding) << wall;
        EXPECT_THAT(finding->message, HasSubstr("blocked at 14,"));
    }
}

TEST(TrivialRace, NamesTheMissingHeading) {
    for (const std::string top : {"FS", "SF", "S...FF"}) {
        const auto finding = trivial_race_of(ring_with(top));
        ASSERT_TRUE(finding) << top;
        EXPECT_THAT(finding->message, HasSubstr("no direction"));
    }
}

TEST(TrivialRace, BlamesNoWallForALongRunOff) {
    const auto finding = trivial_race_of("S..>" + std::string(60, '.') + '\n');
    ASSERT_TRUE(finding);
    EXPECT_THAT(finding->message, HasSubstr("goes on to 63,0"));
}

TEST(TrivialRace, IsNoSoundRace) {
    for (const std::string& text :
         {ring_with(">"), ring_with("S..>"), ring_with("FS", "..........1"), ring_with("F#S"),
          ring_with("S", "F"), std::string("S.F....\n"), "S#F" + std::string(60, '.')}) {
        EXPECT_FALSE(trivial_race_of(text)) << text;
    }
}

TEST(TrivialRace, IsFoundWhereverAnOutlineIsBlocked) {
    for_random_seeds(10, [](std::uint64_t seed) {
        DottedCircuit circuit(seed);
        circuit.layout.starts = {floor_node(circuit.across(0.98).middle())};
        EXPECT_FALSE(trivial_race_of(make_draft(circuit.layout)));
        const Line bar = circuit.across(0.1 + seed % 80 / 100.0);
        circuit.walls().push_back({bar.from, bar.to});
        const auto finding = trivial_race_of(make_draft(circuit.layout));
        ASSERT_TRUE(finding);
        EXPECT_LE(squares_between(*finding->at, bar.middle()), 2.5) << finding->message;
    });
}

TEST(InnerWall, HasItsGapRingedAndTheFinishLeftAlone) {
    for_random_seeds(10, [](std::uint64_t seed) {
        DottedCircuit circuit(seed);
        std::mt19937_64 random(seed);
        for (int trial = 0; trial < 30; ++trial) {
            Polyline wall = circuit.inner;
            std::ranges::rotate(wall, wall.begin() + random() % wall.size());
            wall.resize(wall.size() - random() % 16);
            circuit.walls()[1] = wall;
            const CheckReport report{make_draft(circuit.layout).findings};
            EXPECT_THAT(codes(report), Each("wall-gap"));
            EXPECT_TRUE(
                finds(report, "wall-gap", Segment{wall.front(), wall.back()}.middle(), 0.1));
        }
    });
}

TEST(Checkpoint, IsBlamedOnlyIfBackwardsOrOutOfOrder) {
    for_random_seeds(10, [](std::uint64_t seed) {
        DottedCircuit circuit(seed);
        std::vector<Line>& lines = circuit.layout.checkpoint_lines;
        for (const double share : {0.2, 0.4, 0.6, 0.8}) lines.push_back(circuit.across(share));
        const auto report = [&] { return checked(make_draft(circuit.layout)); };
        EXPECT_THAT(codes(report()), Each(Not(StartsWith("checkpoint"))));

        Line& line = lines[1 + seed % 3];
        std::swap(line.from, line.to);
        EXPECT_TRUE(finds(report(), "checkpoint-backwards", line.middle(), 0));
        std::swap(line.from, line.to);

        std::swap(line, lines[seed % 3]);
        const CheckReport swapped = report();
        EXPECT_TRUE(finds(swapped, "checkpoint-order", line.middle(), 0));
        EXPECT_THAT(codes(swapped), Not(Contains("checkpoint-backwards")));
    });
}

TEST(Checkpoint, OfAGridIsOutOfOrderOnlyIfOrderCounts) {
    for (const std::string top : {">", "FS", "SF"}) {
        const std::string ring = ring_with(top + "........1", "4.....2.....3");
        EXPECT_TRUE(finds(checked(ring), "checkpoint-order", to_point({20, 7}), 0)) << top;
        EXPECT_THAT(codes(checked("checkpoints: any\n" + ring)), Not(Contains("checkpoint-order")));
        EXPECT_THAT(codes(checked(ring_with(top + "........1", "4.....3.....2"))),
                    Not(Contains("checkpoint-order")));
    }
}

TEST(Checkpoint, InAGridsInfieldIsNamedAsSuch) {
    const std::string lane = ".........\n";
    const CheckReport report = checked("....>....\n.#######.\n.###1###.\n.#######.\n" + lane);
    EXPECT_TRUE(finds(report, "checkpoint-off-road", to_point({4, 2}), 0));
    EXPECT_THAT(codes(checked("S.#.1.F\n")), Not(Contains("checkpoint-off-road")));
}

}  // namespace
}  // namespace racetrack::testing
