#include <cmath>

#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

std::string room_text(const std::optional<Neck>& neck) {
    if (!neck) return "no place that hems the cars in";
    const std::string room =
        neck->lanes == 0 ? "no node" : "room for " + counted(neck->lanes, "car");
    return fmt::format("{}, at {}", room, to_string(neck->at));
}

std::string duel_text(const TrackSummary& summary) {
    if (const auto& race = summary.race) {
        return fmt::format("{}; they start on {} and {}", in_words(race->assessment),
                           to_string(race->first), to_string(race->second));
    }
    if (summary.no_duel == NoDuel::one_start) return "no race, as there is only one start";
    if (summary.no_duel == NoDuel::not_asked) return "left out, as asked";
    const std::string reason =
        summary.no_duel == NoDuel::many_starts
            ? fmt::format("there are over {} starts", TrackSummary::most_duel_starts)
            : "the proof passes the limits of a check";
    return fmt::format("not proved, as {}; try racetrack duel", reason);
}

std::string summary_text(const Draft& draft, const TrackSummary& summary) {
    const std::string metres =
        draft.cell_size ? fmt::format(", {:.0f} m", summary.length * *draft.cell_size) : "";
    const Rows rows{
        {"  Rules", to_string(draft.layout.rules)},
        {"  Optimum", counted(summary.moves(), "move")},
        {"  Length", fmt::format("{}{}{}", counted(std::lrint(summary.length), "square"), metres,
                                 draft.layout.rules.laps > 1 ? " a lap" : "")},
        {"  Narrowest", room_text(summary.narrowest)},
        {"  Bends", fmt::format("{}, {} sharp", summary.bends.size(),
                                std::ranges::count(summary.bends, true, &Bend::is_sharp))},
        {"  Top speed", fmt::format("{:.1f} squares a move", summary.top_speed)},
        {"  Two cars", duel_text(summary)}};
    return as_table(rows, "<<");
}

void print_check(const CheckResult& result, Console& console) {
    const Draft& draft = result.track->draft;
    const CheckReport& report = result.report;
    for (const Finding& finding : report.findings) {
        const Tint tint = finding.severity == Severity::error     ? Tint::red
                          : finding.severity == Severity::warning ? Tint::yellow
                                                                  : Tint::plain;
        console.print(console.styled(describe(finding, draft.file, as_flags), tint) + '\n');
    }
    const std::string name = draft.file == "-" ? "standard input" : printable(draft.file);
    console.print(console.styled(name + ": " + headline(result), Tint::bold) + '\n');
    if (report.summary) console.print(summary_text(draft, *report.summary));
}

Exit exit_for(const CheckResult& result) {
    if (!result.track->draft.readable) return Exit::bad_input;
    const std::optional<bool> valid = result.report.is_valid();
    if (!valid) return Exit::limit;
    return *valid ? Exit::done : Exit::answer_is_no;
}

/// What is known to be wrong outweighs what is open.
Exit graver(Exit one, Exit other) {
    for (const Exit code : {Exit::bad_input, Exit::answer_is_no, Exit::limit}) {
        if (one == code || other == code) return code;
    }
    return Exit::done;
}

/// One file that cannot be read does not stop the others.
Reading read_or_fault(const Engine& engine, const std::string& file, const LoadOptions& load) try {
    return engine.read({track_input(file), load});
} catch (const InputError& fault) {
    return Reading({{.file = file, .readable = false, .findings = fault.findings()}});
}

}  // namespace

Exit run_check(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {"racetrack check tracks/oval.track tracks/classic.json",
                        "racetrack check tracks/harbour.track --cars 5 --draw faults.svg"};
    options.main_options = {"draw", "cars", "legend", "json"};
    CheckRequest request;
    std::vector<std::string> files;
    LoadOptions load;
    request.declare(options);
    DrawOption picture(options, "the findings");
    add_arguments(options, "TRACK", files, "Track files or pictures, or - for standard input");
    load.declare(options);
    LimitOptions limits(options);
    options.parse();

    if (!picture.path.empty() && files.size() > 1)
        throw RequestError("--draw makes one picture; name one track");
    picture.check(files);
    Json tracks = Json::array();
    Exit exit = Exit::done;
    bool is_stopped = false;
    for (const std::string& file : files) {
        if (is_stopped) {
            tracks.push_back(json_of(
                CheckResult{std::make_shared<Reading>(Source{{file}}), {.limit = Limit::stopped}}));
            continue;
        }
        if (!tracks.empty()) console.print("\n");
        const Watch watch(limits);
        request.track = std::make_shared<Reading>(read_or_fault(engine, file, load));
        const Search search(watch.rest());
        const CheckResult result = engine.run(request, search);
        const std::optional<Limit> limit = result.report.limit;
        print_check(result, console);
        if (limit) console.print(search.explain_with_bound(*limit, result.stats));
        is_stopped = limit == Limit::stopped;
        if ((result.track->draft.readable || result.track->underlay) && !is_stopped)
            picture.write(engine, result);
        tracks.push_back(json_of(result));
        exit = graver(exit, exit_for(result));
    }
    constexpr std::array statuses{"valid", "invalid", "error", "limit"};
    Json head{{"status", statuses[static_cast<int>(exit)]}};
    if (exit == Exit::bad_input) head["message"] = "a track cannot be read";
    console.report(merged(head, {{"tracks", std::move(tracks)}}));
    return exit;
}

}  // namespace racetrack::cli
