#include "tools/cli/command.hpp"

namespace racetrack::cli {

Exit run_convert(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {"racetrack convert tracks/oval.track -o oval.pdf",
                        "racetrack convert tracks/classic.json -o classic.track --draw classic.svg",
                        "racetrack convert tracks/oval.track --to json -o -",
                        "racetrack convert tracks/grand-prix.csv --cell-size 3 -o circuit.track"};
    options.main_options = {"to", "paper", "legend", "cell-size"};
    TrackOutput output(options);
    bool force = false;
    options.add("force", force, types::on_off(), "Allow the output to replace the input");
    DrawOption picture(options, "the track, over its own picture if it has one,");
    TrackArgument track(options);
    options.parse();

    output.check(console, force ? std::vector<std::string>{} : std::vector{track.file});
    picture.check({track.file}, output.path, output.type);
    const auto reading = std::make_shared<const Reading>(engine.read(track.request()));
    const bool has_errors = reading->draft.has_errors();
    if (!has_errors || reading->underlay) picture.write(engine, *reading);
    if (has_errors) throw InputError(reading->file, reading->findings);
    engine.tell(reading->findings, reading->file);
    const File file = engine.run(
        ExportRequest{reading, {output.type, picture.format.paper, picture.format.square}}, {});
    output.write(console, file.bytes, about(*reading, reading->draft.layout, file.findings));
    return Exit::done;
}

}  // namespace racetrack::cli
