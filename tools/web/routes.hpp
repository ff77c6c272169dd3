// What the server answers to each request.
#pragma once

#include <httplib.h>

#include "tools/web/jobs.hpp"

namespace racetrack::web {

inline constexpr std::size_t most_body_bytes = std::size_t{32} << 20;

/// Safe to share between threads.
class Routes {
public:
    explicit Routes(const SearchLimits& limits);

    /// Whatever the request, this does not throw.
    void answer(const httplib::Request& request, std::string body, httplib::Response& response);
    /// Stops the work under way, and takes on no more.
    void close() { jobs_.cancel_all(); }

private:
    void get(const httplib::Request& request, httplib::Response& response);
    void post(const httplib::Request& request, std::string body, httplib::Response& response);

    Engine engine_;
    Jobs jobs_;
};

/// A JSON error.
void refuse(httplib::Response& response, int status, std::string_view message);

}  // namespace racetrack::web
