#include "solver/race/duel.hpp"

#include <algorithm>
#include <map>
#include <new>
#include <stdexcept>

#include "solver/race/best_play.hpp"
#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

bool is_contested(const Position& position) {
    return !position.winner && position.car(0) && position.car(1);
}

/// Exact unless the position is contested.
Assessment by_solo_times(const FinishTable& table, const Position& position) {
    std::array times{doomed, doomed};
    for (const int seat : {0, 1}) {
        if (!position.car(seat) || position.winner == other_seat(seat)) continue;
        times[seat] = table.moves(*position.cars[seat]);
        if (times[seat] == FinishTable::unreachable) {
            throw std::invalid_argument("the table does not reach the car at " +
                                        to_string(position.cars[seat]->at));
        }
    }
    return {.value = value_by_times(times, position.to_move), .no_win_before = times};
}

/// From after a move of `seat` to before it.
Assessment counting_the_move(Assessment assessment, int seat) {
    if (assessment.value.winner == seat) ++assessment.value.moves;
    if (assessment.no_win_before[seat] != doomed) ++assessment.no_win_before[seat];
    return assessment;
}

/// The best first start is as good as the best reply to it allows.
std::array<int, 2> bounds_over(std::span<const StartPair> pairs) {
    std::map<Vec, std::array<int, 2>> by_first;
    for (const StartPair& pair : pairs) {
        const std::array<int, 2>& bounds = pair.assessment.no_win_before;
        std::array<int, 2>& row = by_first.try_emplace(pair.first, bounds).first->second;
        row = {std::max(row[0], bounds[0]), std::min(row[1], bounds[1])};
    }
    std::array<int, 2> whole = by_first.begin()->second;
    for (const auto& [first, row] : by_first) {
        whole = {std::min(whole[0], row[0]), std::max(whole[1], row[1])};
    }
    return whole;
}

}  // namespace

Duel::Duel(const FinishTable& table, SearchContext& context) : table_(table), context_(context) {}
Duel::~Duel() = default;

Prover& Duel::prover() {
    if (!prover_) prover_ = std::make_unique<Prover>(table_, context_);
    return *prover_;
}

void Duel::prepare() {
    limit_of([&] { prover(); });
}

std::vector<Assessment> Duel::assess_all(std::span<const Position> positions,
                                         std::optional<int> enough) {
    std::vector<Assessment> assessments;
    std::vector<std::size_t> open;
    for (const Position& position : positions) {
        const Assessment& assessment = assessments.emplace_back(by_solo_times(table_, position));
        if (is_contested(position) && assessment.value.winner)
            open.push_back(assessments.size() - 1);
    }
    if (open.empty()) return assessments;

    std::vector<Question> questions;
    const auto limit = limit_of([&] {
        for (const std::size_t index : open) questions.push_back(prover().ask(positions[index]));
        prover().answer(questions, enough);
    });
    for (std::size_t i = 0; i < open.size(); ++i) {
        Assessment& assessment = assessments[open[i]];
        if (i < questions.size()) assessment.no_win_before = questions[i].no_win_before;
        if (i < questions.size() && questions[i].answer) {
            assessment.value = *questions[i].answer;
        } else {
            assessment.value = value_by_times(assessment.no_win_before, positions[open[i]].to_move);
            assessment.limit = limit.value_or(Limit::stopped);
        }
    }
    return assessments;
}

Assessment Duel::assess(const Position& position) {
    return assess_all({&position, 1}, std::nullopt).front();
}

std::vector<RatedMove> Duel::rate_moves(const Position& position) {
    std::vector<RatedMove> moves;
    std::vector<Position> afters;
    for (const Vec acceleration : all_accelerations) {
        const Turn& turn =
            moves
                .emplace_back(RatedMove{acceleration, take_turn(referee(), position, acceleration)})
                .turn;
        afters.push_back(turn.survives() ? turn.after : retire(position));
    }
    const std::vector<Assessment> assessments = assess_all(afters, std::nullopt);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        moves[i].assessment = counting_the_move(assessments[i], position.to_move);
    }
    return moves;
}

