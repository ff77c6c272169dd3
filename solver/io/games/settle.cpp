// What only a referee can settle about a typed list.
#include <fmt/core.h>

#include <tuple>

#include "solver/io/games/game_file.hpp"

namespace racetrack {
namespace {

/// How well a list of one car holds up as a game. Higher is better.
int plausibility(const Match& match, const Game& game) {
    if (match.illegality() || match.game() != game) return 0;
    return match.winner() ? 2 : 1;
}

/// Moves a line that was laid out from 0,0 to the start from which it holds up best.
Game from_best_start(const Referee& referee, const Game& line, const std::string& file,
                     std::vector<Finding>& findings) {
    constexpr std::size_t most_tried = 100;
    if (referee.starts().size() > most_tried) {
        throw InputError(file, "which-start",
                         "the list does not say where it starts, and the track has too many starts "
                         "to try; name the start",
                         {{"start"}});
    }
    Game best;
    std::tuple<int, bool, std::size_t> best_merit{-1, false, 0};
    bool is_tied = false;
    for (const State& start : referee.starts()) {
        Game game = line;
        for (Vec& node : game.cars.front()) node = node + start.at;
        const Match match = replay(referee, game);
        const std::tuple merit{plausibility(match, game), match.status() != GameStatus::crashed,
                               match.plies().size()};
        if (merit < best_merit) continue;
        is_tied = merit == best_merit;
        if (!is_tied) best = std::move(game);
        best_merit = merit;
    }
    if (referee.starts().size() > 1) {
        const char* why =
            is_tied ? "the first of several that fit it equally well" : "which fits it best";
        findings.push_back(
            {.code = "which-start",
             .severity = is_tied ? Severity::warning : Severity::note,
             .message = fmt::format(
                 "the list names no start, and was driven from {}, {}; another can be named",
                 to_string(best.cars.front().front()), why),
             .cures = {{"start"}}});
    }
    return best;
}

/// Each lone node is a move of the car whose turn it is. A line does not pass the turn on, though:
/// a second lone node is only clear if a car is out by then.
void place_lone_nodes(const Referee& referee, TypedGame& typed, const std::string& file) {
    Match match = replay(referee, typed.game);
    int seat = 0;
    for (const auto& [node, line] : typed.lone_nodes) {
        if (!match.is_over() && match.seat() == 1 && match.position().rival() &&
            !match.retire_if_stuck()) {
            throw InputError(
                file, {{.code = "bad-game",
                        .message = "both cars are still racing, and the second car's move is "
                                   "missing before this line; list two nodes a line",
                        .source = SourcePlace{.line = line, .shown = to_string(node)}}});
        }
        if (!match.is_over()) seat = match.move(node).seat;
        typed.game.cars[seat].push_back(node);
    }
}

}  // namespace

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
        const int lead = plausibility(replay(referee, *typed.as_steps), *typed.as_steps) -
                         plausibility(replay(referee, typed.game), typed.game);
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
