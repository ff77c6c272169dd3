// Turns a proved value into the two cars' lines.
#include <algorithm>
#include <set>

#include "solver/race/duel.hpp"
#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

std::optional<Block> block_on(const SoloMove& wanted, const SoloMove& made, int seat, int move) {
    const int cost = moves_lost(made.moves_left, wanted.moves_left);
    if (!wanted.turn.collides && cost == 0) return std::nullopt;
    return Block{wanted.turn.collides ? Block::Kind::blocked : Block::Kind::tactical,
                 seat,
                 move,
                 wanted.turn.target,
                 cost,
                 other_seat(seat)};
}

}  // namespace

PlayedRace Duel::play_out(const Position& position) {
    return play_out(position, assess(position));
}

PlayedRace Duel::play_out(Position position, const Assessment& assessment, Loser loser) {
    PlayedRace race{assessment};
    for (const int seat : {0, 1}) {
        if (position.car(seat)) race.paths[seat].push_back(*position.cars[seat]);
    }
    const auto is_over = [&] {
        return loser == Loser::delays ? position.is_decided() : position.is_empty();
    };
    for (std::set<Position> seen; !is_over() && seen.insert(position).second;) {
        const int seat = position.to_move;
        std::optional<Vec> best;
        if (race.assessment.proved()) {
            const BestMove found = best_move(position, loser);
            best = found.acceleration;
            race.assessment.limit = found.assessment.limit;
        }
        const std::vector<SoloMove> moves = solo_moves(table_, position);
        const auto move = std::ranges::find_if(moves, [&](const SoloMove& option) {
            return best ? option.acceleration == best : !option.turn.collides;
        });
        if (move == moves.end()) {
            race.is_out[seat] = true;
            position = retire(position);
            continue;
        }
        const auto number = static_cast<int>(race.paths[seat].size());
        if (const auto block = block_on(moves.front(), *move, seat, number))
            race.blocks.push_back(*block);
        race.paths[seat].push_back(move->turn.verdict.next);
        position = move->turn.after;
    }
    return race;
}

}  // namespace racetrack
