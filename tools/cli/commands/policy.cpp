#include "tools/cli/command.hpp"
#include "tools/cli/log.hpp"

namespace racetrack::cli {
namespace {

std::string figure(double value) {
    return value == policy::never ? "-" : fmt::format("{:.6f}", value);
}

std::string policy_text(const PolicyResult& result) {
    constexpr std::size_t most_starts = 12;
    const policy::Bracket bounds = result.brackets.back().rounded(7);
    std::string text;
    if (result.status != Status::unsolvable) {
        text +=
            bounds.upper == policy::never
                ? fmt::format("Proved: at least {:.7f}.\n", bounds.lower)
                : fmt::format("Proved: between {:.7f} and {:.7f}.\n", bounds.lower, bounds.upper);
    }
    const auto differs = [&](const auto& start) {
        return figure(start.second) != figure(result.starts.front().second);
    };
    if (result.starts.size() <= most_starts && std::ranges::any_of(result.starts, differs)) {
        Rows rows{{"start", result.counts_moves ? "moves" : "probability"}};
        for (const auto& [node, value] : result.starts)
            rows.push_back({to_string(node), figure(value)});
        text += '\n' + as_table(rows, "<>") + '\n';
    }
    if (const auto& driven = result.simulation) {
        text += fmt::format("Driven {}: mean {:.4f}, standard error {:.4f}; {:.2f}% had a crash.\n",
                            counted(driven->runs, "time"), driven->mean, driven->standard_error,
                            100 * driven->crash_rate);
    }
    return text;
}

}  // namespace

Exit run_policy(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack policy tracks/oval.track --slip 0.1 --crash restart --simulate 10000",
        "racetrack policy tracks/classic.json --wind 0.1 --crash stop --draw policy.svg",
        "racetrack policy tracks/oval.track --slip 0.2 --save policy.csv"};
    options.main_options = {"slip", "wind", "crash", "simulate", "draw", "json"};
    PolicyRequest request;
    request.declare(options);
    DrawOption picture(options, "where the policy drives and crashes");
    std::string table_path;
    options.add("save", table_path, types::file_name(),
                "Write each state's value and best move, as .csv or NumPy's .npy");
    TrackArgument track(options);
    LimitOptions limits(options);
    options.parse();

    const Watch watch(limits);
    picture.check({track.file}, table_path);
    check_output(table_path, {track.file});
    for (const char* type : {"csv", "npy"}) {
        if (lower_case(table_path).ends_with(fmt::format(".{}", type))) request.table_type = type;
    }
    if (!table_path.empty() && request.table_type.empty())
        throw RequestError("expected a name that ends in .csv or .npy", {}, "save");
    track.load.is_for_planning = true;
    request.track = engine.open(picture.showing_errors(engine, track));
    request.is_for_picture = !picture.path.empty();
    const Search search(watch.rest());
    const PolicyResult result = engine.run(request, search);

    const Stats& stats = result.stats;
    console.print_heading(*result.track, headline(result));
    console.print(policy_text(result));
    if (result.limit == Limit::gave_up) {
        console.print(
            "Rounding keeps the bounds this far apart. A larger --epsilon accepts that.\n");
    } else if (result.limit) {
        console.print(search.explain(*result.limit, stats));
    } else {
        console.print(fmt::format("{} of {} with {} in {}, using {}.\n",
                                  counted(stats.counters.expanded, "backup"),
                                  counted(result.states, "state"), stats.strategy,
                                  as_duration(stats.seconds), as_size(stats.peak_bytes)));
        picture.write(engine, result);
    }
    if (!result.table.empty()) {
        write_output(table_path, result.table);
    } else if (!table_path.empty()) {
        log::note("there is no policy to save");
    }
    console.report(json_of(result));
    if (result.limit) return Exit::limit;
    return result.status == Status::solved ? Exit::done : Exit::answer_is_no;
}

}  // namespace racetrack::cli
