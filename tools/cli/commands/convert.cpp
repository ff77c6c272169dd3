#include "solver/io/convert.hpp"

#include "solver/draw/track_picture.hpp"
#include "solver/io/formats/grid.hpp"
#include "solver/io/formats/outline.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/track_options.hpp"
#include "tools/cli/track_output.hpp"

namespace racetrack::cli {
namespace {

draw::Scene scene_of(const OpenTrack& opened, const draw::Medium& medium) {
    draw::Sheet sheet(draw::extent(opened.track), medium);
    draw::draw_track(sheet, opened.track, &opened.track.road);
    return std::move(sheet).finish(opened.title(), opened.conditions());
}

// Adds the conversion's notes to the findings.
std::string converted(OpenTrack& opened, std::string_view type, const DrawOption& picture) {
    const Track& track = opened.track;
    if (type != "track" && type != "json") {
        return picture.render(scene_of(opened, picture.medium(type)), type);
    }
    const bool as_grid = type == "track";
    const auto [result, notes] = (as_grid ? to_grid : to_outline)(track, opened.file);
    log::findings(notes, opened.file);
    opened.findings.insert(opened.findings.end(), notes.begin(), notes.end());
    return (as_grid ? write_grid : write_outline)(result, opened.file);
}

struct Convert {
    TrackOptions track;
    TrackOutput output;
    bool force = false;
    DrawOption picture;

    void declare(Options& options) {
        output.declare(options);
        options.flag("--force", "Allow the output to replace the input", force);
        picture.declare(options, "the track, over its own picture if it has one,");
        track.declare(options, picture);
    }

    Exit run(Console& console) const {
        const std::string type = output.type();
        output.check(console, force ? std::vector<std::string>{} : std::vector{track.file});
        picture.check({track.file}, output.path(), type);

        OpenTrack opened = track.open();
        if (picture.wanted()) picture.write(scene_of(opened, opened.medium));
        const std::string bytes = converted(opened, type, picture);
        output.write(console, bytes, opened.described(json::Value::object({})));
        return Exit::done;
    }
};

}  // namespace

Command convert_command() {
    return make_command<Convert>(
        "convert", "Write a track as a grid, an outline or a picture",
        {"racetrack convert tracks/oval.track -o oval.pdf",
         "racetrack convert tracks/classic.json -o classic.track --draw classic.svg",
         "racetrack convert tracks/oval.track --to json -o -",
         "racetrack convert tracks/grand-prix.csv --cell-size 3 -o circuit.track"});
}

}  // namespace racetrack::cli
