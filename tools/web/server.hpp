// The page and its API, over HTTP on the loopback address. docs/json.md has the routes.
#pragma once

#include "solver/engine/engine.hpp"

namespace racetrack::web {

/// Serves until `stop`, and then waits for the answers under way. False, at once, if the port
/// cannot be had; 0 is any that is free. `limits` are those of each request, and have both seconds
/// and memory. If the system refuses a thread, that exception reaches `std::terminate`.
bool serve(int port, const SearchLimits& limits, const std::stop_token& stop,
           const std::function<void(int port)>& on_listening);

}  // namespace racetrack::web
