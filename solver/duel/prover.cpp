#include "racetrack/duel/prover.hpp"

#include <algorithm>

namespace racetrack {
namespace {

constexpr int never = FinishTable::doomed;

void sort_unique(StateList& states) {
    std::ranges::sort(states);
    states.erase(std::unique(states.begin(), states.end()), states.end());
}

/// The fewest moves in which a seat might yet win an open question, and that seat.
std::pair<int, int> nearest_hope(std::span<const Question> questions) {
    std::tuple<int, bool, int> nearest{never, false, 0};
    for (const Question& question : questions) {
        if (question.answer) continue;
        for (const int seat : {0, 1}) {
            nearest =
                std::min(nearest, {question.no_win_before[seat], seat != question.to_move, seat});
        }
    }
    return {std::get<0>(nearest), std::get<2>(nearest)};
}

}  // namespace

Prover::Prover(const FinishTable& table, SearchContext& context)
    : context_(context),
      graph_(table, context),
      retrograde_(graph_, context),
      earliest_(graph_.size(), &context.memory()) {}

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
    // No number of bounded tries proves a draw. The fixed point does, but spans every pair of
    // states, so it waits until the tries have cost about as much as a few of its rounds.
    const std::uint64_t patience = retrograde_.work() + graph_.size() * graph_.size() / 64 * 8;
    bool draws_marked = false;
    for (;;) {
        const auto [moves, hero] = nearest_hope(questions);
        if (moves == never) break;
        if (!draws_marked && (fixed_point_ || retrograde_.work() > patience)) {
            mark_draws(questions);
            draws_marked = true;
        } else if (try_for_wins(questions, hero, moves) && hero == enough) {
            return;
        }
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

bool Prover::try_for_wins(std::span<Question> questions, int hero, int moves) {
    std::vector<Question*> hopeful;
    for (Question& question : questions) {
        if (!question.answer && question.no_win_before[hero] == moves) hopeful.push_back(&question);
    }
    const std::vector<Losses> first_round = solve_rounds(hopeful, hero, moves, false);
    bool any_won = false;
    for (Question* question : hopeful) {
        if (wins(first_round.front(), *question, hero)) {
            question->answer = Value{hero, moves};
            any_won = true;
        } else {
            ++question->no_win_before[hero];
        }
    }
    return any_won;
}

std::vector<Losses> Prover::rounds(const Question& question, int hero, int moves) {
    return solve_rounds(std::array{&question}, hero, moves, true);
}

std::vector<Losses> Prover::solve_rounds(std::span<const Question* const> questions, int hero,
                                         int moves, bool keep) {
    context_.begin("solving the race");
    std::vector<StateList> corridor = hero_corridor(questions, hero, moves);
    find_rival_arrivals(questions, other_seat(hero), moves);
    // In the last round every hero finishes at once.
    std::vector<Losses> rounds;
    rounds.emplace_back(std::move(corridor.back()));
    for (int round = moves - 2; round >= 0; --round) {
        Losses losses =
            retrograde_.step_back(rounds.back(), std::move(corridor[round]), earliest_, round);
        if (!keep) rounds.pop_back();
        rounds.push_back(std::move(losses));
    }
    std::ranges::reverse(rounds);
    return rounds;
}

/// For each round, the hero's states from which it could still finish in time if it were alone.
std::vector<StateList> Prover::hero_corridor(std::span<const Question* const> questions, int hero,
                                             int moves) {
    std::vector<StateList> corridor;
    corridor.reserve(moves);
    for (int round = 0; round < moves; ++round) {
        context_.poll();
        StateList& states = corridor.emplace_back(&context_.memory());
        const auto add = [&](StateId state) {
            if (graph_.moves_to_finish(state) <= moves - round) states.push_back(state);
        };
        if (round == 0) {
            for (const Question* question : questions) add(question->cars[hero]);
        } else {
            for (const StateId state : corridor[round - 1])
                std::ranges::for_each(graph_.successors(state), add);
        }
        sort_unique(states);
        states.shrink_to_fit();
    }
    return corridor;
}

void Prover::find_rival_arrivals(std::span<const Question* const> questions, int rival,
                                 int rounds) {
    std::ranges::fill(earliest_, never);
    StateList queue(&context_.memory());
    const auto arrive = [&](StateId state, int round) {
        if (earliest_[state] != never) return;
        earliest_[state] = round;
        queue.push_back(state);
    };
    for (const Question* question : questions) {
        if (question->to_move != rival) {
            arrive(question->cars[rival], 0);
            continue;
        }
        for (const StateId state : graph_.successors(question->cars[rival])) arrive(state, 0);
    }
    for (std::size_t next = 0; next < queue.size() && earliest_[queue[next]] < rounds; ++next) {
        if (next % 65536 == 0) context_.poll();
        const StateId from = queue[next];
        for (const StateId state : graph_.successors(from)) arrive(state, earliest_[from] + 1);
    }
}

const Losses& Prover::fixed_point() {
    if (fixed_point_) return *fixed_point_;
    context_.begin("looking for a draw");
    std::ranges::fill(earliest_, 0);
    Losses losses{StateList(&context_.memory())};
    for (int moves = 1;; ++moves) {
        context_.poll();
        StateList heroes(&context_.memory());
        for (StateId state = 0; state < graph_.size(); ++state) {
            if (graph_.moves_to_finish(state) <= moves) heroes.push_back(state);
        }
        Losses longer = retrograde_.step_back(losses, std::move(heroes), earliest_, 0);
        if (longer == losses) return fixed_point_.emplace(std::move(losses));
        losses = std::move(longer);
    }
}

}  // namespace racetrack
