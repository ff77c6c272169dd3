#pragma once

#include "tools/cli/command.hpp"

namespace racetrack::cli {

Command solve_command();
Command analyze_command();
Command hint_command();
Command duel_command();
Command play_command();
Command review_command();
Command check_command();
Command convert_command();
Command generate_command();
Command bench_command();
Command serve_command();
Command companion_command();

/// In the order of the help.
inline std::vector<Command> all_commands() {
    return {
        solve_command(),    analyze_command(), hint_command(),  duel_command(),
        play_command(),     review_command(),  check_command(), convert_command(),
        generate_command(), bench_command(),   serve_command(), companion_command(),
    };
}

}  // namespace racetrack::cli
