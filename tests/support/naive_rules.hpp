// The rules, written a second time as plainly as possible. Nothing here shares code with the
// referee, and nothing here is fast.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "solver/track/track.hpp"

namespace racetrack::testing {

struct NaiveCar {
    Vec at;
    Vec velocity;
    bool behind = false;
    int laps = 0;
    std::set<int> collected;
    int turns_to_miss = 0;

    friend auto operator<=>(const NaiveCar&, const NaiveCar&) = default;
};

struct NaiveMove {
    NaiveCar car;
    bool finishes = false;
    bool stays_on_road = true;
    Vec acceleration;
};

class NaiveRules {
public:
    explicit NaiveRules(const Track& track);

    NaiveCar start(Vec node) const;
    /// The legal moves, one for each acceleration that has one.
    std::vector<NaiveMove> moves(const NaiveCar& car) const;
    /// By the car's velocity, whatever the options say of that. Nothing for a crash.
    std::optional<NaiveMove> drive(NaiveCar car) const;

private:
    bool is_due(const NaiveCar& car, int gate) const;

    const Track& track_;
    std::vector<int> checkpoints_;  ///< A grid's numbers, or the indexes of an outline's lines.
};

}  // namespace racetrack::testing
