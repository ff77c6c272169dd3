// The GAME argument.
#pragma once

#include <optional>
#include <string>

#include "solver/race/replay.hpp"
#include "tools/cli/track_options.hpp"

namespace racetrack::cli {

struct OpenGame {
    /// Under a saved game's own rules and starts. Its findings include those about the game.
    OpenTrack opened;
    Game game;
    std::optional<Seating> seating;
};

/// Opens a saved or typed game with its track, and logs warnings and notes. Throws `InputError` for
/// a game of another track, and `UsageError` for a flag that contradicts a saved game. The game may
/// still be illegal: `replay` tells.
OpenGame open_game(const TrackOptions& track, const std::string& game_file);

/// Throws an `InputError` that names the illegal start or move, if there is one.
void require_legal(const Referee& referee, const Replay& played, const std::string& game_file);

}  // namespace racetrack::cli
