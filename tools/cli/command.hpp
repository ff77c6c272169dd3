// What a command is: its options, and what it does with them. A command is one file in commands/
// with a struct that has `declare(Options&)` and `run(Engine&, Console&)`, and a line below.
#pragma once

#include "tools/cli/arguments.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/outputs.hpp"

namespace racetrack::cli {

struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;  ///< Whole command lines.
    Options options;
    std::function<Exit(Engine&, Console&)> run;
};

template <class Job>
Command make_command(std::string name, std::string summary, std::vector<std::string> examples) {
    const auto job = std::make_shared<Job>();
    Command command{std::move(name), std::move(summary), std::move(examples)};
    job->declare(command.options);
    command.run = [job](Engine& engine, Console& console) { return job->run(engine, console); };
    return command;
}

using MakeCommand = Command();
MakeCommand solve_command, analyze_command, hint_command, duel_command, play_command,
    review_command, check_command, convert_command, generate_command, bench_command, serve_command,
    companion_command;

/// In the order of the help.
inline constexpr std::array all_commands{solve_command, analyze_command, hint_command,
                                         duel_command,  play_command,    review_command,
                                         check_command, convert_command, generate_command,
                                         bench_command, serve_command,   companion_command};

/// A command to run, or help to print, or neither.
struct Invocation {
    const Command* command = nullptr;
    std::string help;
};

/// Gives the values in `arguments` to their options. `program` has the options that stand alone,
/// `common` those that go before or after any command. Throws `RequestError`.
Invocation parse_arguments(std::span<const std::string> arguments, const Command& program,
                           const Options& common, std::span<const Command> commands);

/// Its message, after the flag at fault.
std::string as_flag_message(const RequestError& fault);

}  // namespace racetrack::cli
