#include "tools/web/server.hpp"

#include <fmt/core.h>

#include <thread>

#include "solver/engine/system.hpp"
#include "tools/web/routes.hpp"

namespace racetrack::web {
namespace {

using Handled = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";

/// Left to itself, the library would take forms apart, serve ranges, and spend longer on
/// compressing an answer than the solver spent on finding it. It has no switches for these.
void keep_plain(const httplib::Request& received) {
    auto& request = const_cast<httplib::Request&>(received);
    request.ranges.clear();
    for (const char* name : {"Accept-Encoding", "Content-Encoding", "Content-Type"})
        request.headers.erase(name);
}

void refuse_unread(httplib::Response& response, int status) {
    refuse(response, status,
           status == 413
               ? fmt::format("a request may hold up to {} MB; send a smaller file",
                             most_body_bytes >> 20)
               : "this is no whole HTTP request: it is broken, too slow, or has too long a head");
}

void connect_routes(httplib::Server& server, Site& site, const std::stop_token& stop) {
    server.set_pre_routing_handler(
        [&](const httplib::Request& request, httplib::Response& response) {
            keep_plain(request);
            const bool has_body =
                request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
            if (request.method == "POST" && has_body) return Handled::Unhandled;
            answer(site, request, "", response);
            return Handled::Handled;
        });
    server.Post(".*", [&](const httplib::Request& request, httplib::Response& response,
                          const httplib::ContentReader& read) {
        std::string body;
        // The library's own cap does not cover a body that comes in chunks.
        const bool is_whole = read([&](const char* bytes, std::size_t size) {
            return body.append(bytes, size).size() <= most_body_bytes && !stop.stop_requested();
        });
        if (is_whole) return answer(site, request, std::move(body), response);
        refuse_unread(response,
                      response.status == 413 || body.size() > most_body_bytes ? 413 : 400);
    });
    const httplib::Server::HandlerWithResponse explain = [](const httplib::Request& request,
                                                            httplib::Response& response) {
        keep_plain(request);
        if (response.body.empty()) refuse_unread(response, response.status);
        return Handled::Handled;
    };
    server.set_error_handler(explain);
    // The browser runs nothing but the page's own files, and shows them to no other site.
    server.set_default_headers({{"Content-Security-Policy",
                                 "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                 "form-action 'none'; frame-ancestors 'none'"},
                                {"Cross-Origin-Resource-Policy", "same-origin"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Cache-Control", "no-store"}});
}

}  // namespace

bool serve(int port, const SearchLimits& limits, const std::stop_token& stop,
           const std::function<void(int)>& on_listening) {
    // Most of the threads wait: for a browser's spare connections, or for their turn to search.
    const std::size_t threads = std::clamp<std::size_t>(room_for_threads(), 4, 96);
    // The others are kept for the page's files, progress and cancelling.
    Site site{Jobs(limits, threads * 3 / 4)};
    httplib::Server server;
    connect_routes(server, site, stop);
    // One request a connection, so that an unread body is never taken for the next request.
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(2);
    server.set_payload_max_length(most_body_bytes).set_tcp_nodelay(true);
    socket_t listening = INVALID_SOCKET;
    // The default, SO_REUSEPORT, would let two servers share a port.
    server.set_socket_options([&](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        listening = socket;
    });
    if (port != 0 && !server.bind_to_port(loopback, port)) return false;
    if (port == 0) port = server.bind_to_any_port(loopback);
    if (port < 0) return false;
    // The library lets five connections wait, and a browser opens more than that at once.
    listen(listening, SOMAXCONN);

    server.new_task_queue = [&] {
        auto* pool = new httplib::ThreadPool(threads);
        // Whatever can fail has done so before the address is told.
        on_listening(port);
        return pool;
    };
    // On a thread that catches nothing: a pool that is unwound while half built would hang.
    const std::jthread listener([&] { server.listen_after_bind(); });
    // A signal handler asks for the stop, and may wake nobody.
    while (!stop.stop_requested() || !server.is_running()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        site.jobs.cancel_abandoned(port);
    }
    site.jobs.cancel_all();
    server.stop();
    return true;
}

}  // namespace racetrack::web
