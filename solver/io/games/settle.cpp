// What only a referee can settle about a typed list.
#include <fmt/core.h>

#include <tuple>

#include "solver/io/games/game_file.hpp"

namespace racetrack {
namespace {

/// How well a list of one car holds up as a game. Higher is better.
int plausibility(const Referee& referee, const Game& game) {
    Match match(referee, entrants_of(game));
    if (match.replay(game).front() > 0 || match.illegality()) return 0;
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
        const std::tuple merit{plausibility(referee, game), match.status() != GameStatus::crashed,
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

/// Gives the nodes of each line to the cars. A full line has a place for each car. A shorter one
/// leaves out cars that are done or miss the turn, and only the match can tell which those are.
class RoundDealer {
public:
    RoundDealer(const Referee& referee, Game& game, const std::string& file)
        : game_(game), file_(file), match_(replay(referee, game)), has_ended_(game.cars.size()) {}

    void deal(TypedGame::Round round) {
        line_ = round.line;
        const bool is_full = round.entries.size() == game_.cars.size();
        if (missing_ && (!is_full || !has_ended_[missing_->seat])) {
            fail(fmt::format(
                "car {} is still racing, and its move is missing on line {}; list a node "
                "for each car that has a move",
                missing_->seat + 1, missing_->line));
        }
        if (!is_full) std::erase(round.entries, std::nullopt);
        std::span<const std::optional<Vec>> rest = round.entries;
        for (int seat = 0; seat < match_.cars(); ++seat) {
            const bool has_turn = !match_.is_over() && !missing_ && match_.seat() == seat;
            const bool takes_one =
                is_full || (has_turn && !rest.empty() && is_movers(*rest.front()));
            const std::optional<Vec> node = takes_one ? rest.front() : std::nullopt;
            rest = rest.subspan(takes_one ? 1 : 0);
            if (node && has_ended_[seat]) refuse_return(seat);
            const bool goes_on = has_turn ? play(node) : node.has_value();
            if (node && !has_turn) game_.cars[seat].push_back(*node);
            has_ended_[seat] = has_ended_[seat] || (is_full && !goes_on);
        }
        if (!rest.empty() && !match_.is_over())
            fail("this line has more nodes than there are cars to move");
        for (const std::optional<Vec>& node : rest) game_.cars[last_mover_].push_back(*node);
    }

private:
    struct Missing {
        int seat;
        int line;
    };

    [[noreturn]] void fail(std::string message, Cures cures = {}) const {
        throw InputError(file_, {{.code = "bad-game",
                                  .message = std::move(message),
                                  .source = SourcePlace{.line = line_},
                                  .cures = std::move(cures)}});
    }

    [[noreturn]] void refuse_return(int seat) const {
        if (!match_.incident(seat))
            fail(
                "a car moves again after its dash; one that stands still repeats its node instead");
        fail(fmt::format("car {} moves again, but is out; say so if a crash only costs turns",
                         seat + 1),
             {{"crash", "stop"}, {"penalty"}});
    }

    /// In a short line, where the car may have been left out.
    bool is_movers(Vec node) const {
        const State& car = match_.position().mover();
        if (car.wait > 0) return node == car.at;
        return king_length(node - car.at - car.velocity) <= 1 ||
               !is_stuck(match_.referee(), match_.position());
    }

    /// False if the car has no more moves.
    bool play(std::optional<Vec> node) {
        const int seat = match_.seat();
        if (const State& car = match_.position().mover(); car.wait > 0) {
            if (node.value_or(car.at) != car.at) {
                fail(fmt::format(
                    "car {} misses this turn after its crash; put a dash for it, or its own node",
                    seat + 1));
            }
            node = car.at;
        }
        if (node) {
            game_.cars[last_mover_ = seat].push_back(*node);
            match_.move_as_listed(*node);
        } else if (!match_.play_forced_turn()) {
            missing_ = {seat, line_};
        }
        return node.has_value();
    }

    Game& game_;
    const std::string& file_;
    Match match_;
    std::vector<bool> has_ended_;
    /// The first move that the list lacks. No later one can be played.
    std::optional<Missing> missing_;
    int last_mover_ = 0;
    int line_ = 0;
};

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
        const int lead = plausibility(referee, *typed.as_steps) - plausibility(referee, typed.game);
        if (lead == 0) throw InputError(file, "nodes-or-steps", fmt::format("{}; {}", doubt, cure));
        if (lead > 0) typed.game = std::move(*typed.as_steps);
        findings.push_back({"nodes-or-steps", Severity::warning,
                            fmt::format("{}; it was read as {}, which fit the track better; to be "
                                        "sure, {}",
                                        doubt, lead > 0 ? "steps" : "nodes", cure)});
    }
    if (!typed.rounds.empty()) {
        RoundDealer dealer(referee, typed.game, file);
        for (TypedGame::Round& round : typed.rounds) dealer.deal(std::move(round));
    }
    return std::move(typed.game);
}

}  // namespace racetrack
