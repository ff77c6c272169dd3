#include "tools/cli/board.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

std::string figures(const Analysis& analysis) {
    return as_table({{"Reachable states", grouped(std::to_string(analysis.reachable_states))},
                     {"  of them doomed", grouped(std::to_string(analysis.doomed_states))},
                     {"Optimal lines", grouped(analysis.optimal_lines)},
                     {"Corridor", counted(analysis.corridor.size(), "node")}},
                    "<<");
}

std::string starts_table(const Analysis& analysis) {
    const auto is_best = [&](const auto& start) { return start.moves == analysis.moves; };
    if (std::ranges::all_of(analysis.starts, is_best))
        return analysis.moves && analysis.starts.size() > 1
                   ? "\nEvery start is as fast as the others.\n"
                   : "";
    Rows rows{{"start", "moves"}};
    for (const auto& [at, moves] : analysis.starts) {
        rows.push_back({to_string(at), moves ? std::to_string(*moves) : "none"});
        if (moves > analysis.moves)
            rows.back().push_back(fmt::format("+{}", *moves - *analysis.moves));
    }
    return '\n' + as_table(rows, "<><");
}

}  // namespace

Exit run_analyze(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {"racetrack analyze tracks/oval.track --draw corridor.svg"};
    options.main_options = {"draw", "laps", "json"};
    DrawOption picture(options, "the corridor of optimal lines");
    TrackArgument track(options);
    LimitOptions limits(options);
    options.parse();

    const Watch watch(limits);
    picture.check({track.file});
    const AnalyzeRequest request{engine.open(picture.showing_errors(engine, track))};
    const Search search(watch.rest());
    const AnalyzeResult result = engine.run(request, search);

    console.print_heading(*result.track, headline(result));
    if (result.limit) {
        console.print(search.explain_with_bound(*result.limit, result.stats));
        console.report(json_of(result));
        return Exit::limit;
    }
    const Analysis& analysis = *result.analysis;
    const auto mark = [&](draw::TextPicture& text) {
        for (const Vec node : analysis.corridor) text.mark(node, "*", Tint::yellow);
    };
    if (analysis.moves)
        console.print(marked_track(result.track->referee, console, "*: on an optimal line", mark));
    console.print(figures(analysis) + starts_table(analysis));
    picture.write(engine, result);
    console.report(json_of(result));
    return analysis.moves ? Exit::done : Exit::answer_is_no;
}

}  // namespace racetrack::cli
