#include <csignal>
#include <cstdlib>
#include <system_error>

#include "solver/engine/system.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

/// "help solve" is "solve --help", and no word at all is "--help".
std::vector<std::string> with_help_as_flag(std::vector<std::string> arguments) {
    if (!arguments.empty() && arguments.front() != "help") return arguments;
    if (!arguments.empty()) arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
    return arguments;
}

Exit run(const std::vector<std::string>& arguments, Console& console) try {
    CommandLine options{.arguments = with_help_as_flag(arguments)};
    for (const std::string& word : options.arguments) {
        const auto command = std::ranges::find(all_commands, word, &Command::name);
        if (command == all_commands.end()) continue;
        options.command = word;
        Engine engine({with_pictures(), log::finding});
        const Exit exit = command->run(options, engine, console);
        log::end_progress();
        return exit;
    }
    options.examples = {"racetrack solve tracks/oval.track",
                        "racetrack play tracks/oval.track --level easy", "racetrack solve --help"};
    options.parse();
    throw RequestError("name a command; \"racetrack --help\" lists them");
} catch (const Information& asked) {
    console.print(asked.text);
    console.report(merged({{"status", "ok"}}, asked.keys));
    return arguments.empty() ? Exit::bad_input : Exit::done;
}

bool is_lack_of_threads(const std::exception& fault) {
    if (const auto* refusal = dynamic_cast<const std::system_error*>(&fault)) {
        return refusal->code() == std::errc::resource_unavailable_try_again;
    }
    // oneTBB has no type of its own for this.
    return std::string_view(fault.what()).starts_with("pthread_create");
}

/// Logs the exception in hand, and gives its report.
std::pair<Exit, Json> explain_fault() {
    const auto at_limit = [](Limit limit, const std::string& message) {
        log::error(message);
        return std::pair(Exit::limit, failure(limit, message));
    };
    try {
        throw;
    } catch (const InputError& fault) {
        std::string message;
        for (const Finding& finding : fault.findings()) {
            log::finding(finding, fault.file());
            message += (message.empty() ? "" : "\n") + describe(finding, fault.file(), as_flags);
        }
        return {Exit::bad_input, merged(json_of(fault), {{"message", message}})};
    } catch (const RequestError& fault) {
        const std::string message = as_flag_message(fault);
        log::error(message + as_flags(fault.cures()));
        return {Exit::bad_input, merged(json_of(fault), {{"message", split(message, '\n')[0]}})};
    } catch (const LimitReached& reached) {
        return at_limit(reached.limit(), advice_at(reached.limit()));
    } catch (const std::bad_alloc&) {
        return at_limit(Limit::memory,
                        "the system has no more memory to give; raise any ulimit -v, or use a "
                        "smaller track or picture");
    } catch (const std::logic_error& fault) {
        const std::string message = "a fault in racetrack itself: " + printable(fault.what());
        log::error(message);
        return {Exit::own_fault, failure("own", message)};
    } catch (const std::exception& fault) {
        if (is_lack_of_threads(fault)) {
            return at_limit(Limit::memory,
                            "the system has no room for another thread; raise any ulimit -v or -u, "
                            "or use --threads 1");
        }
        log::error(printable(fault.what()));
        return {Exit::bad_input, failure("input", fault.what())};
    }
}

Exit tell_fault(Console& console) {
    const auto [code, report] = explain_fault();
    try {
        console.report(report);
    } catch (const InputError&) {
        explain_fault();
    }
    return code;
}

}  // namespace
}  // namespace racetrack::cli

// NOLINTNEXTLINE(bugprone-exception-escape): the terminate handler reports what escapes.
int main(int count, char** words) {
    using namespace racetrack;
    using namespace racetrack::cli;
    // A closed pipe or a quota then fails the write, which can be handled, and kills nothing.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const std::vector<std::string> arguments(words + std::min(count, 1), words + count);
    // Known before parsing, so that a fault of the command line is told in JSON too.
    static Console console(std::ranges::find(arguments, "--json") <
                           std::ranges::find(arguments, "--"));
    // A library's own thread may run out of memory too, and so may the destructor of a JSON value.
    std::set_terminate([] {
        if (!std::current_exception()) std::abort();
        try {
            throw;
        } catch (const std::bad_alloc&) {
            end_at(Limit::memory);
        } catch (...) {
            std::_Exit(static_cast<int>(tell_fault(console)));
        }
    });
    try {
        catch_interrupts(console.wants_json());
        fit_threads_to_address_space();
        return static_cast<int>(run(arguments, console));
    } catch (const std::exception&) {
        return static_cast<int>(tell_fault(console));
    }
}
