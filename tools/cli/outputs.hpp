// Files that a command writes. They are checked before the work, and written whole or not at all.
#pragma once

#include "tools/cli/arguments.hpp"

namespace racetrack::cli {

/// Throws `InputError` unless `path` looks writable and is none of `inputs`.
void check_output(const std::string& path, const std::vector<std::string>& inputs,
                  const Cures& cures = {});

/// Throws if two outputs would be one file. Either may be empty, for none.
void check_apart(const std::string& path, const std::string& other);

void write_output(const std::string& path, std::string_view bytes);
/// The same where "-" stands for standard output.
void write_output(Console& console, const std::string& path, std::string_view bytes);

/// --draw FILE and --paper
struct DrawOption {
    std::string path;
    PictureFormat format;

    /// `what` is drawn, as in "the line".
    DrawOption(Options& options, std::string_view what);
    /// `check_output` and `check_apart`, if a picture is wanted. Warns of a --paper without a PDF.
    void check(const std::vector<std::string>& inputs, const std::string& other_output = "",
               std::string_view other_type = "");
    /// The request for a track, whose picture is drawn on even if it is misread.
    TrackRequest showing_errors(const Engine& engine, const TrackArgument& track) const;

    template <class Subject>
    void write(const Engine& engine, const Subject& subject) const {
        if (!path.empty()) write_output(path, engine.draw(subject, format).bytes);
    }
};

/// --save FILE
struct SaveOption {
    std::string path;

    /// `what` is saved, as in "the line". Only one car's line can be a ZHAW move list.
    SaveOption(Options& options, std::string_view what, bool may_be_move_list = false);
    /// Saves and says so, if a file is wanted.
    void write(const OpenTrack& open, const Game& game) const;
};

/// --all-moves. Without it, a long list of moves would push the answer off the screen.
struct MoveListOption {
    static constexpr std::size_t most_moves = 40;
    bool wants_all = false;

    explicit MoveListOption(Options& options);
    /// What `list` makes, or a line that tells how to get it.
    std::string shown(std::size_t moves, const std::function<std::string()>& list) const;
};

/// -o and --to, for the commands that write a track.
struct TrackOutput {
    std::string path;
    /// One of the `track_types`, once it is checked.
    std::string type;

    explicit TrackOutput(Options& options);
    /// Throws unless the type is known, and the output looks writable and is none of `inputs`.
    void check(const Console& console, const std::vector<std::string>& inputs);
    /// Writes the file, and reports that with the keys of `about`. On standard output there is only
    /// the track.
    void write(Console& console, const std::string& bytes, const Json& about) const;
};

}  // namespace racetrack::cli
