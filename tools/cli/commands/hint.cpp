#include "tools/cli/board.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

constexpr int picture_rows = 41;
// Without --time-limit.
constexpr double race_seconds = 10;

std::string option_table(const Hint& hint, int seat) {
    Rows rows{{"key", "change", "to", "alone", "race"}};
    for (const MoveHint& option : hint.options) {
        rows.push_back({fmt::format("{}{}",
                                    option.best         ? "*"
                                    : option.is_advised ? "?"
                                                        : "",
                                    key_of(option.acceleration)),
                        with_signs(option.acceleration), to_string(option.target), rating(option),
                        option.race ? rating(*option.race, seat) : ""});
    }
    return as_table(rows, ">><<<");
}

std::string hint_text(const Match& match, const Hint& hint, const Console& console) {
    const Referee& referee = match.referee();
    const Position& position = match.position();
    const int seat = position.to_move;
    const Board board{match, seat, hint};
    std::string text;
    for (int step = 0; step < match.cars(); ++step) {
        const int car = (seat + step) % match.cars();
        if (!position.car(car)) continue;
        text += fmt::format("{}{} is {}.\n", car_letters[car], car == seat ? ", to move," : "",
                            whereabouts(referee.course(), *position.car(car)));
    }
    text += '\n' + board_picture(board, console, picture_rows);
    text += console.styled(
        "digits: keys; *: best; ?: advised; !: doomed; x: crash; " + picture_key(referee),
        Tint::dim);
    text += "\n\n" + keypad(hint, seat, console, false);
    return hint.race ? text + '\n' + option_table(hint, seat) + '\n' : text;
}

}  // namespace

Exit run_hint(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "echo 'S........F' | racetrack hint - --at 3,0 --velocity 2,0",
        "echo 'S........F' | racetrack hint - --at 3,0 --velocity 2,0 --rival 6,0",
        R"(printf '15,3\n16,3\n18,3\n' | racetrack hint tracks/oval.track --after -)"};
    options.main_options = {"at", "velocity", "rival", "after", "json"};
    std::string game_file;
    PositionRequest position;
    options
        .add("after", game_file, types::file_name(),
             "Take the position from the end of a saved or typed game")
        .domain.placeholder = "GAME";
    GameRequest played;
    options.add("by-track", played.by_track, types::on_off(),
                "Judge a saved game by the track's rules and starts");
    DrawOption picture(options, "the nine targets");
    position.declare(options);
    TrackArgument track(options);
    LimitOptions limits(
        options, fmt::format("Search; without a time limit, a race gets {} s", race_seconds));
    options.parse();

    const Watch watch(limits);
    if (game_file.empty() && !position.car.is_given())
        throw RequestError("give a position: --at X,Y --velocity VX,VY, or --after GAME");
    if (!game_file.empty() && (position.car.is_given() || position.rival.is_given()))
        throw RequestError(
            "--after gives the whole position; leave out the flags that place a car");
    picture.check({track.file, game_file});
    played.track = position.track = picture.showing_errors(engine, track);
    if (!game_file.empty()) played.game = game_input(game_file);
    const OpenGame game = game_file.empty() ? engine.open(position) : engine.open(played);
    const Search search(watch.rest());
    HintRequest request{game};
    if (!search.limits.seconds) request.think_seconds = race_seconds;
    const HintResult result = engine.run(request, search);

    const std::optional<Hint>& hint = result.hint;
    console.print_heading(*game.track, hint ? advice(*hint, game.match.seat()) : "no answer");
    console.print(hint ? hint_text(game.match, *hint, console)
                       : search.explain_with_bound(*result.limit, result.stats));
    if (hint && result.limit) {
        console.print("A result with ? is an estimate.\n" + established(*hint->race));
        console.print(
            result.limit == Limit::time && request.think_seconds
                ? fmt::format("The race was not solved in {}. --time-limit SECONDS allows more.\n",
                              as_duration(race_seconds))
                : search.explain(*result.limit, result.stats));
    }
    if (hint) picture.write(engine, result);
    console.report(json_of(result));
    return result.limit ? Exit::limit : Exit::done;
}

}  // namespace racetrack::cli
