#include "solver/engine/bench/comparison.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

/// Adds options that note their name in `given` when they are set.
void add_noting(Options& options, const Options& more, std::string& given) {
    for (const Option& option : more.all()) {
        options.section(option.section);
        options.add(option).try_set = [&option, &given](std::string_view text) {
            given = option.name;
            return option.try_set(text);
        };
    }
}

bench::Comparison join_files(const Engine& engine, bench::Request& request) {
    std::vector<Input> files;
    files.reserve(request.tracks.size());
    for (const std::string& file : request.tracks) files.push_back({file});
    return bench::join(engine, request, files);
}

bench::Comparison find_tracks(const Engine& engine, bench::Request& request,
                              const Control& control) {
    for (std::string& name : request.tracks) name = track_input(name).file;
    return bench::prepare(engine, request, control);
}

}  // namespace

Exit run_bench(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack bench tracks --strategies sweep,flat-bfs,greedy --time-limit 2",
        "racetrack bench tracks/oval.track --strategies all --report report.html",
        "racetrack bench tracks/oval.track --strategies astar:axis,astar:road --repeats 5",
        "racetrack bench --suite mazes --sizes 20,40 --strategies weighted-astar --weight 1,2,5",
        "racetrack bench tracks/oval.track --strategies bfs,astar --animation search.html",
        "racetrack bench tracks/oval.track --algorithms all --slip 0.1 --crash restart"};
    options.main_options = {"strategies", "suite", "report", "csv", "time-limit"};
    bench::Request request;
    std::string csv;
    std::string report;
    bool no_header = false;
    std::string animation;
    bool from_csv = false;
    Options arguments;
    add_arguments(arguments, "TRACK", request.tracks, "Track files, or folders of them");
    options.add(arguments.all().front()).is_required = false;
    options.add("from-csv", from_csv, types::on_off(),
                "Run nothing: the files are CSV of earlier runs, to join");
    options.add("csv", csv, types::file_name(), "Write the rows as CSV; - for standard output");
    options.add("no-header", no_header, types::on_off(),
                "Leave out the CSV's first line, to join files");
    options.add("report", report, types::file_name(), "Write an HTML page with charts and maps");
    Options for_runs;
    for_runs.add("animation", animation, types::file_name(),
                 "Write an HTML page that plays the searches on one track");
    request.declare(for_runs);
    request.load.declare(for_runs);
    LimitOptions limits(for_runs, "Each run", {.seconds = 60});
    std::string given_for_runs;
    add_noting(options, for_runs, given_for_runs);
    options.parse();

    if ((csv == "-") + (report == "-") + (animation == "-") + console.wants_json() > 1) {
        throw RequestError(
            "only one of --json, --csv, --report and --animation can have standard output");
    }
    if (from_csv && !given_for_runs.empty())
        throw RequestError("is for new runs", {without("from-csv")}, given_for_runs);
    if (no_header && csv.empty()) throw RequestError("--no-header needs --csv");
    if (!animation.empty() && request.is_for_policies())
        throw RequestError("is for strategies", {without("algorithms")}, "animation");
    check_apart(csv, report);
    check_apart(csv, animation);
    check_apart(report, animation);
    std::vector<std::string> inputs = request.tracks;
    inputs.push_back(request.expect);
    const auto check_outputs = [&] {
        for (const std::string& output : {csv, report, animation}) {
            if (output != "-") check_output(output, inputs);
        }
    };
    check_outputs();
    const Search search(limits);
    bench::Comparison comparison =
        from_csv ? join_files(engine, request) : find_tracks(engine, request, search);
    for (const bench::Trial& trial : comparison.trials) inputs.push_back(trial.file);
    check_outputs();

    const bool shows_table = csv != "-" && report != "-" && animation != "-";
    const auto show = [&](const bench::Trial& trial) {
        if (!shows_table) return;
        console.print(fmt::format("{}: {}\n{}\n", console.styled(printable(trial.file), Tint::bold),
                                  readable_facts(trial),
                                  as_table(readable_rows(trial), "<<>>>>>>>")));
    };
    if (from_csv) {
        std::ranges::for_each(comparison.trials, show);
    } else {
        bench::measure(comparison, log::progress, show);
    }
    for (const std::string& fault : comparison.faults) log::error(fault);
    if (shows_table) console.print(conclusion(comparison));
    if (!csv.empty()) write_output(console, csv, as_csv(comparison, !no_header));
    if (!report.empty()) write_output(console, report, as_report(comparison, log::progress));
    if (!animation.empty())
        write_output(console, animation, as_animation(comparison, log::progress));

    console.report(json_of(comparison));
    if (!comparison.faults.empty()) return Exit::answer_is_no;
    return comparison.stop.stop_requested() ? Exit::limit : Exit::done;
}

}  // namespace racetrack::cli
