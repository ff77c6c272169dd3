// HTTP on the loopback address, with no word of what is served.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace racetrack::web {

using Fields = std::multimap<std::string, std::string>;

struct HttpRequest {
    std::string method;
    std::string path;
    Fields query;
    Fields headers;  ///< Names are in lower case.
    std::string body;
    /// The status for a request that could not be read whole, such as 413; else 0.
    int fault = 0;
};

struct HttpResponse {
    int status = 200;
    std::string type;
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers;
};

struct HttpService {
    int port = 0;  ///< 0 for any that is free.
    std::size_t most_body_bytes = 0;
    std::size_t threads = 1;
    /// Called from many threads. It does not throw.
    std::function<HttpResponse(const HttpRequest&)> answer;
    std::function<void(int port)> on_listening;
    /// Asked many times a second. The answers under way are then waited for.
    std::function<bool()> should_stop;
};

/// Serves until it should stop. False, at once, if the port cannot be had.
bool listen_on_loopback(const HttpService& service);

/// The module's own `listen_on_loopback`.
extern "C" bool racetrack_listen(const HttpService& service);

}  // namespace racetrack::web
