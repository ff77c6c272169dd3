#include "solver/race/review.hpp"

#include <algorithm>
#include <map>
#include <new>
#include <ranges>

#include "solver/race/review_race.hpp"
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

void rate_starts(const FinishTable& table, Review& result) {
    const Referee& referee = table.graph().referee();
    int optimum = doomed;
    for (const State& start : referee.starts()) optimum = std::min(optimum, table.moves(start));
    if (optimum != doomed) result.optimum = optimum;

    const Match& match = *result.match;
    for (int seat = 0; seat < match.cars(); ++seat) {
        ReviewedCar& car = result.cars[seat];
        const std::optional<State> start = match.start().car(seat);
        if (start && table.moves(*start) != doomed) car.start_optimum = table.moves(*start);
        const std::optional<State> now = match.position().car(seat);
        if (now && table.moves(*now) != doomed) car.time = match.moves_of(seat) + table.moves(*now);
        if (match.place(seat)) car.time = match.moves_of(seat);
    }
    if (ReviewedCar& car = result.cars.front(); match.cars() == 1 && result.optimum) {
        car.best_line = car.start_optimum == optimum ? table.best_line(match.start().mover())
                                                     : table.best_line(referee.starts());
    }
}

/// Against the fastest move that was free. Only a lone car's is thereby known to be best.
void rate_against_free_moves(const FinishTable& table, ReviewedMove& move, Review& result) {
    const Ply& ply = move.ply;
    if (ply.acceleration && !ply.is_illegal()) {
        move.moves_left = ply.turn.survives() ? table.moves(ply.turn.verdict.next) : doomed;
        if (const int before = table.moves(ply.before.mover()); before != doomed)
            move.cost = moves_lost(*move.moves_left, before - 1);
    }
    if (ply.is_missed()) return;
    if (move.cost == 0) {
        if (!ply.before.has_rivals() || ply.finishes()) move.grade = Grade::best;
        return;
    }
    const std::vector<SoloMove> moves = solo_moves(table, ply.before);
    const auto free = std::ranges::find(moves, false, [](auto& one) { return one.turn.collides; });
    const int fewest = free == moves.end() ? doomed : free->moves_left;
    if (!moves.empty() && moves.front().moves_left != fewest && !ply.is_illegal()) {
        const Vec wanted = moves.front().turn.target;
        const auto rival = std::ranges::find_if(
            ply.before.cars, [&](const auto& car) { return car && car->at == wanted; });
        result.blocks.push_back({Block::Kind::blocked, ply.seat, ply.move, wanted,
                                 moves_lost(fewest, moves.front().moves_left),
                                 static_cast<int>(rival - ply.before.cars.begin())});
    }
    if (fewest == doomed || move.moves_left == fewest) return;
    move.better = free->turn.target;
    if (move.moves_left) move.grade = grade_of(move.loss = moves_lost(*move.moves_left, fewest));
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

}  // namespace

void sum_up(const FinishTable& table, Review& result) {
    constexpr std::size_t most_lines = 200;
    std::vector<std::size_t> costly;
    for (ReviewedCar& car : result.cars) car.costliest.clear(), car.lost_at.reset();
    const ReviewedMove* last_thrown = nullptr;
    for (std::size_t index = 0; ReviewedMove & move : result.moves) {
        if (move.loss > 0) costly.push_back(index);
        if (move.thrown != Thrown::nothing) last_thrown = &move;
        if (move.cost == doomed && move.loss == doomed && !move.race)
            result.cars[move.ply.seat].lost_at = move.ply.move;
        move.better_line.clear();
        ++index;
    }
    if (last_thrown != nullptr) result.cars[last_thrown->ply.seat].lost_at = last_thrown->ply.move;
    std::ranges::stable_sort(costly, std::greater(), [&](std::size_t index) {
        const ReviewedMove& move = result.moves[index];
        return std::pair(move.loss, result.cars[move.ply.seat].lost_at == move.ply.move);
    });
    for (std::size_t lines = 0; const std::size_t index : costly) {
        ReviewedMove& move = result.moves[index];
        std::vector<std::size_t>& costliest = result.cars[move.ply.seat].costliest;
        const bool is_listed = costliest.size() < ReviewedCar::most_costliest;
        if (is_listed) costliest.push_back(index);
        if (!move.better || (++lines > most_lines && !is_listed)) continue;
        const State& car = move.ply.before.mover();
        move.better_line = line_through(
            table, car,
            table.graph().referee().move(car, *move.better - car.at - car.velocity).next);
    }
}

Grade grade_of(int loss) {
    if (loss == doomed) return Grade::blunder;
    if (loss == 0) return Grade::best;
    return loss == 1 ? Grade::inaccuracy : Grade::mistake;
}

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

void rate(Review& review, const FinishTable& table) {
    rate_starts(table, review);
    for (ReviewedMove& move : review.moves) rate_against_free_moves(table, move, review);
    sum_up(table, review);
    review.is_rated = true;
}

void rate(Review& review, Duel& duel, SearchContext& context,
          std::optional<double> position_seconds) {
    rate(review, duel.table());
    find_doom(duel.table().graph(), context, review);
    if (review.match->start().cars.size() == 2)
        rate_by_values(review, duel, context, position_seconds);
}

}  // namespace racetrack
