#include "solver/search/solve.hpp"

#include <fmt/core.h>

#include "solver/draw/overlays.hpp"
#include "solver/draw/track_picture.hpp"
#include "solver/race/replay.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/line_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/save_option.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/strategy_options.hpp"
#include "tools/cli/track_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"
#include "tools/json/results.hpp"

namespace racetrack::cli {
namespace {

std::string verdict(const Solution& solution) {
    if (solution.status == Status::limit) return "no answer";
    if (solution.status == Status::unsolvable) return "unsolvable, no line reaches the finish";
    return counted(solution.moves(), "move") +
           (solution.optimal ? ", proved optimal" : ", not proved optimal");
}

std::string line_text(const Referee& referee, const Path& line, const Console& console) {
    std::string text;
    if (auto picture = small_picture(referee.track(), console)) {
        picture->number_moves(line, Tint::magenta);
        text += picture->to_string(console.terminal().colour);
        text += console.styled("numbers: moves; " + picture_key(referee), Tint::dim) + "\n\n";
    }
    text += move_table(referee, line, console);
    if (overshoots(referee, line)) {
        text += "The race ends at the finish, before the last move would leave the road.\n";
    }
    return text;
}

draw::Scene scene_of(const OpenTrack& opened, const Referee& referee, const Solution& solution) {
    draw::Sheet sheet(draw::extent(opened.track, solution.path), opened.medium);
    draw::draw_track(sheet, opened.track, &opened.track.road);
    draw::draw_line(sheet, solution.path, {.last_move_dashed = overshoots(referee, solution.path)});
    return std::move(sheet).finish(opened.title(),
                                   fmt::format("{} · {}", verdict(solution), opened.conditions()));
}

struct Solve {
    TrackOptions track;
    SearchLimits limits;
    const Strategy* strategy = &strategies().front();
    SearchOptions tuning;
    DrawOption picture;
    SaveOption save;

    void declare(Options& options) {
        options.value("--strategy", "NAME",
                      fmt::format("How to search: {}; a heuristic as in astar:road (default {})",
                                  either_of(strategy_names()), strategy->name),
                      [this](std::string_view text) {
                          strategy = find_strategy(parse_strategy(text, strategy_names(), tuning));
                      });
        declare_tuning(options, tuning);
        picture.declare(options, "the line");
        save.declare_for_line(options);
        track.declare(options, picture);
        declare_search_options(options, limits);
    }

    Exit run(Console& console) const {
        check_tuning({&strategy, 1}, tuning);
        picture.check({track.file}, save.path());
        save.check({track.file});
        const OpenTrack opened = track.open();
        Search search(limits);
        const Referee referee(opened.track);
        const Solution solution = solve(StateGraph(referee), *strategy, search.context(), tuning);
        log::end_progress();

        const Stats& stats = solution.stats;
        const std::string headline = opened.title() + ": " + verdict(solution);
        console.print(console.styled(headline, Tint::bold) + '\n' + opened.summary() + '\n');
        if (solution.status == Status::limit) {
            console.print(search.explain(*solution.limit));
        } else {
            if (solution.status == Status::solved) {
                console.print(line_text(referee, solution.path, console) + '\n' +
                              counted(solution.moves(), "move") + ". ");
            }
            console.print(fmt::format("Searched {} with {} in {}, using {}.\n",
                                      counted(stats.counters.expanded, "state"), stats.strategy,
                                      as_duration(stats.seconds), as_size(stats.peak_bytes)));
            if (picture.wanted()) picture.write(scene_of(opened, referee, solution));
        }
        if (solution.status == Status::solved) {
            save.write(opened, game_of({&solution.path, 1}));
        } else if (save.wanted()) {
            log::note("there is no line to save");
        }
        console.report(opened.described(json::of(solution)));
        if (solution.status == Status::limit) return Exit::limit;
        return solution.status == Status::solved ? Exit::done : Exit::answer_is_no;
    }
};

}  // namespace

Command solve_command() {
    return make_command<Solve>("solve", "Find the fewest moves to the finish",
                               {"racetrack solve tracks/oval.track --draw lap.svg",
                                "racetrack solve tracks/oval.track --laps 3 --json",
                                "echo 'S........F' | racetrack solve -"});
}

}  // namespace racetrack::cli
