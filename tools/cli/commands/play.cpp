#include "tools/cli/board.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/play/screen.hpp"
#include "tools/cli/play/turns.hpp"

namespace racetrack::cli {

Exit run_play(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack play tracks/classic.json --level easy",
        "racetrack play tracks/oval.track --players human --hints",
        "racetrack play tracks/classic.json --players perfect,hard --seed 7 --save game.json",
        "racetrack play tracks/oval.track --players perfect,hard,easy --names Ann,Bob,Cy --crash "
        "stop --penalty 2"};
    options.main_options = {"players", "level", "hints", "save", "resume", "laps", "crash"};
    PlayRequest request;
    PlaySettings settings;
    std::string resumed_file;
    request.declare(options);
    options.add("hints", settings.always_hint, types::on_off(), "Show a hint at every turn");
    options.add("think", settings.think_seconds, types::positive("SECONDS"),
                "Time for each engine move or hint");
    SaveOption save(options, "the moves");
    options.add("resume", resumed_file, types::file_name(), "Go on with a saved or typed game")
        .domain.placeholder = "GAME";
    TrackArgument track(options);
    settings.agents.declare(options, false);
    LimitOptions limits(options, "The first search, of the whole track");
    options.parse();

    if (const std::size_t agents = settings.agents.commands.size(); agents > 0) {
        log::note(grade::rights_warning);
        if (request.players.empty() && resumed_file.empty()) {
            request.players.assign(std::min<std::size_t>(agents + 1, car_letters.size()),
                                   std::string(grade::agent_player));
            request.players[0] = human;
        }
    }
    const bool engines_only =
        !request.players.empty() && std::ranges::count(request.players, human) == 0;
    if ((track.file == "-" || resumed_file == "-") && !engines_only) {
        throw RequestError(
            "the moves come from standard input, so the track and a resumed game must be "
            "files");
    }
    check_output(save.path, {track.file});
    request.track = track.request();
    if (!resumed_file.empty()) request.resumed = game_input(resumed_file);
    // The game itself takes as long as its players do.
    std::optional<Watch> watch(limits);
    OpenGame game = engine.open(request);
    settings.limits = watch->rest();
    watch.reset();

    std::string news = request.resumed ? fmt::format("Going on with {}.", printable(resumed_file))
                                       : fmt::format("Seed {}.", game.seating->seed);
    if (!game.lot.empty())
        news += fmt::format(" By lot, player {} goes first, as {}.", game.lot[0] + 1, who(game, 0));
    settings.save_path = save.path;
    return play_turns(engine, game, console, settings, news);
}

}  // namespace racetrack::cli
