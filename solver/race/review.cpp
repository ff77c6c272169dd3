#include "solver/race/review.hpp"

#include <algorithm>
#include <map>
#include <new>
#include <ranges>

#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

/// A car that cannot finish may still be able to wait or circle for ever.
class CrashProver {
public:
    CrashProver(const StateGraph& graph, SearchContext& context)
        : graph_(graph), context_(context), must_crash_(&context.memory()) {}

    /// `root` cannot finish. A depth-first search, in which meeting an open state closes a loop.
    bool must_crash(const State& root) {
        // Each open state, with the successors that are yet to be tried.
        std::vector<std::pair<State, std::vector<State>>> open;
        const auto leads_to_a_loop = [&](const State& state) {
            const auto [known, is_new] = must_crash_.try_emplace(state, false);
            if (!is_new) return !known->second;
            std::vector<State>& untried = open.emplace_back(state, 0).second;
            graph_.for_each_move(state, [&](const Verdict& move) { untried.push_back(move.next); });
            return false;
        };
        if (leads_to_a_loop(root)) return false;
        while (!open.empty()) {
            auto& [state, untried] = open.back();
            if (untried.empty()) {
                context_.count_expansion(state);
                must_crash_[state] = true;
                open.pop_back();
                continue;
            }
            const State next = untried.back();
            untried.pop_back();
            if (leads_to_a_loop(next)) return false;
        }
        return true;
    }

private:
    const StateGraph& graph_;
    SearchContext& context_;
    std::pmr::map<State, bool> must_crash_;
};

int moves_left_after(const FinishTable& table, const Turn& turn) {
    if (!turn.survives()) return doomed;
    return turn.after.winner ? 0 : table.moves(turn.verdict.next);
}

Grade grade_of(int cost) {
    if (cost == doomed) return Grade::blunder;
    if (cost == 0) return Grade::best;
    return cost == 1 ? Grade::inaccuracy : Grade::mistake;
}

void rate_alone(const FinishTable& table, Review& result) {
    const Referee& referee = table.graph().referee();
    int optimum = doomed;
    for (const State& start : referee.starts()) optimum = std::min(optimum, table.moves(start));
    if (optimum != doomed) result.optimum = optimum;

    for (int seat = 0; seat < std::ssize(result.cars); ++seat) {
        const std::optional<State> start = result.match->start().car(seat);
        if (start && table.moves(*start) != doomed) {
            result.cars[seat].start_optimum = table.moves(*start);
        }
    }
    const bool is_alone = result.cars.size() == 1;
    if (ReviewedCar& car = result.cars.front(); is_alone && result.optimum) {
        car.best_line = car.start_optimum == optimum
                            ? table.best_line(result.match->start().mover())
                            : table.best_line(referee.starts());
    }
    for (ReviewedMove& move : result.moves) {
        const Ply& ply = move.ply;
        if (!ply.acceleration) continue;
        const int before = table.moves(ply.before.mover());
        if (!ply.is_illegal()) {
            const int after = moves_left_after(table, ply.turn);
            move.moves_left = after;
            if (before != doomed) move.cost = after == doomed ? doomed : after + 1 - before;
        }
        if (!is_alone || before == doomed) continue;
        if (move.cost) move.grade = grade_of(*move.cost);
        if (move.cost != 0) move.better = table.best_line(ply.before.mover())[1].at;
    }
    result.is_rated = true;
}

void find_blocks(const FinishTable& table, Review& result) {
    for (const Ply& ply : result.match->plies()) {
        if (!ply.before.rival() || ply.is_illegal()) continue;
        const std::vector<SoloMove> moves = solo_moves(table, ply.before);
        const auto free =
            std::ranges::find(moves, false, [](auto& move) { return move.turn.collides; });
        const int left = free == moves.end() ? doomed : free->moves_left;
        if (moves.empty() || moves.front().moves_left == left) continue;
        result.blocks.push_back({Block::Kind::blocked, ply.seat, ply.move,
                                 moves.front().turn.verdict.next.at,
                                 left == doomed ? doomed : left - moves.front().moves_left});
    }
}

void find_doom(const StateGraph& graph, SearchContext& context, Review& result) {
    CrashProver prover(graph, context);
    for (int seat = 0; seat < std::ssize(result.cars); ++seat) {
        ReviewedCar& car = result.cars[seat];
        const std::optional<State> start = result.match->start().car(seat);
        if (start && !car.start_optimum && prover.must_crash(*start)) car.doomed_at = 0;
    }
    for (const auto& move : result.moves) {
        std::optional<int>& doomed_at = result.cars[move.ply.seat].doomed_at;
        if (!doomed_at && move.moves_left == doomed && move.ply.turn.survives() &&
            prover.must_crash(move.ply.turn.verdict.next)) {
            doomed_at = move.ply.move;
        }
    }
}

/// Gives the context a shorter time limit for as long as it lives.
class TimeShare {
public:
    /// One of `shares` equal parts of the time left; `otherwise` if there is no limit.
    TimeShare(SearchContext& context, int shares, std::optional<double> otherwise)
        : context_(context), left_(context.seconds_left()), began_(context.seconds()) {
        context.allow_seconds(left_ ? *left_ / shares : otherwise);
    }
    TimeShare(const TimeShare&) = delete;
    TimeShare& operator=(const TimeShare&) = delete;
    ~TimeShare() {
        if (left_) *left_ -= context_.seconds() - began_;
        context_.allow_seconds(left_);
    }

private:
    SearchContext& context_;
    std::optional<double> left_;
    double began_;
};

