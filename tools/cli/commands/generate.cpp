#include "tools/cli/command.hpp"

namespace racetrack::cli {

Exit run_generate(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack generate --seed 7 -o circuit.json",
        "racetrack generate --seed 7 --size 90x60 --width 5 --twistiness 8 -o circuit.svg"};
    options.main_options = {"seed", "size", "width", "twistiness"};
    GenerateRequest request;
    request.declare(options);
    TrackOutput output(options);
    DrawOption picture(options, "the circuit");
    LimitOptions limits(options);
    options.parse();

    const Watch watch(limits);
    output.check(console, {});
    picture.check({}, output.path, output.type);
    const Circuit circuit = engine.run(request, Search(watch.rest()));
    const auto made = output.type == "track" ? circuit.grid : circuit.outline;
    picture.write(engine, *made);
    output.write(
        console,
        engine
            .run(ExportRequest{made, {output.type, picture.format.paper, picture.format.square}},
                 {})
            .bytes,
        {{"name", made->draft.layout.name}, {"seed", request.wanted.seed}});
    return Exit::done;
}

}  // namespace racetrack::cli
