// Reads the command line. This is the only user of CLI11, which is slow to compile.
#pragma once

#include "tools/cli/command.hpp"

namespace racetrack::cli {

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
