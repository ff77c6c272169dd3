#include <filesystem>

#include "solver/engine/grade/grading.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

/// For each track, a file for each agent, in a folder that is made if it is missing.
std::vector<std::string> game_files(const std::filesystem::path& folder,
                                    const grade::Request& request) {
    std::vector<std::string> files;
    if (folder.empty()) return files;
    std::error_code fault;
    std::filesystem::create_directories(folder, fault);
    if (fault) throw InputError(folder, "cannot-write", "cannot be a folder: " + fault.message());
    for (std::size_t track = 0; track < request.tracks.size(); ++track) {
        for (std::size_t agent = 0; agent < request.agents.commands.size(); ++agent)
            files.push_back(folder / grade::game_name(request, agent, track));
    }
    return files;
}

void print_grading(const grade::Grading& grading, Console& console) {
    for (const grade::Run& run : grading.runs) {
        if (run.agent > 0) continue;
        console.print(fmt::format(
            "{}: {}\n{}\n",
            console.styled(printable(grading.request.tracks[run.track]->file), Tint::bold),
            in_words(run.standard), as_table(readable_runs(grading, run.track), "<<>><<")));
    }
    console.print("Tracks by result:\n" + as_table(readable_standings(grading), "<>>>>>>"));
}

}  // namespace

Exit run_grade(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack grade tracks/*.track --agent 'python3 docs/agent.py' --report marks.html",
        "racetrack grade tracks/oval.track --agent 'python3 docs/agent.py' --slip 0.1 --crash stop "
        "--races 5"};
    options.main_options = {"agent", "report", "csv", "races", "json"};
    grade::Request request;
    std::vector<std::string> tracks;
    LoadOptions load{.is_for_planning = true};
    std::string csv;
    std::string report;
    std::string folder;
    add_arguments(options, "TRACK", tracks, "Track files or pictures");
    options.add("csv", csv, types::file_name(), "Write the rows as CSV; - for standard output");
    options.add("report", report, types::file_name(),
                "Write an HTML page with a picture of each run");
    options.add("save", folder, types::file_name(), "Save the games in this folder")
        .domain.placeholder = "FOLDER";
    request.declare(options);
    load.declare(options);
    LimitOptions limits(options, "The search for each track's optimum");
    options.parse();

    if ((csv == "-") + (report == "-") + console.wants_json() > 1)
        throw RequestError("only one of --json, --csv and --report can have standard output");
    check_apart(csv, report);
    for (const std::string& file : tracks) {
        const Watch watch(limits);
        request.tracks.push_back(engine.open(TrackRequest{track_input(file), load}));
    }
    const std::vector<std::string> games = game_files(folder, request);
    for (const std::string& output : {csv, report}) {
        if (output != "-") check_output(output, tracks);
    }
    for (const std::string& game : games) check_output(game, tracks);

    log::note(grade::rights_warning);
    const Search search(limits);
    const grade::Grading grading = grade::run(engine, request, search, log::progress);
    log::end_progress();
    if (csv != "-" && report != "-") print_grading(grading, console);
    if (!csv.empty()) write_output(console, csv, as_csv(grading));
    if (!report.empty()) write_output(console, report, as_report(grading));
    Json keys = json_of(grading);
    for (std::size_t index = 0; index < grading.runs.size(); ++index) {
        const auto game = games.empty() ? std::nullopt : game_of(grading.runs[index]);
        if (game) write_output(games[index], *game);
        keys["runs"][index]["saved"] = game ? Json(games[index]) : Json();
    }
    if (grading.limit)
        log::error(grading.limit == Limit::stopped ? "interrupted" : advice_at(*grading.limit));
    console.report(std::move(keys));
    return grading.limit ? Exit::limit : Exit::done;
}

}  // namespace racetrack::cli
