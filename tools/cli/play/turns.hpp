// Takes a match from turn to turn, until it is over or its players leave.
#pragma once

#include "solver/engine/grade/agent.hpp"
#include "tools/cli/console.hpp"

namespace racetrack::cli {

struct PlaySettings {
    Control limits;
    double think_seconds = 1;
    bool always_hint = false;
    std::string save_path;
    grade::AgentOptions agents;
};

Exit play_turns(Engine& engine, OpenGame& game, Console& console, const PlaySettings& settings,
                const std::string& opening_news);

}  // namespace racetrack::cli
