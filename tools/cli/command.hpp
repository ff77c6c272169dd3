// A command is a function, in a file of commands/, with a line in the table below. It declares its
// options, parses them, and does its work.
#pragma once

#include "tools/cli/arguments.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/outputs.hpp"

namespace racetrack::cli {

struct CommandLine;

using RunCommand = Exit(CommandLine& options, Engine& engine, Console& console);
RunCommand run_solve, run_analyze, run_policy, run_hint, run_duel, run_play, run_review, run_check,
    run_convert, run_generate, run_bench, run_grade, run_serve, run_companion;

struct Command {
    std::string name;
    std::string summary;
    RunCommand* run = nullptr;
};

/// In the order of the help.
inline const std::vector<Command> all_commands{
    {"solve", "Find the fewest moves to the finish", run_solve},
    {"analyze", "Count states and optimal lines, and compare starts", run_analyze},
    {"policy", "Find the best way to drive under slip or wind", run_policy},
    {"hint", "Rate the nine moves of a position", run_hint},
    {"duel", "Solve the race of two cars", run_duel},
    {"play", "Race in the terminal, against the engine or a friend", run_play},
    {"review", "Referee a game, and tell what each move cost", run_review},
    {"check", "Find a track's faults and weak points, and sum it up", run_check},
    {"convert", "Write a track as a grid, an outline or a picture", run_convert},
    {"generate", "Make a random circuit that passes check", run_generate},
    {"bench", "Compare search strategies on tracks", run_bench},
    {"grade", "Mark programs that drive, against the optimum", run_grade},
    {"serve", "Draw, check, race and review in the browser", run_serve},
    {"companion", "Run a beginner's exercise on standard input", run_companion}};

/// Thrown in place of the work, for --help and --version.
struct Information {
    std::string text;
    Json keys;
};

struct CommandLine : Options {
    std::vector<std::string> arguments;
    /// The one that they name, if any.
    std::string command;
    std::vector<std::string> examples;  ///< Whole command lines.
    /// The few that most people need, which --help lists.
    std::vector<std::string> main_options;

    /// Gives the options their values. Throws `RequestError` or `Information`.
    void parse() const;
};

/// Its message, after the flag at fault.
std::string as_flag_message(const RequestError& fault);

}  // namespace racetrack::cli
