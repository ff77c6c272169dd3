// Sees to it that a game is not lost.
#pragma once

#include "tools/cli/console.hpp"

namespace racetrack::cli {

class Autosave {
public:
    /// Without a `path`, the first save makes a new file in the working folder. Moves that are not
    /// `typed` are still in the file or the script that they came from.
    Autosave(const OpenGame& game, std::string path, bool typed);

    bool has_file() const { return !path_.empty(); }
    std::optional<std::string> saved_path() const;

    /// The match has begun. Throws `InputError`.
    void save();
    /// Whether leaving needs a save: the game has a file, or typed moves would be lost.
    bool is_due() const;
    void save_if_due();
    /// No save is due from now on.
    void give_up() { is_given_up_ = true; }

    /// A line on where the game is and how to open it, if it was saved.
    std::string where_saved() const;

private:
    const OpenGame& game_;
    const Match& match_;
    std::string path_;
    bool typed_;
    bool is_given_up_ = false;
    std::optional<Game> resumed_;
    std::optional<Game> saved_;
};

}  // namespace racetrack::cli
