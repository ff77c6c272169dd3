#include "solver/race/hint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

Prospect prospect_of(const Turn& turn) {
    if (turn.verdict.outcome == Outcome::illegal) return Prospect::illegal;
    if (turn.verdict.outcome == Outcome::crash) return Prospect::crash;
    if (turn.verdict.outcome == Outcome::finish) return Prospect::finish;
    return turn.collides ? Prospect::blocked : Prospect::ok;
}

void count_moves(const FinishTable& table, Hint& hint) {
    for (MoveHint& option : hint.options) {
        if (option.prospect != Prospect::ok && option.prospect != Prospect::finish) continue;
        const int left = table.moves(option.verdict.next);
        assert(left != FinishTable::unreachable);
        if (left == doomed) {
            option.prospect = Prospect::dooms;
        } else {
            option.moves = left + 1;
            hint.moves = std::min(left + 1, hint.moves.value_or(doomed));
        }
    }
}

void rate_race(Duel& duel, const Position& position, Hint& hint) {
    // The position first: if time runs out, that is the answer to have.
    hint.race = duel.assess(position);
    hint.limit = hint.race->limit;
    const std::vector<RatedMove> rated = duel.rate_moves(position);
    for (std::size_t i = 0; i < rated.size(); ++i) {
        if (hint.options[i].prospect == Prospect::illegal) continue;
        hint.options[i].race = rated[i].assessment;
        if (!hint.limit) hint.limit = rated[i].assessment.limit;
    }
}

// Higher is better, and nothing is lowest.
std::optional<std::pair<int, int>> merit(const MoveHint& option, int seat) {
    if (!option.moves && !(option.race && option.prospect == Prospect::dooms)) return std::nullopt;
    return std::pair(option.race ? option.race->value.score_for(seat) : 0,
                     -option.moves.value_or(doomed));
}

void mark_best(Hint& hint, int seat) {
    const auto merit_of = [&](const MoveHint& option) { return merit(option, seat); };
    const auto highest = merit_of(std::ranges::max(hint.options, {}, merit_of));
    for (MoveHint& option : hint.options) option.best = highest && merit_of(option) == highest;
}

}  // namespace

std::string_view to_string(Prospect prospect) {
    constexpr std::array names{"ok", "finish", "doomed", "crash", "blocked", "illegal"};
    return names[static_cast<std::size_t>(prospect)];
}

std::optional<std::string> state_fault(const Referee& referee, const State& state) {
    const NodeSet& road = referee.track().road.nodes;
    if (!road.contains(state.at)) {
        return fmt::format("{} is not on the road, which lies between {} and {}",
                           to_string(state.at), to_string(road.bounds().min),
                           to_string(road.bounds().max));
    }
    if (!Box::spanning({}, {}).grown(limits::speed).contains(state.velocity)) {
        return fmt::format("the velocity {} is too high; each part may be up to {}",
                           to_string(state.velocity), limits::speed);
    }
    if (state.stage >= referee.course().finished()) return "the car has passed the last gate";
    if (state.stage == Course::behind_the_line && !referee.course().finish().line) {
        return "the track has no finish line to be behind";
    }
    return std::nullopt;
}

Hint look_at_moves(const Referee& referee, const Position& position) {
    Hint seen;
    std::ranges::transform(all_accelerations, seen.options.begin(), [&](Vec acceleration) {
        const Turn turn = take_turn(referee, position, acceleration);
        return MoveHint{acceleration, turn.verdict, prospect_of(turn)};
    });
    return seen;
}

Hint hint(const FinishTable& table, const Position& position) {
    Hint result = look_at_moves(table.graph().referee(), position);
    count_moves(table, result);
    mark_best(result, position.to_move);
    return result;
}

Hint hint(Duel& duel, const Position& position) {
    Hint result = look_at_moves(duel.referee(), position);
    count_moves(duel.table(), result);
    if (position.rival()) rate_race(duel, position, result);
    mark_best(result, position.to_move);
    return result;
}

}  // namespace racetrack
