// A track as a file, of text or a picture.
#include "solver/engine/internal.hpp"
#include "solver/io/convert.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"
#include "solver/io/png_track.hpp"

namespace racetrack {
namespace {

draw::Scene track_scene(const Reading& reading, const draw::Medium& medium) {
    const Draft& draft = reading.draft;
    draw::Sheet sheet = sheet_of(draft, {}, medium);
    const auto error = std::ranges::find(draft.findings, Severity::error, &Finding::severity);
    if (!medium.underlay || error == draft.findings.end()) {
        return std::move(sheet).finish(reading.title, reading.conditions);
    }
    draw::draw_findings(sheet, draft.findings);
    return std::move(sheet).finish(reading.title, "not read: " + error->message);
}

}  // namespace

draw::Scene scene_of(const Reading& reading, const PrintedOn& paper) {
    return track_scene(reading, {paper, reading.underlay});
}

File Engine::run(const ExportRequest& request, const Control& control) {
    const auto& [reading, format, lap] = request;
    const Draft& draft = reading->draft;
    if (!draft.readable) throw InputError(draft.file, draft.findings);
    if (const bool as_grid = format.type == "track"; as_grid || format.type == "json") {
        const auto write = as_grid ? write_grid : write_outline;
        if (as_grid == (draft.layout.grid() != nullptr)) return {write(draft.layout, draft.file)};
        const auto [track, notes] = (as_grid ? to_grid : to_outline)(make_track(draft), draft.file);
        tell(notes, draft.file);
        return {write(track, draft.file), notes};
    }
    File file;
    if (lap) {
        const SolveResult result = run(SolveRequest{open(*reading)}, control);
        if (result.limit) throw LimitReached(*result.limit);
        file = draw(result, format);
    } else {
        file = render(track_scene(*reading, {format.printed_on()}), format);
    }
    if (format.type == "png") file.bytes = with_track(std::move(file.bytes), draft.layout);
    return file;
}

}  // namespace racetrack
