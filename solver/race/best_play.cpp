#include "solver/race/best_play.hpp"

#include <algorithm>
#include <set>

#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

std::optional<Block> block_on(const SoloMove& wanted, const SoloMove& made, int seat, int move) {
    const int cost = made.moves_left == wanted.moves_left ? 0
                     : made.moves_left == doomed          ? doomed
                                                          : made.moves_left - wanted.moves_left;
    if (!wanted.turn.collides && cost == 0) return std::nullopt;
    return Block{wanted.turn.collides ? Block::Kind::blocked : Block::Kind::tactical, seat, move,
                 wanted.turn.verdict.next.at, cost};
}

}  // namespace

KeepsValue perfect_play(Prover& prover, const Position& position, const Value& value) {
    if (!value.winner) {
        return [&prover](int seat, const Position& after, std::array<int, 2> /*made*/) {
            const Question question = prover.ask(after);
            const int rival = other_seat(seat);
            return question.no_win_before[rival] == doomed ||
                   !prover.wins(prover.fixed_point(), question, rival);
        };
    }

    // The winner keeps its win in time, and the loser keeps it from winning a move sooner.
    const auto rounds = std::make_shared<const std::vector<Losses>>(
        prover.rounds(prover.ask(position), *value.winner, value.moves));
    return [&prover, rounds, value](int seat, const Position& after, std::array<int, 2> made) {
        const int winner = *value.winner;
        const auto wins_within = [&](int moves) {
            return prover.wins((*rounds)[moves - made[winner]], prover.ask(after), winner);
        };
        return seat == winner ? wins_within(value.moves) : !wins_within(value.moves - 1);
    };
}

PlayedRace play_race(const FinishTable& table, Position position, const KeepsValue& keeps_value) {
    PlayedRace race;
    for (const int seat : {0, 1}) {
        if (position.car(seat)) race.paths[seat].push_back(*position.cars[seat]);
    }
    std::array<int, 2> made{};
    for (std::set<Position> seen; !position.is_over() && seen.insert(position).second;) {
        const int seat = position.to_move;
        ++made[seat];
        const std::vector<SoloMove> moves = solo_moves(table, position);
        const auto move = std::ranges::find_if(moves, [&](const SoloMove& option) {
            const Position& after = option.turn.after;
            return !option.turn.collides &&
                   (after.winner || !position.rival() || keeps_value(seat, after, made));
        });
        if (move == moves.end()) {
            race.is_out[seat] = true;
            position = retire(position);
            continue;
        }
        if (const auto block = block_on(moves.front(), *move, seat, made[seat]))
            race.blocks.push_back(*block);
        race.paths[seat].push_back(move->turn.verdict.next);
        position = move->turn.after;
    }
    return race;
}

}  // namespace racetrack
