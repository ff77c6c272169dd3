// What the server answers to each request.
#pragma once

#include <httplib.h>

#include "tools/web/jobs.hpp"
#include "tools/web/service.hpp"

namespace racetrack::web {

/// What all requests share. Safe to share between threads.
struct Site {
    Jobs jobs;
    Engine engine{setup_with(with_pictures())};
};

/// Whatever the request, this does not throw.
void answer(Site& site, const httplib::Request& request, std::string body,
            httplib::Response& response);

/// A JSON error.
void refuse(httplib::Response& response, int status, std::string_view message);

}  // namespace racetrack::web
