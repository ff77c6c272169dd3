#include "solver/race/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace racetrack {
namespace {

std::optional<BadStart> find_bad_start(const Referee& referee, const Game& game) {
    for (int seat = 0; seat < std::ssize(game.cars); ++seat) {
        const Vec node = game.cars[seat].front();
        if (std::ranges::find(referee.starts(), node, &State::at) == referee.starts().end()) {
            return BadStart{seat, node};
        }
        if (seat == 1 && node == game.cars[0].front()) return BadStart{seat, node, true};
    }
    return std::nullopt;
}

/// How well a list of one car holds up as a game. Higher is better.
int plausibility(const Referee& referee, const Game& game) {
    const Replay played = replay(referee, game);
    if (!played.is_legal() || played.unplayed[0] > 0) return 0;
    return played.end.winner ? 2 : 1;
}

/// Moves a line that was laid out from 0,0 to the start from which it holds up best.
Game from_best_start(const Referee& referee, const Game& line, const std::string& file,
                     std::vector<Finding>& findings) {
    constexpr std::size_t most_tried = 100;
    if (referee.starts().size() > most_tried) {
        throw InputError(file, "which-start",
                         "the list does not say where it starts, and the track has too many starts "
                         "to try; give --start x,y");
    }
    Game best;
    std::tuple<int, bool, std::size_t> best_merit{-1, false, 0};
    bool is_tied = false;
    for (const State& start : referee.starts()) {
        Game game = line;
        for (Vec& node : game.cars.front()) node = node + start.at;
        const Replay played = replay(referee, game);
        const std::tuple merit{plausibility(referee, game), played.end.cars[0] || played.end.winner,
                               played.plies.size()};
        if (merit < best_merit) continue;
        is_tied = merit == best_merit;
        if (!is_tied) best = std::move(game);
        best_merit = merit;
    }
    if (referee.starts().size() > 1) {
        findings.push_back({"which-start", is_tied ? Severity::warning : Severity::note,
                            fmt::format("the list names no start, and was driven from {}, {}; "
                                        "--start x,y picks another",
                                        to_string(best.cars.front().front()),
                                        is_tied ? "the first of several that fit it equally well"
                                                : "which fits it best")});
    }
    return best;
}

/// Each lone node is a move of the car whose turn it is. A line does not pass the turn on, though:
/// a second lone node is only clear if a car is out by then.
void place_lone_nodes(const Referee& referee, TypedGame& typed, const std::string& file) {
    const Replay played = replay(referee, typed.game);
    Position position = played.end;
    bool is_racing = played.is_legal();
    int seat = 0;
    for (const auto& [node, line] : typed.lone_nodes) {
        is_racing &= !position.is_over();
        if (is_racing && position.to_move == 1 && position.rival()) {
            if (!is_stuck(referee, position)) {
                throw InputError(
                    file, {{.code = "bad-game",
                            .message = "both cars are still racing, and the second car's move is "
                                       "missing before this line; list two nodes a line",
                            .source = SourcePlace{.line = line, .shown = to_string(node)}}});
            }
            position = retire(position);
        }
        if (is_racing) {
            seat = position.to_move;
            const State car = position.mover();
            const Turn turn = take_turn(referee, position, node - car.at - car.velocity);
            is_racing = turn.verdict.outcome != Outcome::illegal;
            position = turn.after;
        }
        typed.game.cars[seat].push_back(node);
    }
}

}  // namespace

Path Replay::path(int seat) const {
    if (!start.cars[seat]) return {};
    Path path{*start.cars[seat]};
    for (const Ply& ply : plies) {
        if (ply.seat == seat && ply.acceleration) path.push_back(ply.turn.verdict.next);
    }
    return path;
}

Replay replay(const Referee& referee, const Game& game) {
    Replay played{.bad_start = find_bad_start(referee, game)};
    if (played.bad_start) return played;
    for (int seat = 0; seat < std::ssize(game.cars); ++seat) {
        played.start.cars[seat] = referee.start_at(game.cars[seat].front());
        played.unplayed[seat] = static_cast<int>(game.cars[seat].size()) - 1;
    }
    played.end = played.start;
    while (played.is_legal() && !played.end.is_over()) {
        const Position& now = played.end;
        const std::vector<Vec>& nodes = game.cars[now.to_move];
        int& left = played.unplayed[now.to_move];
        Ply ply{now.to_move, static_cast<int>(nodes.size()) - left, now};
        if (left > 0) {
            --left;
            ply.acceleration = nodes[ply.move] - now.mover().at - now.mover().velocity;
            ply.turn = take_turn(referee, now, *ply.acceleration);
        } else if (game.cars.size() == 2 && is_stuck(referee, now)) {
            ply.turn.after = retire(now);
        } else {
            break;
        }
        played.end = ply.turn.after;
        played.plies.push_back(ply);
    }
    return played;
}

Game game_of(std::span<const Path> paths) {
    Game game;
    for (const Path& path : paths) {
        std::vector<Vec>& nodes = game.cars.emplace_back(path.size());
        std::ranges::transform(path, nodes.begin(), &State::at);
    }
    return game;
}

Game settle(const Referee& referee, TypedGame typed, const std::string& file,
            std::vector<Finding>& findings) {
    if (typed.lacks_start) return from_best_start(referee, typed.game, file, findings);
    const std::string start = to_string(typed.game.cars.front().front());
    if (typed.is_in_steps) {
        findings.push_back({"read-as-steps", Severity::note,
                            fmt::format("the list was read as steps from {}", start)});
    }
    if (typed.as_steps) {
        const std::string doubt =
            fmt::format("the list's first {} could be the start or a step", start);
        constexpr std::string_view cure = R"(put the word "nodes" or "steps" on a line above it)";
        const int lead = plausibility(referee, *typed.as_steps) - plausibility(referee, typed.game);
        if (lead == 0) throw InputError(file, "nodes-or-steps", fmt::format("{}; {}", doubt, cure));
        if (lead > 0) typed.game = std::move(*typed.as_steps);
        findings.push_back({"nodes-or-steps", Severity::warning,
                            fmt::format("{}; it was read as {}, which fit the track better; to be "
                                        "sure, {}",
                                        doubt, lead > 0 ? "steps" : "nodes", cure)});
    }
    if (!typed.lone_nodes.empty()) place_lone_nodes(referee, typed, file);
    return std::move(typed.game);
}

}  // namespace racetrack
