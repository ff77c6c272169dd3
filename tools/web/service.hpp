// What the page gets from the engine, the same through the server and in a worker.
#pragma once

#include <nlohmann/json.hpp>

#include "solver/engine/engine.hpp"
#include "solver/engine/text.hpp"
#include "tools/web/embedded.hpp"

namespace racetrack::web {

inline constexpr std::size_t most_body_bytes = std::size_t{32} << 20;
/// Of each request.
inline constexpr SearchLimits usual_limits{.seconds = 60, .memory_bytes = std::size_t{1} << 30};

inline EngineSetup setup_with(Pictures pictures) {
    return {.pictures = pictures, .most_nodes = 16'000'000, .most_starts = 200};
}

inline Json about_service(Engine& engine) {
    return merged(engine.answer({{"command", "about"}}, {}),
                  {{"tracks", names_of(bundled_tracks())}, {"most_bytes", most_body_bytes}});
}

inline Json json_of(const Progress& progress) {
    return {{"status", "running"},
            {"phase", progress.phase},
            {"depth", progress.counters.depth},
            {"expanded", progress.counters.expanded},
            {"bytes", progress.bytes}};
}

}  // namespace racetrack::web
