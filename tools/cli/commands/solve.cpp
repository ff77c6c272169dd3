#include <fmt/ranges.h>

#include "tools/cli/board.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

// "3 right, 1 up"
std::string step_in_words(Vec step) {
    std::vector<std::string> parts;
    if (step.x != 0) {
        parts.push_back(fmt::format("{} {}", std::abs(step.x), step.x > 0 ? "right" : "left"));
    }
    if (step.y != 0) {
        parts.push_back(fmt::format("{} {}", std::abs(step.y), step.y > 0 ? "down" : "up"));
    }
    return parts.empty() ? "stay" : fmt::to_string(fmt::join(parts, ", "));
}

std::string gates_in_words(const Course& course, Stage stage, Stage after) {
    std::vector<std::string> passed;
    for (const int gate : course.gates_between(stage, after)) {
        stage = course.after(stage, gate);
        if (gate != course.finish_index()) {
            passed.push_back(fmt::format("checkpoint {}", course.number_of_checkpoint(gate)));
        } else {
            passed.push_back(stage == course.finished()
                                 ? "finish"
                                 : fmt::format("lap {} begins", course.laps_done(stage) + 1));
        }
    }
    return fmt::to_string(fmt::join(passed, ", "));
}

/// A row a move, to copy onto paper: where it ends, how to count there, and the gates it passes.
std::string move_table(const SolveResult& result, const Console& console) {
    const Referee& referee = result.track->referee;
    const Path& line = result.solution.path;
    Rows rows{{"move", "to", "step", "velocity", "change"},
              {"0", to_string(line.front().at), "start"}};
    for (std::size_t move = 1; move < line.size(); ++move) {
        const State& from = line[move - 1];
        const State& to = line[move];
        rows.push_back({std::to_string(move), to_string(to.at), step_in_words(to.velocity),
                        to_string(to.velocity), with_signs(*referee.acceleration_between(from, to)),
                        from.wait > 0 ? "misses the turn"
                                      : gates_in_words(referee.course(), from.stage, to.stage)});
    }
    for (const Incident& crash : result.crashes)
        rows[crash.move + 1].back() = in_words(crash, referee) + ", and stops";
    const std::string table = as_table(rows, "><<>><");
    const std::size_t heading = table.find('\n');
    return console.styled(table.substr(0, heading), Tint::bold) + table.substr(heading);
}

std::string line_text(const SolveResult& result, const Console& console,
                      const MoveListOption& list) {
    const Referee& referee = result.track->referee;
    const Path& line = result.solution.path;
    std::string text = marked_track(
        referee, console, "numbers: moves",
        [&](draw::TextPicture& picture) { picture.number_moves(line, Tint::magenta); });
    text += list.shown(line.size() - 1, [&] { return move_table(result, console); });
    if (overshoots(referee, line))
        text += "The race ends at the finish, before the last move would leave the road.\n";
    return text + '\n' + counted(line.size() - 1, "move") + ". ";
}

}  // namespace

Exit run_solve(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {"racetrack solve tracks/oval.track --draw lap.svg",
                        "racetrack solve tracks/oval.track --laps 3 --json",
                        "echo 'S........F' | racetrack solve -"};
    options.main_options = {"draw", "save", "laps", "strategy", "all-moves", "time-limit", "json"};
    SolveRequest request;
    request.strategy.declare(options, false);
    DrawOption picture(options, "the line");
    SaveOption save(options, "the line", true);
    MoveListOption list(options);
    TrackArgument track(options);
    LimitOptions limits(options);
    options.parse();

    const Watch watch(limits);
    picture.check({track.file}, save.path);
    check_output(save.path, {track.file});
    request.track = engine.open(picture.showing_errors(engine, track));
    const Search search(watch.rest());
    const SolveResult result = engine.run(request, search);

    const Path& line = result.solution.path;
    const Stats& stats = result.stats;
    console.print_heading(*result.track, headline(result));
    if (result.limit) {
        console.print(search.explain_with_bound(*result.limit, stats));
    } else {
        if (!line.empty()) console.print(line_text(result, console, list));
        console.print(fmt::format("Searched {} with {} in {}, using {}.\n",
                                  counted(stats.counters.expanded, "state"), stats.strategy,
                                  as_duration(stats.seconds), as_size(stats.peak_bytes)));
        picture.write(engine, result);
    }
    if (!line.empty()) {
        save.write(*result.track, game_of(result.track->referee, {&line, 1}));
    } else if (!save.path.empty()) {
        log::note("there is no line to save");
    }
    console.report(json_of(result));
    if (result.limit) return Exit::limit;
    return line.empty() ? Exit::answer_is_no : Exit::done;
}

}  // namespace racetrack::cli
