#include "solver/race/hint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "solver/race/look_ahead.hpp"
#include "solver/race/solo_choice.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

Prospect prospect_of(const Turn& turn) {
    if (turn.verdict.outcome == Outcome::illegal) return Prospect::illegal;
    if (turn.verdict.outcome == Outcome::finish) return Prospect::finish;
    if (turn.verdict.outcome != Outcome::ok) return Prospect::crash;
    return turn.collides ? Prospect::blocked : Prospect::ok;
}

void count_moves(const FinishTable& table, Hint& hint) {
    for (MoveHint& option : hint.options) {
        if (!option.verdict.survives() || option.prospect == Prospect::blocked) continue;
        const int left = table.moves(option.verdict.next);
        assert(left != FinishTable::unreachable);
        if (left == doomed) {
            if (option.prospect == Prospect::ok) option.prospect = Prospect::dooms;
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
        if (rated[i].turn.is_illegal) continue;
        hint.options[i].race = rated[i].assessment;
        if (!hint.limit) hint.limit = rated[i].assessment.limit;
    }
}

void advise(const FinishTable& table, const Position& position, Hint& hint) {
    const int seat = position.to_move;
    LookAhead ahead(table);
    // Higher is better, and nothing is lowest.
    const auto merit = [&](const MoveHint& option) -> std::optional<std::tuple<int, bool, int>> {
        if (!option.moves &&
            !(option.race && option.verdict.survives() && option.prospect != Prospect::blocked))
            return std::nullopt;
        const int alone = -option.moves.value_or(doomed);
        if (option.race) return std::tuple(option.race->value.score_for(seat), true, alone);
        const Turn turn = take_turn(table.graph().referee(), position, option.acceleration);
        return std::tuple(0, !ahead.can_be_shut_in(turn.after, seat), alone);
    };
    const auto highest = merit(std::ranges::max(hint.options, {}, merit));
    const bool is_known = hint.race ? !hint.limit : !position.has_rivals();
    for (MoveHint& option : hint.options) {
        option.is_advised = highest && merit(option) == highest;
        option.best = option.is_advised && (is_known || option.prospect == Prospect::finish);
        if (option.is_advised && option.moves && hint.line.empty())
            hint.line = line_through(table, position.mover(), option.verdict.next);
    }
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
    if (referee.rules().needs_dice() && referee.velocity_fault(state.velocity) == Fault::speed_cap)
        return fmt::format("the velocity {} is above max-speed", to_string(state.velocity));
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
        return MoveHint{acceleration, turn.verdict, turn.target, prospect_of(turn)};
    });
    return seen;
}

Hint hint(const FinishTable& table, const Position& position) {
    Hint result = look_at_moves(table.graph().referee(), position);
    count_moves(table, result);
    advise(table, position, result);
    return result;
}

Hint hint(Duel& duel, const Position& position) {
    Hint result = look_at_moves(duel.referee(), position);
    count_moves(duel.table(), result);
    if (position.rival()) rate_race(duel, position, result);
    advise(duel.table(), position, result);
    return result;
}

}  // namespace racetrack
