#include <fmt/core.h>

#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/process.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/track_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/web/guards.hpp"
#include "tools/web/server.hpp"

namespace racetrack::cli {
namespace {

// A browser keeps a drawing for one address, so the port should stay the same from day to day.
constexpr int usual_port = 7223;

/// Most of them wait: for a browser's spare connections, or for their turn to search.
std::size_t threads_to_answer() {
    return std::clamp<std::size_t>(process::room_for_threads(), 4, 32);
}

/// A request says how to read a file in the words of the command line.
SourceOptions read_flags(const web::Fields& flags) {
    SourceOptions load;
    try {
        for (const auto& [name, value] : flags) set_load_option(load, name, value);
    } catch (const UsageError& fault) {
        throw web::Refusal(fault.what());
    }
    return load;
}

struct Serve {
    std::optional<int> port;
    SearchLimits limits{.seconds = 60, .memory_bytes = std::size_t{1} << 30};

    void declare(Options& options) {
        options.value("--port", "N",
                      fmt::format("0 for any that is free (default {}, if it is free)", usual_port),
                      port,
                      [](auto text) { return static_cast<int>(parse_whole(text, 0, 65535)); });
        declare_search_options(options, limits, {.heading = "Each request"});
    }

    Exit run(Console& console) const {
        const Interruption interruption;
        web::Server server(limits, read_flags);
        web::HttpService service{.port = port.value_or(usual_port),
                                 .most_body_bytes = web::most_body_bytes,
                                 .threads = threads_to_answer()};
        service.answer = [&](const web::HttpRequest& request) { return server.answer(request); };
        service.on_listening = [&](int bound) {
            const std::string address = fmt::format("http://127.0.0.1:{}/", bound);
            console.print(fmt::format("Open {} in a browser. Ctrl-C stops the server.\n", address));
            console.report(
                json::Value::object({{"status", "ok"}, {"url", address}, {"port", bound}}));
        };
        service.should_stop = [&] {
            if (!interruption.token().stop_requested()) return false;
            server.close();
            return true;
        };
        if (web::listen_on_loopback(service)) return Exit::done;
        if (!port) {
            log::note(fmt::format("port {} is taken, so this server uses another", usual_port));
            service.port = 0;
            if (web::listen_on_loopback(service)) return Exit::done;
        }
        throw UsageError(fmt::format(
            "cannot listen on port {}: it is taken, or not allowed; choose another with --port",
            service.port));
    }
};

}  // namespace

Command serve_command() {
    return make_command<Serve>(
        "serve", "Draw, check, race and review in the browser",
        {"racetrack serve", "racetrack serve --port 8080 --memory-limit 4G"});
}

}  // namespace racetrack::cli
