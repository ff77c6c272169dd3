#include "cli/track_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "cli/log.hpp"
#include "cli/values.hpp"
#include "cli/wording.hpp"
#include "json/results.hpp"
#include "racetrack/formats/settings.hpp"
#include "racetrack/track/printable.hpp"

namespace racetrack::cli {

std::string OpenTrack::title() const {
    if (!track.name.empty()) return printable(track.name);
    return file == "-" ? "Track" : printable(std::filesystem::path(file).stem().string());
}

std::string OpenTrack::summary() const {
    const Box bounds = track.bounds();
    // An outline's bounds run from node to node; a grid's count cells.
    const int extra = track.grid() != nullptr ? 0 : 1;
    return fmt::format("Track: {}, {} by {} squares{}, {}\nRules: {}\n", format,
                       bounds.width() - extra, bounds.height() - extra,
                       cell_size ? fmt::format(" of {} m", *cell_size) : "",
                       counted(track.starts.size(), "start"), to_string(track.rules));
}

std::string OpenTrack::conditions() const {
    const std::string scale = cell_size ? fmt::format("{} m a square · ", *cell_size) : "";
    return scale + "rules: " + to_string(track.rules);
}

json::Value OpenTrack::described(json::Value result) const {
    result.merge(json::about(track, format, findings)).set("cell_size", cell_size);
    return result;
}

void declare_load_options(Options& options, LoadOptions& load) {
    options.section("Track");
    options.value("--format", "NAME",
                  "Read the file as " + either_of(format_names()) + ", whatever it looks like",
                  load.format, [](auto text) { return parse_choice(text, format_names()); });
    options.value("--start", "X,Y", "Start on this node only", load.start, parse_node);
    options.value("--cell-size", "METRES", "The side of a square on a real circuit (default 2)",
                  load.cell_size, parse_positive);

    options.section("Rules, which override the track's own");
    for (const RuleOption& rule : rule_options()) {
        const std::string help =
            fmt::format("{}: {} (default {})", rule.meaning, rule.values, rule.get(Rules{}));
        options.value(fmt::format("--{}", rule.name), "VALUE", help,
                      [&load, &rule](std::string_view text) {
                          Rules trial;
                          if (set_option(trial, rule, text)) {
                              throw UsageError(
                                  fmt::format("expected {}, not {}", rule.values, in_quotes(text)));
                          }
                          load.rules.emplace_back(rule.name, text);
                      });
    }
}

OpenTrack open_track(const std::string& file, const LoadOptions& load) {
    if (file == "-" && isatty(STDIN_FILENO) != 0) log::note("type the track, then press Ctrl-D");
    Draft draft = read_draft(file, load);
    OpenTrack opened{.file = file,
                     .format = draft.format,
                     .findings = draft.findings,
                     .cell_size = draft.cell_size};
    opened.track = make_track(std::move(draft));
    log::findings(opened.findings, file);
    log::detail(fmt::format("read {} as {}: {} of road", printable(file), opened.format,
                            counted(opened.track.road.nodes.size(), "node")));
    return opened;
}

void TrackOptions::declare(Options& options) {
    options.argument("TRACK", "A track file, or - for standard input", file);
    declare_load_options(options, load);
}

}  // namespace racetrack::cli
