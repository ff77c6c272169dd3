#include "tools/cli/command.hpp"
#include "tools/web/server.hpp"
#include "tools/web/service.hpp"

namespace racetrack::cli {
namespace {

// A browser keeps a drawing for one address, so the port should stay the same from day to day.
constexpr int usual_port = 7223;

}  // namespace

Exit run_serve(CommandLine& options, Engine& /*engine*/, Console& console) {
    options.examples = {"racetrack serve", "racetrack serve --port 8080 --memory-limit 4G"};
    options.main_options = {"port", "time-limit", "memory-limit"};
    std::optional<int> port;
    options.add("port", port, types::whole(0, 65535),
                fmt::format("0 for any that is free (default {}, if it is free)", usual_port));
    LimitOptions limits(options, "Each request", web::usual_limits);
    options.parse();

    const Interruption interruption;
    const auto serve_on = [&](int wanted) {
        return web::serve(wanted, limits.limits, interruption.token(), [&](int bound) {
            const std::string address = fmt::format("http://127.0.0.1:{}/", bound);
            console.print(fmt::format("Open {} in a browser. Ctrl-C stops the server.\n", address));
            console.report({{"status", "ok"}, {"url", address}, {"port", bound}});
        });
    };
    if (serve_on(port.value_or(usual_port))) return Exit::done;
    if (!port) {
        log::note(fmt::format("port {} is taken, so this server uses another", usual_port));
        if (serve_on(0)) return Exit::done;
    }
    throw RequestError(fmt::format(
        "cannot listen on port {}: it is taken, or not allowed; choose another with --port",
        port.value_or(0)));
}

}  // namespace racetrack::cli
