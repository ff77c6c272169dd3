// Saving a game.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/track/game.hpp"
#include "tools/cli/track_options.hpp"

namespace racetrack::cli {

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
    void write(const OpenTrack& opened, const Game& game) const;

private:
    std::string path_;
    bool is_for_line_ = false;
};

}  // namespace racetrack::cli
