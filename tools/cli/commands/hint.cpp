#include "solver/race/hint.hpp"

#include <fmt/core.h>

#include "tools/cli/board.hpp"
#include "tools/cli/car_options.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/game_file.hpp"
#include "tools/cli/line_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"
#include "tools/json/race.hpp"

namespace racetrack::cli {
namespace {

constexpr int picture_rows = 41;
// Without --time-limit.
constexpr double race_seconds = 10;

std::string option_table(const Hint& hint, int seat) {
    std::vector<std::vector<std::string>> rows{{"key", "change", "to", "alone", "race"}};
    for (const MoveHint& option : hint.options) {
        rows.push_back({fmt::format("{}{}", option.best ? "*" : "", key_of(option.acceleration)),
                        with_signs(option.acceleration), to_string(option.verdict.next.at),
                        rating(option), option.race ? rating(*option.race, seat) : ""});
    }
    return as_table(rows, ">><<<");
}

std::string hint_text(const Referee& referee, const Position& position, const Board& board,
                      const Console& console) {
    const int seat = position.to_move;
    const Hint& hint = *board.targets;
    std::string text = fmt::format("{}, to move, is {}.\n", car_letters[seat],
                                   in_words(referee.course(), position.mover()));
    if (position.rival()) {
        text += fmt::format("{} is {}.\n", car_letters[other_seat(seat)],
                            in_words(referee.course(), *position.rival()));
    }
    text += '\n' + board_picture(referee.track(), board, console, picture_rows);
    text += console.styled("digits: keys; *: best; !: doomed; x: crash; " + picture_key(referee),
                           Tint::dim);
    text += "\n\n" + keypad(hint, seat, console, false);
    return hint.race ? text + '\n' + option_table(hint, seat) + '\n' : text;
}

struct HintCommand {
    TrackOptions track;
    CarOptions car{"--at", "--"};
    CarOptions rival{"--rival", "--rival-"};
    std::string game_file;
    SearchLimits limits;

    void declare(Options& options) {
        options.value("--after", "GAME", "Take the position from the end of a saved or typed game",
                      game_file, parse_file_name);
        options.section("The car to move");
        car.declare(options, "The car's");
        options.section("A rival, which moves next");
        rival.declare(options, "The rival's");
        track.declare(options);
        declare_search_options(
            options, limits,
            {.time_limit = fmt::format("Give up after this long; without it, a race gets {} s",
                                       race_seconds)});
    }

    Replay after_game(const Referee& referee, const Game& game) const {
        Replay played = replay(referee, game);
        require_legal(referee, played, game_file);
        if (played.end.is_over()) {
            throw InputError(game_file, "game-over",
                             "the game is over, so there is no move to rate; \"racetrack review\" "
                             "rates those that were made");
        }
        return played;
    }

    Replay as_given(const Referee& referee) const {
        Position position{{car.state(referee)}};
        if (rival.is_given()) position.cars[1] = rival.state(referee);
        if (position.rival() && position.rival()->at == position.mover().at) {
            throw UsageError("--at and --rival name the same node; two cars cannot share one");
        }
        return {.start = position, .end = position};
    }

    Exit run(Console& console) const {
        const bool from_game = !game_file.empty();
        if (from_game && (car.is_given() || rival.is_given())) {
            throw UsageError(
                "--after gives the whole position; leave out the flags that place a car");
        }
        if (!from_game && !car.is_given()) {
            throw UsageError("give a position: --at X,Y --velocity VX,VY, or --after GAME");
        }
        const OpenGame open = from_game ? open_game(track, game_file) : OpenGame{track.open()};
        const OpenTrack& opened = open.opened;
        const Referee referee(opened.track);
        const Replay played = from_game ? after_game(referee, open.game) : as_given(referee);
        const Position& position = played.end;

        Search search(limits);
        Board board{.followed = position.to_move};
        try {
            board.targets = hint(referee, position, search.context(), race_seconds);
        } catch (const LimitReached& reached) {
            log::end_progress();
            console.print(console.styled(opened.title() + ": no answer", Tint::bold) + '\n' +
                          search.explain(reached.limit()));
            console.report(opened.described(json::of_unfinished_hint(reached.limit())));
            return Exit::limit;
        }
        log::end_progress();
        for (const int seat : {0, 1}) {
            if (position.cars[seat]) board.trails[seat] = played.path(seat);
        }

        const Hint& found = *board.targets;
        const std::string headline = opened.title() + ": " + advice(found, position.to_move);
        console.print(console.styled(headline, Tint::bold) + '\n' + opened.summary() + '\n' +
                      hint_text(referee, position, board, console));
        if (found.limit) {
            search.context().counters.depth = 0;  // What is proved of a race is told for each car.
            console.print("A result with ? is an estimate.\n" + established(*found.race));
            console.print(
                found.limit == Limit::time && !limits.seconds
                    ? fmt::format(
                          "The race was not solved in {}. --time-limit SECONDS allows more.\n",
                          as_duration(race_seconds))
                    : search.explain(*found.limit));
        }
        console.report(opened.described(json::of(found, referee, position)));
        return found.limit ? Exit::limit : Exit::done;
    }
};

}  // namespace

Command hint_command() {
    return make_command<HintCommand>(
        "hint", "Rate the nine moves of a position",
        {"echo 'S........F' | racetrack hint - --at 3,0 --velocity 2,0",
         "echo 'S........F' | racetrack hint - --at 3,0 --velocity 2,0 --rival 6,0",
         R"(printf '15,3\n16,3\n18,3\n' | racetrack hint tracks/oval.track --after -)"});
}

}  // namespace racetrack::cli
