#include "solver/race/computer_player.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "solver/race/crowd.hpp"
#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

// Of a hundred turns, how many a level wastes if it can.
constexpr std::array<unsigned, level_names.size()> wasted_in_hundred{50, 30, 12, 0, 0};

// Turns count from 0, so these have dice of their own.
constexpr int turn_of_lot = -2;
constexpr int turn_of_start = -1;

// The standard fixes this generator and its seeding, but not its distributions: so none is used.
std::mt19937 dice_for(std::uint64_t seed, int turn) {
    std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
                        static_cast<std::uint32_t>(turn)};
    return std::mt19937(words);
}

// One of the fastest `ends` or, on a wasted turn, one that is a move slower. That is never a halt,
// which would look like no move at all. A car that cannot finish brakes.
State choose_alone(const FinishTable& table, std::span<const State> ends, Level level,
                   std::uint64_t seed, int turn) {
    const auto moves_left = [&](const State& end) { return table.moves(end); };
    const auto speed = [](const State& end) { return king_length(end.velocity); };
    const int fewest = moves_left(std::ranges::min(ends, {}, moves_left));
    if (fewest == doomed) return *std::ranges::min_element(ends, {}, speed);

    std::vector<State> fastest;
    std::vector<State> slower;
    for (const State& end : ends) {
        const int cost = moves_left(end) - fewest;
        if (cost == 0) fastest.push_back(end);
        if (cost == 1 && (turn == turn_of_start || speed(end) > 0)) slower.push_back(end);
    }
    std::mt19937 dice = dice_for(seed, turn);
    dice.discard(1);  // `wastes_turn` has the first throw.
    const bool wastes = wastes_turn(level, seed, turn);
    const auto& choices = wastes && fewest > 0 && !slower.empty() ? slower : fastest;
    return choices[dice() % choices.size()];
}

Choice choose_start(Duel& duel, const Match& match, Level level, std::uint64_t seed) {
    const int seat = match.seat();
    const std::vector<State> starts = match.free_starts(seat);
    if (level != Level::perfect || match.cars() == 1) {
        Choice choice{choose_alone(duel.table(), starts, level, seed, turn_of_start)};
        if (level == Level::perfect) choice.assessment = duel.assess({{choice.to}});
        return choice;
    }
    if (match.cars() > 2) {
        std::vector<Verdict> options(starts.size());
        std::ranges::transform(starts, options.begin(),
                               [](const State& start) { return Verdict{.next = start}; });
        std::mt19937 dice = dice_for(seed, turn_of_start);
        return {starts[choose_in_crowd(duel.table(), duel.context(), match, options, dice)]};
    }
    const StartPair pair =
        duel.choose_starts(seat == 0 ? starts : match.path(0), match.free_starts(1)).chosen;
    return {.to = match.referee().start_at(seat == 0 ? pair.first : pair.second),
            .assessment = pair.assessment};
}

/// A lone car that is stuck has to crash.
Choice any_crash(const Match& match) {
    for (const Vec acceleration : all_accelerations) {
        const Turn turn = take_turn(match.referee(), match.position(), acceleration);
        if (!turn.is_illegal) return {turn.verdict.next};
    }
    return {match.position().mover()};
}

Choice choose_move(Duel& duel, const Match& match, Level level, std::uint64_t seed, Loser loser) {
    const Position& position = match.position();
    std::vector<SoloMove> moves = free_moves(duel.table(), position);
    const auto turn = static_cast<int>(match.plies().size());
    std::optional<BestMove> best;
    if (level == Level::perfect && match.cars() <= 2) best = duel.best_move(position, loser);

    Choice choice;
    auto chosen = moves.begin();
    if (moves.empty()) {
        choice = any_crash(match);
    } else if (best) {
        chosen = std::ranges::find(moves, best->acceleration, &SoloMove::acceleration);
    } else if (level == Level::perfect) {
        std::vector<Verdict> options(moves.size());
        std::ranges::transform(moves, options.begin(),
                               [](const SoloMove& move) { return move.turn.verdict; });
        std::mt19937 dice = dice_for(seed, turn);
        chosen += static_cast<std::ptrdiff_t>(
            choose_in_crowd(duel.table(), duel.context(), match, options, dice));
    } else {
        std::vector<State> ends;
        for (const Vec acceleration : all_accelerations) {
            const auto move = std::ranges::find(moves, acceleration, &SoloMove::acceleration);
            if (move != moves.end()) ends.push_back(move->turn.verdict.next);
        }
        const State end = choose_alone(duel.table(), ends, level, seed, turn);
        chosen = std::ranges::find(moves, end,
                                   [](const SoloMove& move) { return move.turn.verdict.next; });
    }
    if (!moves.empty()) choice = {chosen->turn.verdict.next, chosen->turn.target};
    if (!moves.empty() && level == Level::perfect)
        choice.sacrifice = moves_lost(chosen->moves_left, moves.front().moves_left);
    if (best) choice.assessment = best->assessment;
    return choice;
}

}  // namespace

std::optional<Level> find_level(std::string_view name) {
    const std::size_t index = std::ranges::find(level_names, name) - level_names.begin();
    return index < level_names.size() ? std::optional(static_cast<Level>(index)) : std::nullopt;
}

bool wastes_turn(Level level, std::uint64_t seed, int turn) {
    return dice_for(seed, turn)() % 100 < wasted_in_hundred[static_cast<std::size_t>(level)];
}

std::vector<int> draw_lot(std::uint64_t seed, int players) {
    std::vector<int> order(players);
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 dice = dice_for(seed, turn_of_lot);
    for (int seat = 0; seat < players; ++seat)
        std::swap(order[seat], order[seat + dice() % (players - seat)]);
    return order;
}

Choice choose(Duel& duel, const Match& match, Level level, std::uint64_t seed, Loser loser) {
    // Each seat has luck of its own.
    seed += match.seat();
    return match.has_begun() ? choose_move(duel, match, level, seed, loser)
                             : choose_start(duel, match, level, seed);
}

}  // namespace racetrack
