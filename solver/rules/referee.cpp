#include "solver/rules/referee.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <ranges>

#include "solver/rules/crossing.hpp"
#include "solver/rules/touch.hpp"

namespace racetrack {
namespace {

/// When, and which gate.
using Meetings = boost::container::small_vector<std::pair<Instant, int>, 16>;

/// Every gate that a move meets, due or not, in the order in which they count.
Meetings gates_met(const Track& track, const Course& course, Vec from, Vec velocity) {
    Meetings met;
    const Box span = Box::spanning(from, from + velocity);
    std::array<int, static_cast<std::size_t>(Cell::checkpoint_9) + 1> gate_of_cell{};
    bool near_a_zone = false;
    for (int index = 0; const Gate& gate : course.gates()) {
        if (!gate.line) {
            gate_of_cell[static_cast<std::size_t>(gate.zone)] = index;
            near_a_zone |= gate.bounds.overlaps(span);
        } else if (gate.bounds.overlaps(span)) {
            const auto across = crossing(*gate.line, from, velocity);
            if (across && across->forwards) met.emplace_back(across->when, index);
        }
        ++index;
    }
    if (near_a_zone) {
        for_each_touched_cell(velocity, track.rules.touch, [&](Vec offset, Instant when) {
            const Cell cell = track.grid()->at(from + offset);
            if (cell > Cell::road)
                met.emplace_back(when, gate_of_cell[static_cast<std::size_t>(cell)]);
            return true;
        });
    }
    std::sort(met.begin(), met.end());
    return met;
}

std::optional<Instant> wrong_way(const Course& course, Vec from, Vec velocity) {
    if (!course.finish().line) return std::nullopt;
    const auto across = crossing(*course.finish().line, from, velocity);
    return across && !across->forwards ? std::optional(across->when) : std::nullopt;
}

State at_rest(Vec node, bool behind) {
    return {node, {}, behind ? Course::behind_the_line : Course::first_stage};
}

}  // namespace

Referee::Referee(const Track& track) : track_(&track), course_(track), walls_(track) {
    for_each_node(Box::spanning({}, {}).grown(rules().steers_by_two ? 2 : 1),
                  [&](Vec acceleration) {
                      if (rules().diagonal_steering || acceleration.x == 0 || acceleration.y == 0)
                          accelerations_.push_back(acceleration);
                  });
    const std::vector<bool> behind = behind_the_line(track, walls_, track.starts);
    for (std::size_t i = 0; i < behind.size(); ++i) {
        starts_.push_back(at_rest(track.starts[i], behind[i]));
    }
}

State Referee::start_at(Vec node) const {
    const auto known = std::ranges::find(starts_, node, &State::at);
    if (known != starts_.end()) return *known;
    return at_rest(node, behind_the_line(*track_, walls_, {&node, 1}).front());
}

Verdict Referee::move(const State& state, Vec acceleration) const {
    const Vec velocity = state.velocity + acceleration;
    const auto illegal = [&](Fault fault) {
        return Verdict{
            Outcome::illegal, fault, false, {state.at + velocity, velocity, state.stage}};
    };
    if (state.wait > 0) {
        if (acceleration != Vec{}) return illegal(Fault::penalty);
        return {.next = {state.at, {}, state.stage, state.wait - 1}};
    }
    if (std::ranges::find(accelerations_, acceleration) == accelerations_.end())
        return illegal(Fault::steering);
    return move_by(state, velocity);
}

Verdict Referee::carry(const State& state, Vec velocity) const {
    return velocity == Vec{} ? drive_near_gates(state.at, {}, state.stage)
                             : move_by(state, velocity);
}

std::optional<Vec> Referee::acceleration_between(const State& from, const State& to) const {
    const auto leads_there = [&](Vec acceleration) {
        const Verdict verdict = move(from, acceleration);
        return verdict.survives() && verdict.next == to;
    };
    if (leads_there(to.velocity - from.velocity)) return to.velocity - from.velocity;
    if (leads_there({})) return Vec{};
    const auto crash = std::ranges::find_if(accelerations_, leads_there);
    return crash == accelerations_.end() ? std::nullopt : std::optional(*crash);
}

Verdict Referee::drive_near_gates(Vec from, Vec velocity, Stage stage) const {
    State next{from + velocity, velocity, stage};
    const auto wall =
        walls_.is_clear(from, velocity) ? std::nullopt : walls_.first_contact(from, velocity);
    if (const auto back = wrong_way(course_, from, velocity); back && (!wall || *back < *wall)) {
        return {Outcome::crash, Fault::wrong_way, false, next};
    }
    if (wall && rules().finish != Finish::cross) return {Outcome::crash, Fault::wall, false, next};

    for (const auto& [when, gate] : gates_met(*track_, course_, from, velocity)) {
        if (wall && *wall <= when) break;
        const Stage after = course_.after(next.stage, gate);
        if (after != course_.finished()) {
            next.stage = after;
            continue;
        }
        const bool lands = course_.finish().line ? when == Instant{1, 1}
                                                 : track_->grid()->at(next.at) == Cell::finish;
        if (lands || rules().finish != Finish::land) {
            next.stage = after;
            return {Outcome::finish, Fault::none, !wall, next};
        }
    }
    if (wall) return {Outcome::crash, Fault::wall, false, next};
    return {Outcome::ok, Fault::none, true, next};
}

std::vector<Stage> Referee::stages_before(Vec from, Vec velocity, Stage stage) const {
    std::vector<Stage> stages{stage};
    const Meetings met = gates_met(*track_, course_, from, velocity);
    for (const auto& [when, gate] : std::views::reverse(met)) {
        for (std::size_t i = stages.size(); i-- > 0;) {
            if (const auto before = course_.before(stages[i], gate)) stages.push_back(*before);
        }
        std::ranges::sort(stages);
        stages.erase(std::ranges::unique(stages).begin(), stages.end());
    }
    std::erase_if(stages, [&](Stage before) {
        if (before == course_.finished()) return true;
        const Verdict verdict = drive(from, velocity, before);
        return !verdict.survives() || verdict.next.stage != stage;
    });
    return stages;
}

Point Referee::point_of_crash(Vec from, Vec velocity) const {
    const Instant end{1, 1};
    const double when = std::min(walls_.first_contact(from, velocity).value_or(end),
                                 wrong_way(course_, from, velocity).value_or(end))
                            .value();
    return round_to_point(from.x + when * velocity.x, from.y + when * velocity.y);
}

bool Referee::is_finishing_line(const Path& path) const {
    if (path.size() < 2 || std::ranges::find(starts_, path.front()) == starts_.end()) return false;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const bool finishes = path[i].stage == course_.finished();
        if (finishes != (i + 1 == path.size()) || !acceleration_between(path[i - 1], path[i]))
            return false;
    }
    return true;
}

}  // namespace racetrack
