#include "solver/race/duel.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <stdexcept>

#include "solver/race/look_ahead.hpp"
#include "solver/race/prover.hpp"
#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

/// With what the cars' times alone prove. That is all, unless both are racing.
Question question_on(const FinishTable& table, const Position& position) {
    Question question{.to_move = position.to_move, .bounds = {{doomed, doomed}}};
    std::array<int, 2>& times = question.bounds.no_win_before;
    for (const int seat : {0, 1}) {
        if (!position.car(seat)) continue;
        times[seat] = table.moves(question.cars[seat] = *position.cars[seat]);
        if (times[seat] == FinishTable::unreachable) {
            throw std::invalid_argument("the table does not reach the car at " +
                                        to_string(position.cars[seat]->at));
        }
    }
    if (position.decision != Position::Decision::open) {
        const bool draws_level = !position.is_decided() && times[position.to_move] == 1;
        times = {doomed, doomed};
        if (position.winner && !draws_level) times[*position.winner] = 0;
    }
    if (!position.car(0) || !position.car(1)) question.bounds.win_within = times;
    return question;
}

Assessment assessment_of(const Bounds& bounds, int to_move, Turns turns,
                         std::optional<Limit> limit) {
    return {value_by_times(bounds.no_win_before, to_move, turns),
            bounds.is_exact() ? std::nullopt : std::optional(limit.value_or(Limit::stopped)),
            bounds};
}

/// An estimate by the times alone would miss a car that is about to be put out.
void look_for_knock_outs(const FinishTable& table, std::span<Question> questions) {
    if (questions.size() > all_accelerations.size()) return;
    LookAhead ahead(table);
    for (auto& [cars, to_move, bounds] : questions) {
        for (const int seat : {0, 1}) {
            if (bounds.no_win_before[seat] != bounds.win_within[seat] &&
                ahead.is_knocked_out(cars[seat], cars[other_seat(seat)], to_move == seat))
                bounds.no_win_before[seat] = doomed;
        }
    }
}

std::optional<Doubt> doubt_in(const Bounds& bounds) {
    if (bounds.is_exact()) return std::nullopt;
    return Doubt{std::ranges::min(bounds.no_win_before), std::ranges::min(bounds.win_within)};
}

std::optional<Doubt> doubt_in_any(std::span<const Question> questions) {
    std::optional<Doubt> all;
    for (const Question& question : questions) {
        if (const auto one = doubt_in(question.bounds)) {
            all = {std::min(one->from, all.value_or(*one).from),
                   std::max(one->to, all.value_or(*one).to)};
        }
    }
    return all;
}

/// The first of a seat's best options, as far as their bounds tell.
struct Pick {
    std::size_t index = 0;
    Bounds bounds;  ///< Of having the choice.
    /// About those, or else about an earlier option that may be as good.
    std::optional<Doubt> doubt;
};

/// `to_move` is whose turn it is after the choice.
template <class Options>
Pick pick(const Options& options, int seat, int to_move, Turns turns) {
    // A sure win goes before any hope of a quicker one, and any hope before a sure loss.
    const auto merit = [&](const Bounds& bounds) {
        const bool wins = bounds.sure_winner() == seat;
        const Value value =
            value_by_times(wins ? bounds.win_within : bounds.no_win_before, to_move, turns);
        return std::tuple(wins, bounds.sure_winner() != other_seat(seat), value.score_for(seat));
    };
    const auto best = std::ranges::max_element(options, {}, merit);
    Pick result{static_cast<std::size_t>(best - options.begin()), *best};
    for (const Bounds& option : options) result.bounds = result.bounds.or_else(seat, option);
    result.doubt = doubt_in(result.bounds);

    const int rival = other_seat(seat);
    for (auto earlier = options.begin(); earlier != best && !result.doubt; ++earlier) {
        const Bounds& option = *earlier;
        if (option.no_win_before[seat] > result.bounds.win_within[seat] ||
            option.win_within[rival] < result.bounds.no_win_before[rival])
            continue;
        const int moves = std::ranges::min(result.bounds.win_within);
        result.doubt = moves == doomed ? doubt_in(option) : Doubt{moves - 1, moves};
    }
    return result;
}

/// Tells the listener who wins, as soon as that is known.
std::optional<Doubt> reported(const Bounds& bounds, std::optional<Doubt> doubt,
                              SearchContext& context) {
    constexpr std::array phases{"the first car wins; counting its moves",
                                "the second car wins; counting its moves", "solving the race"};
    context.begin(phases[bounds.sure_winner().value_or(2)]);
    return doubt;
}

auto bounds_of(std::span<const Question> questions) {
    return std::views::transform(questions, &Question::bounds);
}

constexpr std::array<int, 2> one_move_of(int seat) {
    return {1 - seat, seat};
}

}  // namespace

Duel::Duel(const FinishTable& table, SearchContext& context, const Effort& effort)
    : table_(table), context_(context), effort_(effort) {}
Duel::~Duel() = default;

Prover& Duel::prover() {
    if (!prover_) prover_ = std::make_unique<Prover>(table_, context_, effort_);
    return *prover_;
}

void Duel::prepare() {
    limit_of([&] { prover(); });
}

