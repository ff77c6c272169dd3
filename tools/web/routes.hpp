// What the server answers to each request.
#pragma once

#include <httplib.h>

#include "tools/web/jobs.hpp"

namespace racetrack::web {

inline constexpr std::size_t most_body_bytes = std::size_t{32} << 20;

/// What all requests share. Safe to share between threads.
struct Site {
    Jobs jobs;
    Engine engine{{.pictures = with_pictures(), .most_nodes = 16'000'000, .most_starts = 200}};
};

/// Whatever the request, this does not throw.
void answer(Site& site, const httplib::Request& request, std::string body,
            httplib::Response& response);

/// A JSON error.
void refuse(httplib::Response& response, int status, std::string_view message);

}  // namespace racetrack::web
