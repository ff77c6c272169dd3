// What a command is: its options, and what it does with them. A command is one file in commands/
// with a struct that has `declare(Options&)` and `run(Console&)`, and a line in commands.hpp.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace racetrack::cli {

class Console;

enum class Exit { done = 0, answer_is_no = 1, bad_input = 2, limit = 3, own_fault = 70 };

/// The command line is at fault. The message says how to mend it.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Option {
    enum class Kind { flag, value, list };

    Kind kind = Kind::value;
    std::string names;  ///< "-o,--output"; or "TRACK" for an argument without a flag.
    std::string value_name;
    std::string help;
    std::string section;
    bool required = false;
    /// Takes each value, and throws `UsageError` at a bad one.
    std::function<void(std::string_view)> take;
};

/// Each call returns the new option, which may be changed until the next call.
class Options {
public:
    /// The heading under which help lists the options that follow.
    void section(std::string heading) { section_ = std::move(heading); }

    Option& flag(std::string names, std::string help, bool& target) {
        return add({Option::Kind::flag, std::move(names), "", std::move(help)},
                   [&target](std::string_view) { target = true; });
    }

    /// Of several, the last counts.
    Option& value(std::string names, std::string value_name, std::string help,
                  std::function<void(std::string_view)> take) {
        return add({Option::Kind::value, std::move(names), std::move(value_name), std::move(help)},
                   std::move(take));
    }
    /// Sets `target` to `parse(text)`. values.hpp has parsers.
    template <class Target, class Parse>
    Option& value(std::string names, std::string value_name, std::string help, Target& target,
                  Parse parse) {
        return value(std::move(names), std::move(value_name), std::move(help),
                     [&target, parse](std::string_view text) { target = parse(text); });
    }

    /// Required, and known by its position.
    Option& argument(std::string name, std::string help, std::string& target) {
        return add({Option::Kind::value, std::move(name), "", std::move(help), "", true},
                   [&target](std::string_view text) { target = text; });
    }
    /// One or more.
    Option& arguments(std::string name, std::string help, std::vector<std::string>& target) {
        return add({Option::Kind::list, std::move(name), "", std::move(help), "", true},
                   [&target](std::string_view text) { target.emplace_back(text); });
    }

    const std::vector<Option>& all() const { return all_; }

private:
    Option& add(Option option, std::function<void(std::string_view)> take) {
        option.section = section_;
        option.take = std::move(take);
        return all_.emplace_back(std::move(option));
    }

    std::string section_ = "Options";
    std::vector<Option> all_;
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;  ///< Whole command lines.
    Options options;
    std::function<Exit(Console&)> run;
};

template <class Job>
Command make_command(std::string name, std::string summary, std::vector<std::string> examples) {
    const auto job = std::make_shared<Job>();
    Command command{std::move(name), std::move(summary), std::move(examples)};
    job->declare(command.options);
    command.run = [job](Console& console) { return job->run(console); };
    return command;
}

}  // namespace racetrack::cli
