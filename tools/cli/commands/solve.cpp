#include "tools/cli/command.hpp"
#include "tools/cli/line_text.hpp"

namespace racetrack::cli {
namespace {

std::string line_text(const Referee& referee, const Path& line, const Console& console) {
    std::string text = marked_track(
        referee, console, "numbers: moves",
        [&](draw::TextPicture& picture) { picture.number_moves(line, Tint::magenta); });
    text += move_table(referee, line, console);
    if (overshoots(referee, line))
        text += "The race ends at the finish, before the last move would leave the road.\n";
    return text + '\n' + counted(line.size() - 1, "move") + ". ";
}

struct SolveCommand {
    SolveRequest request;
    TrackArgument track;
    Control limits;
    DrawOption picture;
    SaveOption save;

    void declare(Options& options) {
        request.declare(options);
        picture.declare(options, "the line");
        save.declare(options, "the line", true);
        track.declare(options);
        declare_limits(options, limits);
    }

    Exit run(Engine& engine, Console& console) {
        picture.check({track.file}, save.path);
        check_output(save.path, {track.file});
        request.track = engine.open(picture.showing_errors(engine, track));
        const Search search(limits);
        const SolveResult result = engine.run(request, search);

        const Path& line = result.solution.path;
        const Stats& stats = result.stats;
        console.print_heading(*result.track, headline(result));
        if (result.limit) {
            console.print(search.explain_with_bound(*result.limit, stats));
        } else {
            if (!line.empty()) console.print(line_text(result.track->referee, line, console));
            console.print(fmt::format("Searched {} with {} in {}, using {}.\n",
                                      counted(stats.counters.expanded, "state"), stats.strategy,
                                      as_duration(stats.seconds), as_size(stats.peak_bytes)));
            picture.write(engine, result);
        }
        if (!line.empty()) {
            save.write(*result.track, game_of({&line, 1}));
        } else if (!save.path.empty()) {
            log::note("there is no line to save");
        }
        console.report(json_of(result));
        if (result.limit) return Exit::limit;
        return line.empty() ? Exit::answer_is_no : Exit::done;
    }
};

}  // namespace

Command solve_command() {
    return make_command<SolveCommand>("solve", "Find the fewest moves to the finish",
                                      {"racetrack solve tracks/oval.track --draw lap.svg",
                                       "racetrack solve tracks/oval.track --laps 3 --json",
                                       "echo 'S........F' | racetrack solve -"});
}

}  // namespace racetrack::cli
