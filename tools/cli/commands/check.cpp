#include "tools/json/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/draw/finding_picture.hpp"
#include "solver/draw/overlays.hpp"
#include "solver/draw/palette.hpp"
#include "solver/draw/track_picture.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/bundled.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/track_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

/// More than the library's default: a command need not keep up with a pen.
constexpr std::size_t duel_bytes = std::size_t{48} << 20;

std::string verdict(const Draft& draft, const CheckReport& report) {
    if (!draft.readable) return "cannot be read";
    const auto count = [&](Severity severity) {
        return std::ranges::count(report.findings, severity, &Finding::severity);
    };
    const std::optional<bool> valid = report.is_valid();
    std::string text = !valid ? "undecided" : "valid";
    if (valid == false) text = "not valid, " + counted(count(Severity::error), "error");
    if (const auto warnings = count(Severity::warning); warnings > 0) {
        text += ", " + counted(warnings, "warning");
    }
    return text;
}

std::string room_text(const std::optional<Neck>& neck) {
    if (!neck) return "no place that hems the cars in";
    const std::string room =
        neck->lanes == 0 ? "no node" : "room for " + counted(neck->lanes, "car");
    return fmt::format("{}, at {}", room, to_string(neck->at));
}

std::string race_text(const StartPair& race) {
    const Value& value = race.assessment.value;
    const std::string result = value.winner ? fmt::format("the {} wins in {}", winner_name(value),
                                                          counted(value.moves, "move"))
                                            : "a draw";
    return fmt::format("{}; they start on {} and {}", result, to_string(race.first),
                       to_string(race.second));
}

std::string summary_text(const Draft& draft, const TrackSummary& summary) {
    const std::string metres =
        draft.cell_size ? fmt::format(", {:.0f} m", summary.length * *draft.cell_size) : "";
    std::vector<std::vector<std::string>> rows{
        {"  Rules", to_string(draft.layout.rules)},
        {"  Optimum", counted(summary.moves(), "move")},
        {"  Length", fmt::format("{:.0f} squares{}{}", summary.length, metres,
                                 draft.layout.rules.laps > 1 ? " a lap" : "")},
        {"  Narrowest", room_text(summary.narrowest)},
        {"  Bends", fmt::format("{}, {} sharp", summary.bends.size(),
                                std::ranges::count(summary.bends, true, &Bend::is_sharp))},
        {"  Top speed", fmt::format("{:.1f} squares a move", summary.top_speed)}};
    if (summary.race) rows.push_back({"  Two cars", race_text(*summary.race)});
    return as_table(rows, "<<");
}

void print(const Draft& draft, const CheckReport& report, Console& console) {
    for (const Finding& finding : report.findings) {
        const Tint tint = finding.severity == Severity::error     ? Tint::red
                          : finding.severity == Severity::warning ? Tint::yellow
                                                                  : Tint::plain;
        console.print(console.styled(describe(finding, draft.file), tint) + '\n');
    }
    const std::string name = draft.file == "-" ? "standard input" : printable(draft.file);
    console.print(console.styled(name + ": " + verdict(draft, report), Tint::bold) + '\n');
    if (report.summary) console.print(summary_text(draft, *report.summary));
}

draw::Scene scene_of(const Draft& draft, const CheckReport& report, const draw::Medium& medium) {
    const Path line = report.summary ? report.summary->line : Path{};
    draw::Sheet sheet(draw::extent(draft.layout, line), medium);
    draw::draw_track(sheet, draft.layout, draft.road ? &*draft.road : nullptr);
    draw::draw_line(sheet, line,
                    {.colour = draw::palette::speed(0), .name = "best line", .thin = true});
    draw::draw_findings(sheet, report.findings);
    const OpenTrack named{.track = {{.name = draft.layout.name, .rules = draft.layout.rules}},
                          .file = draft.file,
                          .cell_size = draft.cell_size};
    const std::string optimum =
        report.summary ? counted(report.summary->moves(), "move") + " at best · " : "";
    return std::move(sheet).finish(named.title(),
                                   verdict(draft, report) + " · " + optimum + named.conditions());
}

Exit exit_for(const Draft& draft, const CheckReport& report) {
    if (!draft.readable) return Exit::bad_input;
    const std::optional<bool> valid = report.is_valid();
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

struct Check {
    std::vector<std::string> files;
    SourceOptions load;
    SearchLimits limits;
    DrawOption picture;
    int cars = CheckOptions{}.cars;
    bool no_duel = false;

    void declare(Options& options) {
        options.value("--cars", "N", "How many cars need room side by side (default 2)", cars,
                      [](auto text) { return parse_whole(text, 1, CheckOptions::most_cars); });
        options.flag("--no-duel", "Do not try to prove who wins with two cars", no_duel);
        picture.declare(options, "the findings");
        options.arguments("TRACK", "Track files or pictures, or - for standard input", files);
        declare_load_options(options, load);
        declare_search_options(options, limits);
    }

    /// One file that cannot be read does not stop the others.
    Source read(const std::string& file) const {
        try {
            return read_source(or_bundled_track(file), load);
        } catch (const InputError& fault) {
            return {{.file = file, .readable = false, .findings = fault.findings()}};
        }
    }

    Exit run(Console& console) const {
        if (picture.wanted() && files.size() > 1) {
            throw UsageError("--draw makes one picture; name one track");
        }
        picture.check(files);
        json::Value tracks = json::Value::array();
        Exit exit = Exit::done;
        bool is_stopped = false;
        for (const std::string& file : files) {
            if (&file != &files.front() && !is_stopped) console.print("\n");
            if (is_stopped) {
                tracks.push(json::of(Draft{.file = file}, {.limit = Limit::stopped}));
                continue;
            }
            Source source = read(file);
            const Draft& draft = source.draft;
            Search search(limits);
            const CheckReport report =
                check(draft, {cars, no_duel ? 0 : duel_bytes}, search.context());
            log::end_progress();
            print(draft, report, console);
            if (report.limit) console.print(search.explain(*report.limit));
            is_stopped = report.limit == Limit::stopped;
            if (picture.wanted() && (draft.readable || source.underlay) && !is_stopped) {
                draw::Medium medium = picture.medium();
                medium.underlay = std::move(source.underlay);
                picture.write(scene_of(draft, report, medium));
            }
            tracks.push(json::of(draft, report));
            exit = graver(exit, exit_for(draft, report));
        }
        constexpr std::array statuses{"valid", "invalid", "error", "limit"};
        json::Value result = json::Value::object({{"status", statuses[static_cast<int>(exit)]}});
        if (exit == Exit::bad_input) result.set("message", "a track cannot be read");
        console.report(result.set("tracks", std::move(tracks)));
        return exit;
    }
};

}  // namespace

Command check_command() {
    return make_command<Check>("check", "Find a track's faults and weak points, and sum it up",
                               {"racetrack check tracks/oval.track tracks/classic.json",
                                "racetrack check tracks/harbour.track --cars 5 --draw faults.svg"});
}

}  // namespace racetrack::cli