/// Judges each move by the value of the race.
class RaceRater {
public:
    RaceRater(Duel& duel, SearchContext& context, std::optional<double> position_seconds,
              Review& result)
        : duel_(duel),
          context_(context),
          position_seconds_(position_seconds),
          result_(result),
          made_{result.match->moves_of(0), result.match->moves_of(1)} {}

    /// From the last move back: the late positions are quick, and leave their time to the others.
    void rate() {
        constexpr std::size_t long_game = 2000;
        duel_.prepare();
        // One share for each position, and one for the best lines.
        int shares = static_cast<int>(result_.moves.size()) + 2;
        const auto next_share = [&] { return TimeShare(context_, shares--, position_seconds_); };
        Assessment after;
        {
            const TimeShare share = next_share();
            after = assess(result_.match->position());
        }
        for (ReviewedMove& move : std::views::reverse(result_.moves)) {
            // A position costs something even with no time left, and in a long game that adds up.
            if (result_.moves.size() > long_game) context_.poll();
            const TimeShare share = next_share();
            after = rate_move(move, after);
        }
        result_.race = after;
        if (!after.proved()) return;
        const TimeShare share = next_share();
        PlayedRace best = duel_.play_out(result_.match->start());
        if (!note(best.assessment)) return;
        for (const int seat : {0, 1}) result_.cars[seat].best_line = std::move(best.paths[seat]);
    }

private:
    /// Returns the assessment of the position before the move.
    Assessment rate_move(ReviewedMove& move, const Assessment& after) {
        const Ply& ply = move.ply;
        if (ply.is_illegal()) {
            if (const auto best = best_turn(ply)) move.better = best->verdict.next.at;
            return after;
        }
        move.race = after;
        if (ply.acceleration) --made_[ply.seat];
        const Assessment before = assess(ply.before);
        // That a move changes the winner is certain before the moves are counted.
        const bool changes_winner = before.winner_proved() && after.winner_proved() &&
                                    before.value.winner != after.value.winner;
        if (ply.acceleration && (changes_winner || (before.proved() && after.proved()))) {
            judge(move, before.value, after.value);
        }
        return before;
    }

    bool note(const Assessment& assessment) {
        if (!result_.limit) result_.limit = assessment.limit;
        return assessment.proved();
    }

    Assessment assess(const Position& position) {
        const Assessment assessment = duel_.assess(position).after(made_);
        note(assessment);
        return assessment;
    }

    /// Nothing if the car is stuck, or no move is proved best or to win.
    std::optional<Turn> best_turn(const Ply& ply) {
        const BestMove best = duel_.best_move(ply.before);
        const bool is_sure =
            note(best.assessment) || best.assessment.bounds.sure_winner() == ply.seat;
        if (!is_sure || !best.acceleration) return std::nullopt;
        return take_turn(duel_.referee(), ply.before, *best.acceleration);
    }

    void judge(ReviewedMove& move, const Value& before, const Value& after) {
        const int seat = move.ply.seat;
        const bool is_worse = after.score_for(seat) < before.score_for(seat);
        if (is_worse) {
            move.race_missed = before;
            if (before.winner != after.winner) {
                move.thrown = before.winner ? Thrown::win : Thrown::draw;
            }
        } else if (move.cost.value_or(0) == 0) {
            move.grade = move.cost ? Grade::best : Grade::none;
            return;
        }
        const auto best = best_turn(move.ply);
        const int best_left = best ? moves_left_after(duel_.table(), *best) : doomed;
        const int left = move.moves_left.value_or(doomed);
        if (best && (is_worse || best_left < left)) move.better = best->verdict.next.at;

        if (move.thrown != Thrown::nothing || (move.better && left == doomed && best_left < left)) {
            move.grade = Grade::blunder;
        } else if (is_worse) {
            move.grade = grade_of(std::abs(after.moves - before.moves));
        } else if (best) {
            move.grade = move.better ? Grade::inaccuracy : Grade::best;
        }
    }

    Duel& duel_;
    SearchContext& context_;
    std::optional<double> position_seconds_;
    Review& result_;
    /// Each car's moves before the position in hand.
    std::array<int, 2> made_;
};

}  // namespace

std::string_view to_string(Grade grade) {
    constexpr std::array words{"none", "best", "inaccuracy", "mistake", "blunder"};
    return words[static_cast<std::size_t>(grade)];
}

std::string_view symbol_of(Grade grade) {
    constexpr std::array symbols{"", "", "?!", "?", "??"};
    return symbols[static_cast<std::size_t>(grade)];
}

Review::Review(Match played)
    : match(std::make_shared<const Match>(std::move(played))), cars(match->cars()) {
    moves.reserve(match->plies().size());
    for (const Ply& ply : match->plies()) moves.push_back({ply});
}

void rate(Review& review, Duel& duel, SearchContext& context,
          std::optional<double> position_seconds) {
    rate_alone(duel.table(), review);
    find_blocks(duel.table(), review);
    find_doom(duel.table().graph(), context, review);
    if (review.match->start().car(1)) RaceRater(duel, context, position_seconds, review).rate();
}

}  // namespace racetrack
