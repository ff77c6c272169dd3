#include "tools/web/guards.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace racetrack::web {
namespace {

/// Any port will do, as a tunnel changes it. It is the name that another site cannot choose.
bool is_loopback(std::string_view host) {
    const std::size_t colon = std::min(host.find(':'), host.size());
    const std::string_view name = host.substr(0, colon);
    return (name == "127.0.0.1" || name == "localhost") &&
           host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

}  // namespace

void admit(const HttpRequest& request) {
    if (request.fault == 413) {
        throw Refusal(fmt::format("a request may hold up to {} MB; send a smaller file",
                                  most_body_bytes >> 20),
                      413);
    }
    if (request.fault != 0)
        throw Refusal(
            "this is no whole HTTP request: it is broken, too slow, or has too long a head",
            request.fault);

    const auto host = request.headers.find("host");
    if (request.headers.count("host") != 1 || !is_loopback(host->second)) {
        throw Refusal("this server answers only to the names 127.0.0.1 and localhost", 403);
    }
    const auto [first, last] = request.headers.equal_range("origin");
    if (std::any_of(first, last, [&](const auto& origin) {
            return origin.second != "http://" + host->second;
        })) {
        throw Refusal("this server answers only its own page, and no other origin", 403);
    }
}

void add_safety_headers(HttpResponse& response) {
    response.headers.insert(
        response.headers.end(),
        {{"Content-Security-Policy",
          "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
          "frame-ancestors 'none'"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
}

}  // namespace racetrack::web
