#include "racetrack/duel/best_play.hpp"

#include <algorithm>
#include <set>

#include "racetrack/duel/solo_choice.hpp"

namespace racetrack {
namespace {

std::optional<Block> block_on(const SoloMove& wanted, const SoloMove& made, int seat, int move) {
    const int cost = made.moves_left == wanted.moves_left     ? 0
                     : made.moves_left == FinishTable::doomed ? FinishTable::doomed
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
            return question.no_win_before[rival] == FinishTable::doomed ||
                   !prover.wins(prover.fixed_point(), question, rival);
        };
    }

    // The winner keeps its win in time. The loser keeps it from winning a move sooner, which needs
    // no effort if the winner could not be faster even alone.
    const int winner = *value.winner;
    const Question root = prover.ask(position);
    const auto rounds_within = [&](int moves) {
        return std::make_shared<const std::vector<Losses>>(
            moves < root.no_win_before[winner] ? std::vector<Losses>()
                                               : prover.rounds(root, winner, moves));
    };
    return [&prover, winner, in_time = rounds_within(value.moves),
            sooner = rounds_within(value.moves - 1)](int seat, const Position& after,
                                                     std::array<int, 2> made) {
        const std::vector<Losses>& rounds = seat == winner ? *in_time : *sooner;
        const bool wins = made[winner] < std::ssize(rounds) &&
                          prover.wins(rounds[made[winner]], prover.ask(after), winner);
        return wins == (seat == winner);
    };
}

PlayedRace play_race(const FinishTable& table, Position position, const KeepsValue& keeps_value) {
    PlayedRace race;
    for (const int seat : {0, 1}) {
        if (position.cars[seat]) race.paths[seat].push_back(*position.cars[seat]);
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
