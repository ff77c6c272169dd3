#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>

#include "solver/companion/tasks.hpp"
#include "solver/track/finding.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {
namespace {

using namespace companion;

constexpr std::array<std::string_view, 6> tasks{"eggs", "swap", "max", "min", "sum", "sum-or-min"};
constexpr std::array<std::string_view, 2> methods{"temporary", "arithmetic"};
constexpr std::array<std::string_view, 2> loops{"pre", "post"};

InputError as_input_error(const BadInput& fault) {
    std::string message = "expected ";
    message += fault.what();
    message += fault.found.empty() ? ", but the input ends" : ", not " + in_quotes(fault.found);
    const auto line = std::min<std::int64_t>(fault.line, std::numeric_limits<int>::max());
    return InputError("-", {{fault.found.empty() ? "ends-too-soon" : "bad-word", Severity::error,
                             message, std::nullopt, SourcePlace{static_cast<int>(line)}}});
}

struct Companion {
    std::string task;
    std::string method;
    std::string loop;
    bool wants_trace = false;

    void declare(Options& options) {
        options.argument("TASK", either_of(tasks), task).take = [this](std::string_view text) {
            task = parse_choice(text, tasks);
        };
        options.value("--method", "NAME", "How to swap: temporary (the default) or arithmetic",
                      method, [](auto text) { return parse_choice(text, methods); });
        options.value("--loop", "FORM",
                      "Test before the loop's body or after it: pre (the default) or post", loop,
                      [](auto text) { return parse_choice(text, loops); });
        options.flag("--trace", "Show each step and the variables on standard error", wants_trace);
    }

    std::string answer() const {
        Words input(std::cin);
        const Trace trace = wants_trace ? Trace(std::cerr) : Trace();
        const Loop form = loop == "post" ? Loop::post : Loop::pre;
        if (task == "eggs") return egg_battle(input, form, trace);
        if (task == "max") return in_decimal(maximum(input, form, trace));
        if (task == "min") return in_decimal(minimum(input, form, trace));
        if (task == "sum") return in_decimal(sum(input, form, trace));
        if (task == "sum-or-min") return in_decimal(sum_or_minimum(input, form, trace));
        const auto [a, b] = swapped(
            input, method == "arithmetic" ? SwapMethod::arithmetic : SwapMethod::temporary, trace);
        return in_decimal(a) + ' ' + in_decimal(b);
    }

    Exit run(Console& console) const {
        if (task != "swap" && !method.empty()) throw UsageError("--method is for swap alone");
        if (task == "swap" && !loop.empty()) throw UsageError("swap has no loop; leave out --loop");
        // A battle is short, and what follows it stays in the pipe for the next reader.
        if (task == "eggs") std::setvbuf(stdin, nullptr, _IONBF, 0);
        if (isatty(STDIN_FILENO) != 0) log::note("type the task's input");
        try {
            const std::string text = answer();
            console.print(text + '\n');
            console.report(json::Value::object({{"status", "ok"}, {"answer", text}}));
        } catch (const BadInput& fault) {
            throw as_input_error(fault);
        }
        return Exit::done;
    }
};

}  // namespace

Command companion_command() {
    return make_command<Companion>("companion", "Run a beginner's exercise on standard input",
                                   {"echo 2 6 one two two | racetrack companion eggs",
                                    "echo 3 -7 -2 -5 | racetrack companion max --loop post --trace",
                                    "echo 3 8 | racetrack companion swap --method arithmetic"});
}

}  // namespace racetrack::cli
