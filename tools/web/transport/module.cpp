// All that uses cpp-httplib is in this module.
#include <httplib.h>

#include <thread>

#include "tools/web/transport/http.hpp"
#include "tools/web/transport/workers.hpp"

#ifdef RACETRACK_BOUNDED_SERVER
#include "tools/web/transport/bounded_server.hpp"
using HttpServer = racetrack::web::BoundedServer;
#else
using HttpServer = httplib::Server;
#endif

namespace racetrack::web {
namespace {

using Handled = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";

HttpRequest head_of(const httplib::Request& from) {
    HttpRequest request{from.method, from.path, from.params};
    for (const auto& [name, value] : from.headers) {
        std::string lower = name;
        for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        request.headers.emplace(std::move(lower), value);
    }
    return request;
}

void send(HttpResponse answer, httplib::Response& response) {
    response.status = answer.status;
    for (const auto& [name, value] : answer.headers) response.set_header(name, value);
    response.set_header("Content-Type", answer.type);
    response.body = std::move(answer.body);
}

/// Left to itself, the library would take forms apart, serve ranges, and spend longer on
/// compressing an answer than the solver spent on finding it. It has no switches for these.
void keep_plain(const httplib::Request& received) {
    auto& request = const_cast<httplib::Request&>(received);
    request.ranges.clear();
    for (const char* name : {"Accept-Encoding", "Content-Encoding", "Content-Type"}) {
        request.headers.erase(name);
    }
}

void route(httplib::Server& server, const HttpService& service) {
    server.set_pre_routing_handler([&](const httplib::Request& from, httplib::Response& response) {
        keep_plain(from);
        const bool has_body =
            from.has_header("Content-Length") || from.has_header("Transfer-Encoding");
        if (from.method == "POST" && has_body) return Handled::Unhandled;
        send(service.answer(head_of(from)), response);
        return Handled::Handled;
    });
    server.Post(".*", [&](const httplib::Request& from, httplib::Response& response,
                          const httplib::ContentReader& read) {
        HttpRequest request = head_of(from);
        // The library's own cap does not cover a body that comes in chunks.
        const bool is_whole = read([&](const char* bytes, std::size_t size) {
            if (request.body.size() + size > service.most_body_bytes) request.fault = 413;
            if (request.fault == 0) request.body.append(bytes, size);
            return request.fault == 0;
        });
        if (!is_whole && request.fault == 0) request.fault = response.status == 413 ? 413 : 400;
        send(service.answer(request), response);
    });
    const httplib::Server::HandlerWithResponse explain = [&](const httplib::Request& from,
                                                             httplib::Response& response) {
        keep_plain(from);
        if (response.body.empty()) send(service.answer({.fault = response.status}), response);
        return Handled::Handled;
    };
    server.set_error_handler(explain);
}

}  // namespace

extern "C" bool racetrack_listen(const HttpService& service) {
    HttpServer server;
    // One request a connection, so that an unread body is never taken for the next request.
    server.set_keep_alive_max_count(1);
    server.set_keep_alive_timeout(2);
    server.set_payload_max_length(service.most_body_bytes);
    server.set_tcp_nodelay(true);
#ifdef __SANITIZE_THREAD__
    // The sanitizer holds a signal back for as long as its thread waits in `accept`.
    server.set_idle_interval(std::chrono::milliseconds(50));
#endif
    socket_t listening = INVALID_SOCKET;
    // The default, SO_REUSEPORT, would let two servers share a port.
    server.set_socket_options([&](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        listening = socket;
    });
    route(server, service);

    int port = service.port;
    if (port == 0) {
        port = server.bind_to_any_port(loopback);
    } else if (!server.bind_to_port(loopback, port)) {
        port = -1;
    }
    if (port < 0) return false;
    // The library lets five connections wait, and a browser opens more than that at once.
    listen(listening, SOMAXCONN);

    // Whatever can fail does so before the address is told.
    auto workers = std::make_unique<Workers>(service.threads);
    server.new_task_queue = [&] { return workers.release(); };
    const std::jthread watcher([&](const std::stop_token& has_ended) {
        while (!has_ended.stop_requested()) {
            if (server.is_running() && service.should_stop()) return server.stop();
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    });
    service.on_listening(port);
    server.listen_after_bind();
    return true;
}

}  // namespace racetrack::web
