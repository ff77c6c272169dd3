
#include <limits>

#include "tools/cli/command.hpp"
#include "tools/cli/play/session.hpp"

namespace racetrack::cli {
namespace {

struct PlayCommand {
    PlayRequest request;
    TrackArgument track;
    std::string resumed_file;
    PlaySettings settings;

    void declare(Options& options) {
        request.declare(options);
        options.add("hints", settings.always_hint, types::on_off(), "Show a hint at every turn");
        options.add("think", settings.think_seconds, types::positive("SECONDS"),
                    "Time for each engine move or hint");
        settings.save.declare(options, "the moves");
        options.add("resume", resumed_file, types::file_name(), "Go on with a saved or typed game")
            .domain.placeholder = "GAME";
        track.declare(options);
        declare_limits(options, settings.limits, "The first search, of the whole track");
    }

    Exit run(Engine& engine, Console& console) {
        const bool engines_only =
            !request.players.empty() && std::ranges::count(request.players, human) == 0;
        if ((track.file == "-" || resumed_file == "-") && !engines_only) {
            throw RequestError(
                "the moves come from standard input, so the track and a resumed game must be "
                "files");
        }
        check_output(settings.save.path, {track.file});
        request.track = track.request();
        if (!resumed_file.empty()) request.resumed = game_input(resumed_file);
        OpenGame game = engine.open(request);

        std::string news = request.resumed
                               ? fmt::format("Going on with {}.", printable(resumed_file))
                               : fmt::format("Seed {}.", game.seating->seed);
        if (game.lot)
            news +=
                fmt::format(" By lot, player {} goes first, as {}.", *game.lot + 1, who(game, 0));
        return Session(engine, game, console, settings).run(news);
    }
};

}  // namespace

Command play_command() {
    return make_command<PlayCommand>(
        "play", "Race in the terminal, against the engine or a friend",
        {"racetrack play tracks/classic.json --level easy",
         "racetrack play tracks/oval.track --players human --hints",
         "racetrack play tracks/classic.json --players perfect,hard --seed 7 --save game.json"});
}

}  // namespace racetrack::cli
