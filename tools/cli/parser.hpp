// Reads the command line. This is the only user of CLI11, which is slow to compile.
#pragma once

#include <span>
#include <string>

#include "tools/cli/command.hpp"

namespace racetrack::cli {

/// A command to run, or help to print, or neither.
struct Request {
    const Command* command = nullptr;
    std::string help;
};

/// Gives the values in `arguments` to their options. `program` has the options that stand alone,
/// `common` those that go before or after any command. Throws `UsageError`.
Request parse_arguments(std::span<const std::string> arguments, const Command& program,
                        const Options& common, std::span<const Command> commands);

}  // namespace racetrack::cli