BestMove Duel::best_move(const Position& position) {
    const int seat = position.to_move;
    std::vector<SoloMove> moves = solo_moves(table_, position);
    std::erase_if(moves, [](const SoloMove& move) { return move.turn.collides; });
    if (moves.empty()) return {std::nullopt, assess(retire(position))};
    if (moves.front().turn.after.winner) moves.resize(1);

    std::vector<Position> afters(moves.size());
    std::ranges::transform(moves, afters.begin(),
                           [](const SoloMove& move) { return move.turn.after; });
    const std::vector<Assessment> assessments = assess_all(afters, seat);

    // An unproved move is no rival to a proved win that it cannot undercut.
    const auto best = std::ranges::max_element(assessments, {}, [&](const Assessment& assessment) {
        return std::pair(assessment.value.score_for(seat), assessment.proved());
    });
    Assessment result = *best;
    result.no_win_before = {};
    result.no_win_before[seat] = doomed;
    for (const Assessment& other : assessments) {
        const bool is_beaten =
            best->value.winner == seat && other.no_win_before[seat] >= best->value.moves;
        if (!other.proved() && !is_beaten && result.proved()) result.limit = other.limit;
        int& own = result.no_win_before[seat];
        int& rival = result.no_win_before[other_seat(seat)];
        own = std::min(own, other.no_win_before[seat]);
        rival = std::max(rival, other.no_win_before[other_seat(seat)]);
    }
    return {moves[best - assessments.begin()].acceleration, counting_the_move(result, seat)};
}

PlayedRace Duel::play_out(const Position& position) {
    return play_assessed(position, assess(position));
}

PlayedRace Duel::play_out(const StartChoice& choice) {
    const StartPair& chosen = choice.chosen;
    const auto pair = std::ranges::find_if(choice.pairs, [&](const StartPair& other) {
        return other.first == chosen.first && other.second == chosen.second;
    });
    PlayedRace race = play_assessed(
        {{referee().start_at(chosen.first), referee().start_at(chosen.second)}}, pair->assessment);
    const std::optional<Limit> limit_of_lines = race.assessment.limit;
    race.assessment = chosen.assessment;
    if (race.assessment.proved()) race.assessment.limit = limit_of_lines;
    return race;
}

PlayedRace Duel::play_assessed(const Position& position, Assessment assessment) {
    PlayedRace race;
    if (assessment.proved() && is_contested(position)) {
        assessment.limit = limit_of([&] {
            race = play_race(table_, position, perfect_play(prover(), position, assessment.value));
        });
    }
    if (!assessment.proved() || !is_contested(position)) {
        race = play_race(table_, position,
                         [](int, const Position&, std::array<int, 2>) { return true; });
    }
    race.assessment = assessment;
    return race;
}

StartChoice Duel::choose_starts(std::span<const State> firsts, std::span<const State> seconds) {
    std::vector<Position> positions;
    for (const State& first : firsts) {
        for (const State& second : seconds) {
            if (first.at != second.at) positions.push_back({{first, second}});
        }
    }
    StartChoice choice;
    for (std::size_t i = 0; const Assessment& assessment : assess_all(positions, std::nullopt)) {
        choice.pairs.push_back({positions[i].cars[0]->at, positions[i].cars[1]->at, assessment});
        ++i;
    }

    const auto score = [](const StartPair& pair) { return pair.assessment.value.score_for(0); };
    std::vector<StartPair> replies;
    for (const StartPair& pair : choice.pairs) {
        if (replies.empty() || replies.back().first != pair.first) replies.push_back(pair);
        if (score(pair) < score(replies.back())) replies.back() = pair;
    }
    choice.chosen = *std::ranges::max_element(replies, {}, score);
    choice.chosen.assessment.no_win_before = bounds_over(choice.pairs);
    for (const StartPair& pair : choice.pairs) {
        if (!pair.assessment.proved()) choice.chosen.assessment.limit = pair.assessment.limit;
    }
    return choice;
}

}  // namespace racetrack
