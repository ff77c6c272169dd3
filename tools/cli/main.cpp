#include <algorithm>
#include <csignal>
#include <new>
#include <system_error>

#include "solver/track/printable.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/parser.hpp"
#include "tools/cli/process.hpp"
#include "tools/json/results.hpp"

namespace racetrack::cli {
namespace {

// Known before parsing, so that a fault of the command line is told in JSON too.
bool asks_for_json(const std::vector<std::string>& arguments) {
    const auto end = std::ranges::find(arguments, "--");
    return std::find(arguments.begin(), end, "--json") != end;
}

/// "help solve" is "solve --help", and no word at all is "--help".
std::vector<std::string> with_help_as_flag(std::vector<std::string> arguments) {
    if (!arguments.empty() && arguments.front() != "help") return arguments;
    if (!arguments.empty()) arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
    return arguments;
}

Exit run(const std::vector<std::string>& arguments, Console& console) {
    bool version = false;
    Command program{"racetrack",
                    "Exact solver and analyzer for the pencil-and-paper game Racetrack",
                    {"racetrack solve tracks/oval.track", "racetrack solve --help"}};
    program.options.flag("--version", "Print the version", version);

    bool wants_json = false;
    bool quiet = false;
    bool verbose = false;
    Options common;
    common.section("Output");
    common.flag("--json", "Print one JSON object, for errors too", wants_json);
    common.flag("-q,--quiet", "No progress, notes or warnings", quiet);
    common.flag("-v,--verbose", "Tell each step on standard error", verbose);

    const std::vector<Command> commands = all_commands();
    const Request request =
        parse_arguments(with_help_as_flag(arguments), program, common, commands);
    log::set_volume(quiet ? log::Volume::quiet
                          : (verbose ? log::Volume::verbose : log::Volume::normal));
    if (!request.help.empty()) {
        console.print(request.help);
        console.report(json::Value::object({{"status", "ok"}, {"help", request.help}}));
        return arguments.empty() ? Exit::bad_input : Exit::done;
    }
    if (version) {
        console.print("racetrack " RACETRACK_VERSION "\n");
        console.report(json::Value::object({{"status", "ok"}, {"version", RACETRACK_VERSION}}));
        return Exit::done;
    }
    if (request.command == nullptr) {
        throw UsageError("name a command; \"racetrack --help\" lists them");
    }
    return request.command->run(console);
}

Exit fail(Console& console, const json::Value& report, Exit code = Exit::bad_input) {
    try {
        console.report(report);
    } catch (const InputError& fault) {
        log::findings(fault.findings(), fault.file());
    }
    return code;
}

json::Value limit_report(Limit limit, const std::string& message) {
    return json::error(message).set("status", "limit").set("limit", to_string(limit));
}

Exit fail_at_limit(Console& console, Limit limit, const std::string& message) {
    log::error(message);
    return fail(console, limit_report(limit, message), Exit::limit);
}

std::string with_advice(const LimitReached& reached) {
    std::string text = reached.what();
    if (reached.limit() == Limit::time) text += "; raise --time-limit, or leave it out";
    if (reached.limit() == Limit::memory) text += "; raise --memory-limit, and any ulimit -v";
    return text;
}

bool is_lack_of_threads(const std::exception& fault) {
    if (const auto* refusal = dynamic_cast<const std::system_error*>(&fault)) {
        return refusal->code() == std::errc::resource_unavailable_try_again;
    }
    // oneTBB has no type of its own for this.
    return std::string_view(fault.what()).starts_with("pthread_create");
}

Exit run_and_tell_faults(const std::vector<std::string>& arguments) {
    Console console(asks_for_json(arguments));
    process::catch_interrupts(
        console.wants_json() ? limit_report(Limit::stopped, "interrupted").dump() + '\n' : "");
    try {
        process::fit_threads_to_address_space();
        return run(arguments, console);
    } catch (const InputError& fault) {
        log::findings(fault.findings(), fault.file());
        return fail(console, json::error(fault));
    } catch (const UsageError& fault) {
        const std::string_view message = fault.what();
        log::error(message);
        return fail(console, json::error(message.substr(0, message.find('\n'))));
    } catch (const LimitReached& reached) {
        return fail_at_limit(console, reached.limit(), with_advice(reached));
    } catch (const std::bad_alloc&) {
        return fail_at_limit(console, Limit::memory,
                             "the system has no more memory to give; raise any ulimit -v, or use a "
                             "smaller track or picture");
    } catch (const std::logic_error& fault) {
        const std::string message = "a fault in racetrack itself: " + printable(fault.what());
        log::error(message);
        return fail(console, json::error(message), Exit::own_fault);
    } catch (const std::exception& fault) {
        if (is_lack_of_threads(fault)) {
            return fail_at_limit(console, Limit::memory,
                                 "the system has no room for another thread; raise any ulimit -v "
                                 "or -u, or use --threads 1");
        }
        log::error(printable(fault.what()));
        return fail(console, json::error(fault.what()));
    }
}

}  // namespace
}  // namespace racetrack::cli

int main(int count, char** words) {
    // A closed pipe or a quota then fails the write, which can be handled, and kills nothing.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(
        racetrack::cli::run_and_tell_faults({words + std::min(count, 1), words + count}));
}
