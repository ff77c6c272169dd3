#include "solver/engine/bench/comparison.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {

Exit run_bench(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack bench tracks --strategies sweep,flat-bfs,greedy --time-limit 2",
        "racetrack bench tracks/oval.track --strategies all --report report.html",
        "racetrack bench tracks/oval.track --strategies astar:axis,astar:road --repeats 5",
        "racetrack bench tracks/oval.track --algorithms all --slip 0.1 --crash restart"};
    bench::Request request;
    std::string csv;
    std::string report;
    bool no_header = false;
    add_arguments(options, "TRACK", request.tracks, "Track files, or folders of them");
    request.declare(options);
    options.add("csv", csv, types::file_name(), "Write the rows as CSV; - for standard output");
    options.add("no-header", no_header, types::on_off(),
                "Leave out the CSV's first line, to join files");
    options.add("report", report, types::file_name(), "Write an HTML page with charts and maps");
    request.load.declare(options);
    LimitOptions limits(options, "Each run", {.seconds = 60});
    options.parse();

    if ((csv == "-") + (report == "-") + console.wants_json() > 1) {
        throw RequestError("only one of --json, --csv and --report can have standard output");
    }
    if (no_header && csv.empty()) throw RequestError("--no-header needs --csv");
    check_apart(csv, report);
    std::vector<std::string> inputs{request.expect};
    const auto check_outputs = [&] {
        for (const std::string& output : {csv, report}) {
            if (output != "-") check_output(output, inputs);
        }
    };
    check_outputs();
    const Search search(limits);
    for (std::string& name : request.tracks) name = track_input(name).file;
    bench::Comparison comparison = bench::prepare(engine, request, search);
    for (const bench::Trial& trial : comparison.trials) inputs.push_back(trial.file);
    check_outputs();

    const bool shows_table = csv != "-" && report != "-";
    bench::measure(comparison, log::progress, [&](const bench::Trial& trial) {
        if (!shows_table) return;
        console.print(fmt::format("{}: {}\n{}\n", console.styled(printable(trial.file), Tint::bold),
                                  readable_facts(trial),
                                  as_table(readable_rows(trial), "<<>>>>>>>")));
    });
    for (const std::string& fault : comparison.faults) log::error(fault);
    if (shows_table) console.print(conclusion(comparison));
    const auto write = [&](const std::string& file, const std::string& bytes) {
        file == "-" ? console.print(bytes) : write_output(file, bytes);
    };
    if (!csv.empty()) write(csv, as_csv(comparison, !no_header));
    if (!report.empty()) write(report, as_report(comparison, log::progress));

    console.report(json_of(comparison));
    if (!comparison.faults.empty()) return Exit::answer_is_no;
    return comparison.stop.stop_requested() ? Exit::limit : Exit::done;
}

}  // namespace racetrack::cli
