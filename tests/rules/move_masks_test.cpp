// The masks against the referee, bit for bit, on every instruction set that this machine has.
#include "solver/rules/move_masks.hpp"

#include <hwy/targets.h>

#include <random>

#include "solver/rules/crossing.hpp"
#include "solver/rules/touch.hpp"
#include "solver/track/road.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

bool meets(const Referee& referee, const Gate& gate, Vec from, Vec velocity) {
    if (gate.line) {
        const auto across = crossing(*gate.line, from, velocity);
        return across && across->forwards;
    }
    bool met = false;
    for_each_touched_cell(velocity, referee.rules().touch, [&](Vec cell, Instant /*when*/) {
        met = referee.track().grid()->at(from + cell) == gate.zone;
        return !met;
    });
    return met;
}

template <class Holds>
BitBlock one_by_one(const Track& track, Vec tile, Vec block, Holds&& holds) {
    BitBlock bits{};
    for_each_bit(track.road.nodes.word(tile), [&](int node) {
        for (int index = 0; index < 64; ++index) {
            if (holds(place_in_tile(tile, node), place_in_tile(block, index))) {
                bits.words[index] |= Word{1} << node;
            }
        }
    });
    return bits;
}

void expect_masks_agree(const Referee& referee, Vec tile, Vec block) {
    SCOPED_TRACE("tile " + to_string(tile) + ", block " + to_string(block));
    const Track& track = referee.track();
    const MoveMasks masks(referee);
    const BitBlock clear = one_by_one(track, tile, block, [&](Vec from, Vec velocity) {
        const Verdict verdict = referee.drive(from, velocity, Course::first_stage);
        return verdict.survives() && verdict.stays_on_road;
    });
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        BitBlock found;
        masks.find_clear(tile, block, found);
        EXPECT_EQ(found.words, clear.words) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);

    for (int index = 0; const Gate& gate : referee.course().gates()) {
        BitBlock found{};
        if (masks.may_meet(index, tile, block)) masks.find_meeting(index, tile, block, found);
        const auto holds = [&](Vec from, Vec velocity) {
            return meets(referee, gate, from, velocity);
        };
        EXPECT_EQ(found.words, one_by_one(track, tile, block, holds).words) << "gate " << index;
        ++index;
    }
}

std::vector<Vec> road_tiles(const Track& track) {
    std::vector<Vec> tiles;
    track.road.nodes.for_each_tile([&](Vec tile, Word /*bits*/) { tiles.push_back(tile); });
    return tiles;
}

TEST(MoveMasks, AgreeWithTheRefereeOnRandomTracks) {
    for_random_seeds(150, [](std::uint64_t seed) {
        const Track track = random_track(seed, seed % 5 == 0 ? 200 : 30);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        const std::vector<Vec> tiles = road_tiles(track);
        std::mt19937_64 dice(seed);
        for (int i = 0; i < 6; ++i) {
            const Vec tile = tiles[dice() % tiles.size()];
            const Vec towards = tiles[dice() % tiles.size()];
            expect_masks_agree(referee, tile, towards - tile - Vec{i & 1, i >> 1 & 1});
        }
    });
}

TEST(MoveMasks, AgreeAtTheLargestCoordinatesAndSpeeds) {
    const auto at = [](double x, double y) { return round_to_point(x, y); };
    Track track;
    track.shape = Outline{{{at(-499999.5, 0.5), at(499999.5, 0.25), at(499999.5, 30.5),
                            at(-499999.5, 21.125), at(-499999.5, 0.5)},
                           {at(-499000, 3), at(499000.001, 19)},
                           {at(700, 9), at(700.5, 12)}}};
    track.finish_line = Line::facing(at(-40, 0), at(900, 30), {1, 0});
    track.road = find_road(*track.outline(), *track.finish_line).value();
    const Referee referee(track);
    for (const Vec tile : {Vec{0, 0}, Vec{0, 1}, Vec{170, 1}, Vec{-62400, 0}, Vec{62400, 2}}) {
        for (const Vec block : {Vec{250, 0}, Vec{-250, -1}, Vec{90, 0}, Vec{-100, 0}, Vec{0, 1}}) {
            expect_masks_agree(referee, tile, block);
        }
    }
}

}  // namespace
}  // namespace racetrack::testing
