#include "racetrack/load/convert.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/log.hpp"
#include "cli/output_file.hpp"
#include "cli/track_options.hpp"
#include "cli/values.hpp"
#include "racetrack/draw/track_picture.hpp"
#include "racetrack/formats/file_io.hpp"
#include "racetrack/formats/grid.hpp"
#include "racetrack/formats/outline.hpp"
#include "racetrack/track/printable.hpp"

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
    std::string output;
    std::optional<std::string> asked_type;
    bool force = false;
    DrawOption picture;

    void declare(Options& options) {
        options
            .value("-o,--output", "FILE",
                   "The file to write, or - for standard output. Its suffix tells the type: .track "
                   "is a grid, .json an outline, and the others are pictures",
                   output, parse_file_name)
            .required = true;
        options.value("--to", "TYPE", "The type, whatever the suffix: " + either_of(output_types()),
                      asked_type, [](auto text) { return parse_choice(text, output_types()); });
        options.flag("--force", "Allow the output to replace the input", force);
        picture.declare(options, "the track, over its own picture if it has one,");
        track.declare(options, picture);
    }

    Exit run(Console& console) const {
        const bool to_console = output == "-";
        if (to_console && !asked_type) {
            throw UsageError("-o - needs --to " + either_of(output_types()));
        }
        if (to_console && console.wants_json()) {
            throw UsageError("-o - and --json both want standard output; name a file");
        }
        const std::string type = asked_type ? *asked_type : type_by_suffix(output, output_types());
        if (!to_console) {
            check_output(output, force ? std::vector<std::string>{} : std::vector{track.file},
                         "choose another name, or add --force");
        }
        picture.check({track.file});

        OpenTrack opened = track.open();
        if (picture.wanted()) picture.write(scene_of(opened, opened.medium));
        const std::string bytes = converted(opened, type, picture);
        if (to_console) {
            console.print(bytes);
            return Exit::done;
        }
        write_file_atomically(output, bytes);
        log::detail("wrote " + printable(output));
        console.report(opened.described(
            json::Value::object({{"status", "ok"}, {"output", output}, {"type", type}})));
        return Exit::done;
    }
};

}  // namespace

Command convert_command() {
    return make_command<Convert>("convert", "Write a track as a grid, an outline or a picture",
                                 {"racetrack convert tracks/oval.track -o oval.pdf",
                                  "racetrack convert photo.jpg -o track.json --draw reading.png",
                                  "racetrack convert tracks/oval.track --to json -o -",
                                  "racetrack convert circuit.csv --cell-size 1 -o circuit.track"});
}

}  // namespace racetrack::cli
