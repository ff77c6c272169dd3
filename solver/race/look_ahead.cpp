#include "solver/race/look_ahead.hpp"

#include <algorithm>
#include <utility>

namespace racetrack {
namespace {

/// The rival's. Each costs nine times as much.
constexpr int moves_to_a_knock_out = 4;

}  // namespace

const LookAhead::Steps& LookAhead::steps(const State& state) {
    if (const auto known = known_.find(state); known != known_.end()) return *known->second;
    Steps& steps = steps_.emplace_back();
    table_.graph().for_each_move(state, [&](const Verdict& verdict) {
        const auto has_its_end = [&](const Step& step) {
            return step.verdict.next == verdict.next;
        };
        if (std::ranges::none_of(steps, has_its_end))
            steps.push_back({verdict, table_.moves(verdict.next)});
    });
    std::ranges::stable_sort(steps, {}, &Step::moves_left);
    return *(known_[state] = &steps);
}

bool LookAhead::is_knocked_out(const State& victim, const State& rival, bool is_victims_turn) {
    return is_victims_turn ? loses_every_line(victim, rival, moves_to_a_knock_out)
                           : can_knock_out(victim, rival, moves_to_a_knock_out);
}

// NOLINTBEGIN(misc-no-recursion): a few moves deep.
bool LookAhead::loses_every_line(const State& victim, const State& rival, int moves) {
    return std::ranges::all_of(steps(victim), [&](const Step& step) {
        const State& next = step.verdict.next;
        // Nobody can take a car's own node from it.
        if (step.moves_left == 0 || (step.moves_left != doomed && next.at == victim.at))
            return false;
        return step.moves_left == doomed || next.at == rival.at ||
               can_knock_out(next, rival, moves);
    });
}

bool LookAhead::can_knock_out(const State& victim, const State& rival, int moves) {
    return moves > 0 && std::ranges::any_of(steps(rival), [&](const Step& step) {
               const State& next = step.verdict.next;
               return step.moves_left != 0 && step.moves_left != doomed && next.at != victim.at &&
                      loses_every_line(victim, next, moves - 1);
           });
}

bool LookAhead::can_take_all(std::span<const Step> wanted,
                             std::vector<std::optional<State>>& rivals) {
    if (wanted.empty() || wanted.front().moves_left == doomed) return true;
    const auto takes_it = [&](const Step& step) {
        return wanted.front().moves_left != 0 && step.moves_left != 0 &&
               step.verdict.next.at == wanted.front().verdict.next.at;
    };
    for (std::optional<State>& rival : rivals) {
        if (!rival || std::ranges::none_of(steps(*rival), takes_it)) continue;
        const std::optional<State> busy = std::exchange(rival, std::nullopt);
        if (can_take_all(wanted.subspan(1), rivals)) return true;
        rival = busy;
    }
    return false;
}
// NOLINTEND(misc-no-recursion)

bool LookAhead::can_be_shut_in(const Position& position, int seat) {
    std::vector<std::optional<State>> rivals = position.cars;
    const std::optional<State> car = std::exchange(rivals[seat], std::nullopt);
    if (!car || (steps(*car).empty() || steps(*car).front().verdict.next.at == car->at))
        return false;
    return can_take_all({steps(*car).data(), steps(*car).size()}, rivals);
}

}  // namespace racetrack
