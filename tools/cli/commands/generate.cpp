#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

struct GenerateCommand {
    GenerateRequest request;
    Control limits;
    TrackOutput output;
    DrawOption picture;

    void declare(Options& options) {
        request.declare(options);
        output.declare(options);
        picture.declare(options, "the circuit");
        declare_limits(options, limits);
    }

    Exit run(Engine& engine, Console& console) {
        output.check(console, {});
        picture.check({}, output.path, output.type);
        const Circuit circuit = engine.run(request, Search(limits));
        const auto made = output.type == "track" ? circuit.grid : circuit.outline;
        picture.write(engine, *made);
        output.write(console,
                     engine.run(ExportRequest{made, {output.type, picture.format.paper}}, {}).bytes,
                     {{"name", made->draft.layout.name}, {"seed", request.wanted.seed}});
        return Exit::done;
    }
};

}  // namespace

Command generate_command() {
    return make_command<GenerateCommand>(
        "generate", "Make a random circuit that passes check",
        {"racetrack generate --seed 7 -o circuit.json",
         "racetrack generate --seed 7 --size 90x60 --width 5 --twistiness 8 -o circuit.svg"});
}

}  // namespace racetrack::cli
