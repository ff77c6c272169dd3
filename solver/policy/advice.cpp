#include "solver/policy/advice.hpp"

#include <algorithm>
#include <cmath>

namespace racetrack {
namespace {

/// Closer costs cannot be told apart.
double tie_of(const Policy& policy) {
    return policy.counts_moves() ? 1e-3 : 1e-6;
}

std::optional<Odds> odds_of(const Policy& policy, const policy::Worth& worth) {
    if (worth.cost == policy::never) return std::nullopt;
    return Odds{policy.counts_moves() ? std::optional(worth.cost) : std::nullopt,
                std::clamp(worth.risk, 0.0, 1.0)};
}

/// `first`, and the best moves from there for as long as they come off.
Path intended_line(const Policy& policy, const State& car, Vec first) {
    constexpr std::size_t longest = 2000;
    Path line{car};
    for (Vec move = first; line.size() < longest; move = policy.best_move(line.back())) {
        const Verdict verdict = policy.referee().move(line.back(), move);
        line.push_back(verdict.next);
        if (verdict.outcome != Outcome::ok || policy.is_hopeless(verdict.next)) break;
    }
    return line;
}

/// A tenth of the chance to finish counts as a move.
int loss_of(const Policy& policy, double regret) {
    const double moves = policy.counts_moves() ? regret : regret * 10;
    const double of_a_blunder = policy.counts_moves() ? 10 : 5;
    return moves >= of_a_blunder ? doomed : static_cast<int>(std::lround(moves));
}

}  // namespace

Hint hint(const Policy& policy, const Position& position) {
    const State& car = position.mover();
    Hint result = look_at_moves(policy.referee(), position);
    const Vec best = policy.best_move(car);
    const std::optional<policy::Worth> least = policy.worth(car, best);
    if (!least || policy.is_hopeless(car)) return result;
    result.odds = odds_of(policy, *least);
    result.line = intended_line(policy, car, best);
    for (MoveHint& option : result.options) {
        const auto worth = policy.worth(car, option.acceleration);
        if (!worth) continue;
        option.odds = odds_of(policy, *worth);
        // A probability is as high for dawdling, so there only the policy's own move is advised.
        option.is_advised = option.best =
            option.acceleration == best ||
            (policy.counts_moves() && worth->cost - least->cost < tie_of(policy));
    }
    return result;
}

Choice choose(const Policy& policy, const Match& match, Level level, std::uint64_t seed) {
    const auto cost_of = [&](const State& start) { return policy.worth(start).cost; };
    if (!match.has_begun()) return {std::ranges::min(match.free_starts(0), {}, cost_of)};
    const State& car = match.position().mover();
    Vec move = policy.best_move(car);
    if (wastes_turn(level, seed, static_cast<int>(match.plies().size())) && policy.counts_moves()) {
        const Vec best = move;
        double least = policy.worth(car).cost + 2;
        for (const Vec other : all_accelerations) {
            const auto worth = policy.worth(car, other);
            if (other == best || !worth || worth->cost >= least) continue;
            least = worth->cost;
            move = other;
        }
    }
    return {policy.referee().move(car, move).next, car.at + car.velocity + move};
}

void rate(Review& review, const Policy& policy) {
    review.is_rated = true;
    const std::optional<State> start = review.match->start().car(0);
    if (!start) return;
    ReviewedCar& car = review.cars.front();
    car.odds = odds_of(policy, policy.worth(*start));
    if (!policy.is_hopeless(*start))
        car.best_line = intended_line(policy, *start, policy.best_move(*start));
    for (std::size_t index = 0; index < review.moves.size(); ++index) {
        heed_limits();
        ReviewedMove& move = review.moves[index];
        const State& from = move.ply.before.mover();
        if (move.ply.is_illegal() || move.ply.is_missed() || policy.is_hopeless(from)) continue;
        const Vec best = policy.best_move(from);
        const double chosen = policy.worth(from, *move.ply.acceleration).value().cost;
        const policy::Worth after = policy.worth(move.ply.turn.verdict);
        const double regret = chosen - policy.worth(from, best).value().cost;
        const Verdict& verdict = move.ply.turn.verdict;
        move.odds =
            odds_of(policy, verdict.outcome == Outcome::stop ? policy.worth(verdict.next) : after);
        move.grade = grade_of(move.loss = loss_of(policy, regret));
        if (regret >= tie_of(policy) && move.loss == 0) move.grade = Grade::none;
        if (chosen != policy::never) {
            move.fortune = {regret, after.cost + (policy.counts_moves() ? 1 : 0) - chosen};
            car.fortune.by_choice += move.fortune->by_choice;
            car.fortune.by_luck += move.fortune->by_luck;
        }
        if (move.loss == 0) continue;
        move.better = from.at + from.velocity + best;
        car.costliest.push_back(index);
    }
    std::ranges::stable_sort(car.costliest, std::greater(), [&](std::size_t index) {
        return review.moves[index].fortune.value_or(Fortune{policy::never}).by_choice;
    });
    car.costliest.resize(std::min(car.costliest.size(), ReviewedCar::most_costliest));
    for (const std::size_t index : car.costliest) {
        ReviewedMove& move = review.moves[index];
        move.better_line = intended_line(policy, move.ply.before.mover(),
                                         policy.best_move(move.ply.before.mover()));
    }
}

}  // namespace racetrack
