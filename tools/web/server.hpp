// The page and its API, as answers to requests. docs/web.md describes both.
#pragma once

#include <functional>

#include "solver/engine/pictures/source.hpp"
#include "tools/web/jobs.hpp"
#include "tools/web/tables.hpp"
#include "tools/web/transport/http.hpp"

namespace racetrack::web {

/// Turns flags' names and values into options. Throws a `Refusal` at a bad one.
using OptionReader = std::function<SourceOptions(const Fields&)>;

/// Safe to share between threads.
class Server {
public:
    /// `limits` are those of each request, and have both seconds and memory.
    Server(const SearchLimits& limits, OptionReader read_options)
        : jobs_(limits), read_options_(std::move(read_options)) {}

    /// Whatever the request, this does not throw.
    HttpResponse answer(const HttpRequest& request);
    /// Stops the work under way, and takes on no more.
    void close() { jobs_.cancel_all(); }

private:
    HttpResponse get(const HttpRequest& request);
    HttpResponse post(const HttpRequest& request);

    Jobs jobs_;
    Tables tables_;
    OptionReader read_options_;
};

}  // namespace racetrack::web