template <class Questions, class Goal>
std::optional<Limit> Duel::prove(Questions& questions, const Goal& goal) {
    const auto limit = limit_of([&] {
        if (goal()) prover().answer(questions, goal);
    });
    if (limit && limit != Limit::stopped) look_for_knock_outs(table_, questions);
    return limit;
}

template <class Questions, class Choose>
std::optional<Limit> Duel::prove_pick(Questions& questions, const Choose& choose) {
    return prove(questions, [&] {
        const Pick best = choose();
        return reported(best.bounds, best.doubt, context_);
    });
}

std::vector<Assessment> Duel::assess_all(std::span<const Position> positions) {
    std::vector<Question> questions;
    questions.reserve(positions.size());
    for (const Position& position : positions) questions.push_back(question_on(table_, position));
    const auto limit = prove(questions, [&] {
        const Bounds told = questions.size() == 1 ? questions.front().bounds : Bounds{};
        return reported(told, doubt_in_any(questions), context_);
    });
    std::vector<Assessment> assessments;
    assessments.reserve(questions.size());
    for (const Question& question : questions)
        assessments.push_back(
            assessment_of(question.bounds, question.to_move, referee().rules().turns, limit));
    return assessments;
}

Assessment Duel::assess(const Position& position) {
    return assess_all({&position, 1}).front();
}

std::vector<RatedMove> Duel::rate_moves(const Position& position) {
    std::vector<RatedMove> moves;
    std::vector<Position> afters;
    for (const Vec acceleration : all_accelerations) {
        const Turn turn = take_turn(referee(), position, acceleration);
        moves.push_back({acceleration, turn});
        afters.push_back(turn.survives() ? turn.after : retire(position));
    }
    for (std::size_t i = 0; const Assessment& assessment : assess_all(afters))
        moves[i++].assessment = assessment.after(one_move_of(position.to_move));
    return moves;
}

BestMove Duel::best_move(const Position& position, Loser loser) {
    const int seat = position.to_move;
    const Turns turns = referee().rules().turns;
    std::vector<SoloMove> moves = free_moves(table_, position);
    if (moves.empty()) return {std::nullopt, assess(retire(position))};
    if (moves.front().moves_left == 0) moves.resize(1);

    std::vector<Question> questions;
    questions.reserve(moves.size());
    for (const SoloMove& move : moves) questions.push_back(question_on(table_, move.turn.after));
    const auto choose = [&] { return pick(bounds_of(questions), seat, other_seat(seat), turns); };
    const auto limit = prove_pick(questions, choose);
    const Pick best = choose();
    const Assessment assessment =
        assessment_of(best.bounds.after(one_move_of(seat)), seat, turns, limit);
    if (loser == Loser::delays || assessment.value.winner != other_seat(seat))
        return {moves[best.index].acceleration, assessment};

    LookAhead ahead(table_);
    const auto time_of = [&](const SoloMove& move) {
        return std::pair(move.moves_left, ahead.can_be_shut_in(move.turn.after, seat));
    };
    return {std::ranges::min(moves, {}, time_of).acceleration, assessment};
}

StartChoice Duel::choose_starts(std::span<const State> firsts, std::span<const State> seconds,
                                const std::function<void(const StartPair&)>& then_all_pairs) {
    // What a pair takes here, in the prover, and in the answer that lists it.
    constexpr std::size_t bytes_a_pair = 400;
    Charge charge(context_.memory());
    charge.raise_to(firsts.size() * seconds.size() * bytes_a_pair);
    const Turns turns = referee().rules().turns;
    std::vector<Question> questions;
    questions.reserve(firsts.size() * seconds.size());
    std::vector<std::span<const Question>> replies;
    for (const State& first : firsts) {
        if (replies.size() % 64 == 63) context_.poll();
        const std::size_t before = questions.size();
        for (const State& second : seconds) {
            if (first.at != second.at) questions.push_back(question_on(table_, {{first, second}}));
        }
        if (questions.size() > before)
            replies.emplace_back(questions.begin() + static_cast<std::ptrdiff_t>(before),
                                 questions.end());
    }

    const Question* chosen = nullptr;
    const auto choose = [&] {
        std::vector<Bounds> after_first;
        after_first.reserve(replies.size());
        for (const auto& row : replies)
            after_first.push_back(pick(bounds_of(row), 1, 0, turns).bounds);
        Pick first = pick(after_first, 0, 0, turns);
        const Pick second = pick(bounds_of(replies[first.index]), 1, 0, turns);
        chosen = &replies[first.index][second.index];
        if (!first.doubt) first.doubt = second.doubt;
        return first;
    };
    std::optional<Limit> limit = prove_pick(questions, choose);
    const auto pair_of = [&](const Question& question, const Bounds& bounds) {
        return StartPair{question.cars[0].at, question.cars[1].at,
                         assessment_of(bounds, 0, turns, limit)};
    };
    const Bounds whole = choose().bounds;
    StartChoice choice{.chosen = pair_of(*chosen, whole)};
    if (!then_all_pairs) return choice;

    then_all_pairs(choice.chosen);
    if (!limit) {
        context_.begin("proved; now the other pairs of starts");
        limit = prove(questions, [&] { return doubt_in_any(questions); });
    }
    choice.pairs.reserve(questions.size());
    for (const Question& question : questions)
        choice.pairs.push_back(pair_of(question, question.bounds));
    return choice;
}

}  // namespace racetrack
