// The GAME argument, and --save.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/track_options.hpp"
#include "racetrack/analysis/replay.hpp"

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

/// The rule that a crash, a collision or an illegal move broke, and where: "hits the wall at
/// 7.5,3". Empty for any other ply.
std::string describe_fault(const Referee& referee, const Ply& ply);
std::string describe_fault(const Referee& referee, const BadStart& start);

/// Throws an `InputError` that names the illegal start or move, if there is one.
void require_legal(const Referee& referee, const Replay& played, const std::string& game_file);

/// Writes the whole file or nothing. Throws `InputError`.
void save_game(const std::string& path, const OpenTrack& opened, const Game& game,
               const std::optional<Seating>& seating = {});

/// --save FILE
class SaveOption {
public:
    /// `what` is saved, as in "the line".
    void declare(Options& options, std::string_view what);
    /// For the line of one car, which a name ending in .moves saves as a ZHAW move list.
    void declare_for_line(Options& options);
    bool wanted() const { return !path_.empty(); }
    const std::string& path() const { return path_; }
    /// `check_output`, if a file is wanted.
    void check(const std::vector<std::string>& inputs) const;
    /// Saves and says so, if a file is wanted.
    void write(const OpenTrack& opened, const Game& game,
               const std::optional<Seating>& seating = {}) const;

private:
    std::string path_;
    bool is_for_line_ = false;
};

}  // namespace racetrack::cli
