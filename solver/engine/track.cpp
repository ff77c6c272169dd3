// Reading and opening tracks.
#include <filesystem>

#include "solver/check/walk.hpp"
#include "solver/engine/internal.hpp"
#include "solver/io/load.hpp"
#include "solver/io/scenarios.hpp"

namespace racetrack {
namespace {

void warn_of_trivial_race(Origin& origin, const Referee& referee,
                          const decltype(Draft::place_of)& place_of) {
    // A pathfinding map is there for any start and goal, however near.
    if (origin.format == "movingai") return;
    if (std::ranges::count(origin.findings, "trivial-race", &Finding::code) > 0) return;
    std::optional<Finding> finding = find_trivial_race(referee);
    if (!finding) return;
    finding->source = place_of(ceil_node(*finding->at - half_cell));
    origin.findings.push_back(std::move(*finding));
}

}  // namespace

Reading::Reading(Source source, Settings shape_options)
    : Origin{source.draft.file,      source.draft.format,        source.draft.findings,
             source.draft.cell_size, std::move(source.underlay), std::move(shape_options)},
      draft(std::move(source.draft)) {
    const std::string stem = file == "-" ? "Track" : std::filesystem::path(file).stem().string();
    title = printable(draft.layout.name.empty() ? stem : draft.layout.name);
    conditions = "rules: " + to_string(draft.layout.rules);
    if (!cell_size) return;
    conditions = fmt::format("{} m a square · {}", *cell_size, conditions);
    // Also when it was the default, so that an option which contradicts it can be named.
    shape.emplace_back("cell-size", fmt::format("{}", *cell_size));
}

Reading Engine::parse(const TrackRequest& request) const {
    const std::string& file = request.input.file;
    std::string bytes = bytes_of(request.input);
    LoadOptions options = request.options;
    Source source;
    if (options.format.value_or("movingai") == "movingai" && looks_like_scenarios(bytes)) {
        source.draft = follow_scenario(Text(std::move(bytes), file), !request.input.bytes, options);
    } else if (setup_.pictures.read != nullptr) {
        source = setup_.pictures.read(std::move(bytes), file, options);
    } else {
        source.draft = parse_draft(std::move(bytes), file, options);
    }
    if (setup_.most_nodes && source.draft.layout.bounds().area() > *setup_.most_nodes) {
        throw InputError(
            file, "too-many-squares",
            fmt::format(
                "tracks may span up to {} million squares here; use the command line for this one",
                *setup_.most_nodes / 1'000'000));
    }
    return Reading(std::move(source), options.shape());
}

Reading Engine::read(const TrackRequest& request) const {
    Reading reading = parse(request);
    Draft& draft = reading.draft;
    if (!draft.road || draft.has_errors()) return reading;
    // The referee works on tracks, so the draft lends its parts to one.
    Track track{std::move(draft.layout), std::move(*draft.road)};
    warn_of_trivial_race(reading, Referee(track), draft.place_of);
    draft.road = std::move(track.road);
    draft.layout = std::move(static_cast<Layout&>(track));
    draft.findings = reading.findings;
    return reading;
}

TrackHandle Engine::open(Reading reading, const OnMisread& on_misread) const {
    if (on_misread && reading.underlay && reading.draft.has_errors()) on_misread(reading);
    const auto place_of = std::move(reading.draft.place_of);
    Track track = make_track(std::move(reading.draft));
    const auto open = std::make_shared<OpenTrack>(std::move(reading), std::move(track));
    warn_of_trivial_race(*open, open->referee, place_of);
    tell(open->findings, open->file);
    return open;
}

TrackHandle Engine::open(const TrackRequest& request) {
    // A file may have changed since.
    if (!request.input.bytes) return open(parse(request), request.on_misread);
    const LoadOptions& load = request.options;
    std::pair input{*request.input.bytes, load.shape()};
    input.second.insert(input.second.end(), load.rules.begin(), load.rules.end());
    if (load.is_for_planning) input.second.emplace_back("for planning", "");
    input.second.emplace_back(load.format.value_or(""), load.start ? to_string(*load.start) : "");
    {
        const std::lock_guard lock(mutex_);
        if (last_track_ && last_track_->file == request.input.file && last_input_ == input)
            return last_track_;
    }
    TrackHandle track = open(parse(request), request.on_misread);
    const std::lock_guard lock(mutex_);
    last_input_ = std::move(input);
    return last_track_ = track;
}

TrackHandle with_starts(const TrackHandle& open, std::vector<Vec> starts) {
    if (starts == open->track.starts) return open;
    Layout layout = open->track;
    layout.starts = std::move(starts);
    return std::make_shared<OpenTrack>(*open,
                                       make_track(make_draft(std::move(layout), open->file)));
}

}  // namespace racetrack
