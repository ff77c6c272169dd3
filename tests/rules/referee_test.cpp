#include "solver/rules/referee.hpp"

#include <gtest/gtest.h>

#include "solver/io/load.hpp"
#include "solver/rules/touch.hpp"

namespace racetrack {
namespace {

Track typed(std::string_view text) {
    return make_track(parse_draft(std::string(text), "typed"));
}

std::vector<Vec> cells(Vec velocity, Touch touch) {
    std::vector<Vec> touched;
    for_each_touched_cell(velocity, touch, [&](Vec cell, Instant /*when*/) {
        touched.push_back(cell);
        return true;
    });
    return touched;
}

TEST(Touch, EachOptionTouchesItsOwnCells) {
    using Cells = std::vector<Vec>;
    EXPECT_EQ(cells({1, -1}, Touch::closed), (Cells{{0, 0}, {1, 0}, {0, -1}, {1, -1}}));
    EXPECT_EQ(cells({1, -1}, Touch::interior), (Cells{{0, 0}, {1, -1}}));
    EXPECT_EQ(cells({-2, 1}, Touch::bresenham), (Cells{{-1, 0}, {-2, 1}}));
    EXPECT_EQ(cells({5, 3}, Touch::landing), (Cells{{5, 3}}));
}

TEST(Referee, NamesTheFaultAndThePointOfContact) {
    const Track track = typed(
        "steering: 5\nstandstill: no\nmax-speed: 3\n"
        "#########\n#...>...#\n#..###..#\n#.......#\n#########\n");
    const Referee referee(track);
    const Stage stage = Course::first_stage;
    EXPECT_EQ(referee.move({{5, 1}, {}, stage}, {1, 1}).fault, Fault::steering);
    EXPECT_EQ(referee.move({{5, 1}, {1, 0}, stage}, {2, 0}).fault, Fault::steering);
    EXPECT_EQ(referee.move({{5, 1}, {}, stage}, {}).fault, Fault::standstill);
    EXPECT_EQ(referee.move({{1, 3}, {3, 0}, stage}, {1, 0}).fault, Fault::speed_cap);
    EXPECT_EQ(referee.drive({6, 1}, {3, 0}, stage).fault, Fault::wall);
    EXPECT_EQ(referee.point_of_crash({6, 1}, {3, 0}), round_to_point(7.5, 1));
    EXPECT_EQ(referee.drive({5, 1}, {-2, 0}, stage).fault, Fault::wrong_way);
    EXPECT_EQ(referee.point_of_crash({5, 1}, {-2, 0}), round_to_point(4, 1));
    EXPECT_EQ(referee.drive({5, 1}, {-1, 0}, stage).outcome, Outcome::ok);
}

TEST(Referee, RefusesALineThatIsNotAWholeLegalRace) {
    const Track track = typed("S..F\n");
    const Referee referee(track);
    const Stage stage = Course::first_stage;
    const Path line{{{0, 0}, {}, stage}, {{1, 0}, {1, 0}, stage}, {{3, 0}, {2, 0}, stage + 1}};
    EXPECT_TRUE(referee.is_finishing_line(line));
    EXPECT_FALSE(referee.is_finishing_line({line[0], line[1]}));
    EXPECT_FALSE(referee.is_finishing_line({line[1], line[2]}));
    EXPECT_FALSE(referee.is_finishing_line({line[0], {{3, 0}, {3, 0}, stage + 1}}));
}

TEST(Course, CountsGatesInEitherOrder) {
    for (const char* order : {"ordered", "any"}) {
        const Track track = typed(std::string("laps: 2\ncheckpoints: ") + order + "\nS.1.5.F\n");
        const Course course(track);
        for (int count = 0; count <= 6; ++count) {
            EXPECT_EQ(course.gates_passed(course.stage_after_gates(count)), count);
        }
        EXPECT_EQ(course.stage_after_gates(6), course.finished());
    }
}

}  // namespace
}  // namespace racetrack
