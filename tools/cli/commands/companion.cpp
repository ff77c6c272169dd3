#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "solver/companion/tasks.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

InputError as_input_error(const companion::BadInput& fault) {
    std::string message = "expected ";
    message += fault.what();
    message += fault.found.empty() ? ", but the input ends" : ", not " + in_quotes(fault.found);
    const auto line = std::min<std::int64_t>(fault.line, std::numeric_limits<int>::max());
    return InputError("-", {{fault.found.empty() ? "ends-too-soon" : "bad-word", Severity::error,
                             message, std::nullopt, SourcePlace{static_cast<int>(line)}}});
}

std::string answer_to(const std::string& task, const std::string& method, const std::string& loop,
                      bool wants_trace) {
    using companion::in_decimal;
    companion::Words input(std::cin);
    const companion::Trace trace = wants_trace ? companion::Trace(std::cerr) : companion::Trace();
    const companion::Loop form = loop == "post" ? companion::Loop::post : companion::Loop::pre;
    if (task == "eggs") return egg_battle(input, form, trace);
    if (task == "max") return in_decimal(maximum(input, form, trace));
    if (task == "min") return in_decimal(minimum(input, form, trace));
    if (task == "sum") return in_decimal(sum(input, form, trace));
    if (task == "sum-or-min") return in_decimal(sum_or_minimum(input, form, trace));
    const auto [a, b] = swapped(input,
                                method == "arithmetic" ? companion::SwapMethod::arithmetic
                                                       : companion::SwapMethod::temporary,
                                trace);
    return in_decimal(a) + ' ' + in_decimal(b);
}

}  // namespace

Exit run_companion(CommandLine& options, Engine& /*engine*/, Console& console) {
    options.examples = {"echo 2 6 one two two | racetrack companion eggs",
                        "echo 3 -7 -2 -5 | racetrack companion max --loop post --trace",
                        "echo 3 8 | racetrack companion swap --method arithmetic"};
    options.main_options = {"method", "loop", "trace"};
    std::string task;
    std::string method;
    std::string loop;
    bool wants_trace = false;
    options
        .add("TASK", task, types::word({"eggs", "swap", "max", "min", "sum", "sum-or-min"}),
             "The exercise")
        .is_required = true;
    options.add("method", method, types::word({"temporary", "arithmetic"}),
                "How to swap, by default the first");
    options.add("loop", loop, types::word({"pre", "post"}, "FORM"),
                "Test before the loop's body, as by default, or after it");
    options.add("trace", wants_trace, types::on_off(),
                "Show each step and the variables on standard error");
    options.parse();

    if (task != "swap" && !method.empty()) throw RequestError("--method is for swap alone");
    if (task == "swap" && !loop.empty()) throw RequestError("swap has no loop; leave out --loop");
    // A battle is short, and what follows it stays in the pipe for the next reader.
    if (task == "eggs") std::setvbuf(stdin, nullptr, _IONBF, 0);
    if (isatty(STDIN_FILENO) != 0) log::note("type the task's input");
    try {
        const std::string text = answer_to(task, method, loop, wants_trace);
        console.print(text + '\n');
        console.report({{"status", "ok"}, {"answer", text}});
    } catch (const companion::BadInput& fault) {
        throw as_input_error(fault);
    }
    return Exit::done;
}

}  // namespace racetrack::cli
