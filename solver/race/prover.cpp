#include "solver/race/prover.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace racetrack {
namespace {

constexpr int never = doomed;

/// The fewest moves in which any open question might yet be won.
int nearest_hope(std::span<const Question> questions) {
    int nearest = never;
    for (const Question& question : questions) {
        if (!question.answer) nearest = std::min(nearest, std::ranges::min(question.no_win_before));
    }
    return nearest;
}

}  // namespace

Prover::Prover(const FinishTable& table, SearchContext& context)
    : context_(context),
      graph_(table, context),
      retrograde_(graph_, context),
      hero_arrival_(graph_.size(), &context.memory()),
      rival_arrival_(graph_.size(), &context.memory()),
      corridor_(&context.memory()) {}

Question Prover::ask(const Position& position) const {
    const std::array cars{graph_.id(*position.cars[0]), graph_.id(*position.cars[1])};
    return {
        cars, position.to_move, {graph_.moves_to_finish(cars[0]), graph_.moves_to_finish(cars[1])}};
}

bool Prover::wins(const Losses& losses, const Question& question, int hero) const {
    const StateId own = question.cars[hero];
    const StateId rival = question.cars[other_seat(hero)];
    if (question.to_move == hero) return losses.hero_wins(own, rival);
    // A rival with no move is out, and the hero needs only to be in time.
    return graph_.moves_to_finish(rival) != 1 && std::ranges::binary_search(losses.heroes, own) &&
           std::ranges::all_of(graph_.successors(rival), [&](StateId answer) {
               return graph_.node(answer) == graph_.node(own) || losses.hero_wins(own, answer);
           });
}

void Prover::answer(std::span<Question> questions, std::optional<int> enough) {
    // No horizon proves a draw. The fixed point does, but each of its rounds spans every pair of
    // states, so it waits until the horizons have cost about half of what it will.
    const std::uint64_t work_before = retrograde_.work();
    const std::uint64_t full_round = graph_.size() * (graph_.size() / 64);
    bool draws_marked = false;
    int stride = 0;
    for (int hope = nearest_hope(questions); hope != never; hope = nearest_hope(questions)) {
        if (!draws_marked &&
            (fixed_point_ || 2 * (retrograde_.work() - work_before) / hope > full_round)) {
            mark_draws(questions);
            draws_marked = true;
            continue;
        }
        // Most races are won in the solo time or just over it; the strides grow for the others.
        set_horizon(questions, hope + stride / 2);
        stride += 1 + stride / 2;
        if (settle_wins(questions, enough)) return;
    }
    for (Question& question : questions) question.answer = question.answer.value_or(Value{});
}

void Prover::mark_draws(std::span<Question> questions) {
    const Losses& losses = fixed_point();
    for (Question& question : questions) {
        for (const int seat : {0, 1}) {
            if (!wins(losses, question, seat)) question.no_win_before[seat] = never;
        }
        if (question.no_win_before == std::array{never, never}) question.answer = Value{};
    }
}

/// True if it came to a win of `enough`.
bool Prover::settle_wins(std::span<Question> questions, std::optional<int> enough) {
    Losses losses{StateList(&context_.memory())};
    for (int moves = 1; moves <= horizon_ && nearest_hope(questions) <= horizon_; ++moves) {
        losses = round_with(moves, losses);
        bool is_enough = false;
        for (Question& question : questions) {
            for (const int hero : {0, 1}) {
                if (question.answer || question.no_win_before[hero] != moves) continue;
                if (wins(losses, question, hero)) {
                    question.answer = Value{hero, moves};
                    is_enough |= hero == enough;
                } else {
                    ++question.no_win_before[hero];
                }
            }
        }
        if (is_enough) return true;
    }
    return false;
}

std::vector<Losses> Prover::rounds(Question question, int hero, int moves) {
    question.no_win_before[other_seat(hero)] = never;
    set_horizon({&question, 1}, moves);
    std::vector<Losses> rounds;
    rounds.emplace_back(StateList(&context_.memory()));
    for (int left = 1; left <= moves; ++left) rounds.push_back(round_with(left, rounds.back()));
    return rounds;
}

void Prover::set_horizon(std::span<const Question> questions, int horizon) {
    context_.begin("solving the race");
    horizon_ = horizon;
    corridor_.clear();
    StateList rivals(&context_.memory());
    for (const Question& question : questions) {
        for (const int hero : {0, 1}) {
            if (question.answer || question.no_win_before[hero] > horizon) continue;
            corridor_.push_back(question.cars[hero]);
            const StateId rival = question.cars[other_seat(hero)];
            if (question.to_move == hero) {
                rivals.push_back(rival);
            } else {
                std::ranges::copy(graph_.successors(rival), std::back_inserter(rivals));
            }
        }
    }
    find_arrivals(hero_arrival_, corridor_, true);
    find_arrivals(rival_arrival_, rivals, false);
    std::ranges::sort(corridor_);
}

/// Breadth-first from the states in `reached`, and into it.
void Prover::find_arrivals(std::pmr::vector<int>& earliest, StateList& reached,
                           bool must_finish) const {
    std::ranges::fill(earliest, never);
    std::erase_if(reached, [&](StateId root) { return std::exchange(earliest[root], 0) == 0; });
    for (std::size_t next = 0; next < reached.size(); ++next) {
        if (next % 65536 == 0) context_.poll();
        const int round = earliest[reached[next]] + 1;
        const int moves_left = horizon_ - round;
        if (moves_left <= 0) break;
        for (const StateId state : graph_.successors(reached[next])) {
            if (earliest[state] != never ||
                (must_finish && graph_.moves_to_finish(state) > moves_left))
                continue;
            earliest[state] = round;
            reached.push_back(state);
        }
    }
}

Losses Prover::round_with(int moves_left, const Losses& next) {
    context_.poll();
    const int round = horizon_ - moves_left;
    StateList heroes(&context_.memory());
    std::ranges::copy_if(corridor_, std::back_inserter(heroes), [&](StateId state) {
        return hero_arrival_[state] <= round && graph_.moves_to_finish(state) <= moves_left;
    });
    return retrograde_.step_back(next, std::move(heroes), rival_arrival_, round);
}

const Losses& Prover::fixed_point() {
    if (fixed_point_) return *fixed_point_;
    context_.begin("looking for a draw");
    horizon_ = never;
    std::ranges::fill(hero_arrival_, 0);
    std::ranges::fill(rival_arrival_, 0);
    corridor_.resize(graph_.size());
    std::iota(corridor_.begin(), corridor_.end(), 0);
    Losses losses{StateList(&context_.memory())};
    for (int moves = 1;; ++moves) {
        Losses longer = round_with(moves, losses);
        if (longer == losses) return fixed_point_.emplace(std::move(losses));
        losses = std::move(longer);
    }
}

}  // namespace racetrack
