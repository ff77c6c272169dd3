#include "tools/cli/track_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "solver/draw/finding_picture.hpp"
#include "solver/draw/track_picture.hpp"
#include "solver/io/settings.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/bundled.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/picture_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"
#include "tools/json/results.hpp"

namespace racetrack::cli {
namespace {

draw::Scene refusal_scene(const Draft& draft, const OpenTrack& opened) {
    draw::Sheet sheet(draw::extent(draft.layout), opened.medium);
    draw::draw_track(sheet, draft.layout, draft.road ? &*draft.road : nullptr);
    draw::draw_findings(sheet, draft.findings);
    const auto error = std::ranges::find(draft.findings, Severity::error, &Finding::severity);
    return std::move(sheet).finish(opened.title(), "not read: " + error->message);
}

}  // namespace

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

void declare_load_options(Options& options, SourceOptions& load) {
    options.section("Track");
    options.value("--format", "NAME",
                  "Read the file as " + either_of(format_names()) + ", whatever it looks like",
                  load.format, [](auto text) { return parse_choice(text, format_names()); });
    options.value("--start", "X,Y",
                  "Replace the track's starts with this node; of two cars, one takes it",
                  load.start, parse_node);
    options.value("--goal", "X,Y", "The finish on a Moving AI map", load.goal, parse_node);
    options.value("--width", "METRES", "The road's width on a GeoJSON circuit (default 12)",
                  load.width, parse_positive);
    options.value("--cell-size", "METRES", "The side of a square on a real circuit (default 2)",
                  load.cell_size, parse_positive);

    declare_picture_options(options, load.picture);

    options.section("Rules, which override the track's own");
    for (const racetrack::Option& rule : rule_options().all()) {
        const std::string help =
            fmt::format("{}: {} (default {})", rule.help, rule.domain.words, rule.get());
        options.value(
            fmt::format("--{}", rule.name), "VALUE", help, [&load, &rule](std::string_view text) {
                Rules trial;
                if (set_rule(trial, rule, text)) {
                    throw UsageError(
                        fmt::format("expected {}, not {}", rule.domain.words, in_quotes(text)));
                }
                load.rules.emplace_back(rule.name, text);
            });
    }
}

void set_load_option(SourceOptions& load, std::string_view name, std::string_view value) {
    Options options;
    declare_load_options(options, load);
    const std::string flag = fmt::format("--{}", name);
    const auto option = std::ranges::find_if(options.all(), [&](const Option& known) {
        return std::ranges::count(split_at_commas(known.names), flag) > 0;
    });
    if (option == options.all().end()) throw UsageError("there is no option " + in_quotes(name));
    try {
        option->take(value);
    } catch (const UsageError& fault) {
        throw UsageError(fmt::format("{}: {}", name, fault.what()));
    }
}

OpenTrack open_track(const std::string& file, const SourceOptions& load,
                     const DrawOption* picture) {
    if (file == "-" && isatty(STDIN_FILENO) != 0) log::note("type the track, then press Ctrl-D");
    return open_track(read_source(or_bundled_track(file), load), load, picture);
}

OpenTrack open_track(Source source, const SourceOptions& load, const DrawOption* picture) {
    Draft& draft = source.draft;
    const std::string file = draft.file;
    OpenTrack opened{.file = file,
                     .format = draft.format,
                     .findings = draft.findings,
                     .cell_size = draft.cell_size,
                     .flags = shape_flags(load)};
    // Also when it was the default, so that a flag which contradicts it can be named.
    if (draft.cell_size) opened.flags["cell-size"] = fmt::format("{}", *draft.cell_size);
    if (picture != nullptr && picture->wanted()) {
        opened.medium = picture->medium();
        opened.medium.underlay = std::move(source.underlay);
    }
    if (opened.medium.underlay && draft.has_errors()) picture->write(refusal_scene(draft, opened));
    opened.track = make_track(std::move(draft));
    log::findings(opened.findings, file);
    log::detail(fmt::format("read {} as {}: {} of road", printable(file), opened.format,
                            counted(opened.track.road.nodes.size(), "node")));
    return opened;
}

void TrackOptions::declare(Options& options) {
    options.argument("TRACK", "A track file or picture, or - for standard input", file);
    declare_load_options(options, load);
}

void TrackOptions::declare(Options& options, const DrawOption& drawn) {
    picture = &drawn;
    declare(options);
}

}  // namespace racetrack::cli
