#include "solver/policy/simulation.hpp"

#include <cmath>

#include "solver/graph/hash_map.hpp"

namespace racetrack {

Simulation simulate(const Policy& policy, std::int64_t runs, std::uint64_t seed,
                    SearchContext& context) {
    struct Visited {
        std::optional<Vec> move;  ///< Nothing where the car has no hope.
        std::int64_t times = 0;
    };
    const Referee& referee = policy.referee();
    HashMap<State, Visited> visited(&context.memory());
    Dice dice(seed);
    Simulation result;
    double squares = 0;
    std::uint64_t all_moves = 0;
    const auto drive = [&] {
        Verdict last{.next = referee.starts()[dice() % referee.starts().size()]};
        double moves = 0;
        int crashes = 0;
        for (; last.survives() && last.outcome != Outcome::finish; ++moves) {
            if (++all_moves % 4096 == 0) context.poll();
            const State car = last.next;
            Visited& here = visited[car];
            if (here.times++ == 0 && !policy.is_hopeless(car)) here.move = policy.best_move(car);
            if (!here.move) {
                // It would have to crash, or to wait for ever.
                ++crashes;
                break;
            }
            const Luck luck = roll(referee, car, *here.move, dice);
            last = move_with_luck(referee, car, *here.move, luck);
            if (last.fault == Fault::none) continue;
            ++crashes;
            const Vec velocity = luck.target ? *luck.target - car.at : car.velocity + *here.move;
            const Point contact = referee.point_of_crash(car.at, velocity);
            ++result.crashes[{static_cast<int>(std::lround(to_squares(contact.x))),
                              static_cast<int>(std::lround(to_squares(contact.y)))}];
        }
        // Welford's running mean and variance.
        const auto count = static_cast<double>(++result.runs);
        const double sample = policy.counts_moves()             ? moves
                              : last.outcome == Outcome::finish ? 1
                                                                : 0;
        const double surprise = sample - result.mean;
        result.mean += surprise / count;
        squares += surprise * (sample - result.mean);
        result.standard_error = count > 1 ? std::sqrt(squares / (count - 1) / count) : 0;
        result.crash_rate += (std::min(crashes, 1) - result.crash_rate) / count;
        result.crashes_a_run += (crashes - result.crashes_a_run) / count;
    };
    context.begin("driving the policy");
    result.limit = limit_of([&] {
        while (result.runs < runs) drive();
    });
    for (const auto& [state, here] : visited) result.visits[state.at] += here.times;
    return result;
}

}  // namespace racetrack
