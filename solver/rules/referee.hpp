// What one move does. Every search, analysis and game asks here.
#pragma once

#include <span>
#include <vector>

#include "solver/rules/course.hpp"
#include "solver/rules/state.hpp"
#include "solver/rules/walls.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

/// `stop` is a crash that the car survives.
enum class Outcome : std::uint8_t { ok, finish, stop, crash, illegal };

/// What puts a car out (`wall` to `stuck`), or is illegal. A move by itself has only those of one
/// car, and `steering` for any `acceleration`; `Match` tells the others.
enum class Fault : std::uint8_t {
    none,
    wall,
    wrong_way,
    collision,
    stuck,
    start,
    start_taken,
    acceleration,
    steering,
    standstill,
    speed_cap,
    penalty,
    luck
};

struct Verdict {
    Outcome outcome = Outcome::ok;
    Fault fault = Fault::none;
    /// False for a crash, and for a finishing move that would go on into a wall.
    bool stays_on_road = true;
    /// Where the move ends, or would. After a `stop`, the car at rest.
    State next;

    bool survives() const { return outcome < Outcome::crash; }
};

/// Safe to share between threads. The track must outlive it.
class Referee {
public:
    explicit Referee(const Track& track);
    explicit Referee(Track&&) = delete;

    const Track& track() const { return *track_; }
    const Rules& rules() const { return track_->rules; }
    const Course& course() const { return course_; }
    const Walls& walls() const { return walls_; }

    /// The track's starts, at rest, each behind the line or not.
    std::span<const State> starts() const { return starts_; }
    /// The same for any node of the road.
    State start_at(Vec node) const;

    /// The accelerations that the steering allows.
    std::span<const Vec> accelerations() const { return accelerations_; }

    /// `state` is on the road, and within `limits::speed`.
    Verdict move(const State& state, Vec acceleration) const;
    /// The same by the new `velocity`, whatever the steering allows. The car is not waiting.
    Verdict move_by(const State& state, Vec velocity) const;
    /// The same for a velocity that chance gave the car, which may always be a standstill.
    Verdict carry(const State& state, Vec velocity) const;
    /// An acceleration that leads from one state of a line to the next; no crash, if it can be.
    std::optional<Vec> acceleration_between(const State& from, const State& to) const;

    /// Whether a car survives its crashes, and what each then makes of it.
    bool crashes_stop() const { return rules().crash == Crash::stop; }
    State stopped(Vec from, Stage stage) const { return {from, {}, stage, rules().penalty}; }

    /// The move from `from` by `velocity`, whatever the velocity was before. A crash is a `crash`
    /// here under any house rule.
    Verdict drive(Vec from, Vec velocity, Stage stage) const;
    /// The stages from which that move is legal and leads to `stage`, rising.
    std::vector<Stage> stages_before(Vec from, Vec velocity, Stage stage) const;
    /// What the rule options hold against any move by `velocity`.
    Fault velocity_fault(Vec velocity) const;
    /// Where a move that is a crash goes wrong.
    Point point_of_crash(Vec from, Vec velocity) const;

    /// Whether `path` leads from a start, by legal moves and with the right stages, to the finish.
    bool is_finishing_line(const Path& path) const;

private:
    Verdict drive_near_gates(Vec from, Vec velocity, Stage stage) const;

    const Track* track_;
    Course course_;
    Walls walls_;
    std::vector<Vec> accelerations_;
    std::vector<State> starts_;
};

inline Fault Referee::velocity_fault(Vec velocity) const {
    if (!rules().standstill && velocity == Vec{}) return Fault::standstill;
    if (rules().max_speed && king_length(velocity) > *rules().max_speed) return Fault::speed_cap;
    return Fault::none;
}

// Inline, so that the common case stays in the registers of a search's inner loop.
[[gnu::always_inline]] inline Verdict Referee::drive(Vec from, Vec velocity, Stage stage) const {
    const State next{from + velocity, velocity, stage};
    if (const Fault fault = velocity_fault(velocity); fault != Fault::none) {
        return {Outcome::illegal, fault, false, next};
    }
    // Nothing but walls matters until a due gate, or a finish line, is near.
    const Box span = Box::spanning(from, next.at);
    const Gate& finish = course_.finish();
    if (finish.bounds.overlaps(span) &&
        (finish.line || course_.is_due(stage, course_.finish_index()))) {
        return drive_near_gates(from, velocity, stage);
    }
    const auto [first, last] = course_.maybe_due(stage);
    for (int gate = first; gate < std::min(last, course_.finish_index()); ++gate) {
        if (course_.gates()[gate].bounds.overlaps(span) && course_.is_due(stage, gate)) {
            return drive_near_gates(from, velocity, stage);
        }
    }
    if (!walls_.is_clear(from, velocity)) return {Outcome::crash, Fault::wall, false, next};
    return {Outcome::ok, Fault::none, true, next};
}

[[gnu::always_inline]] inline Verdict Referee::move_by(const State& state, Vec velocity) const {
    const Verdict verdict = drive(state.at, velocity, state.stage);
    if (verdict.outcome != Outcome::crash || !crashes_stop()) return verdict;
    return {Outcome::stop, verdict.fault, false, stopped(state.at, state.stage)};
}

}  // namespace racetrack
