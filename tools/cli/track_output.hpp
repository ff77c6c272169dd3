// -o and --to, for the commands that write a track.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"

namespace racetrack::cli {

class TrackOutput {
public:
    void declare(Options& options);

    const std::string& path() const { return path_; }
    /// "track", "json" or one of the `picture_types`. Throws `UsageError` if nothing tells which.
    std::string type() const;
    /// Throws unless the output looks writable and is none of `inputs`, which only --force allows.
    void check(const Console& console, const std::vector<std::string>& inputs) const;
    /// Writes the file, and reports that with the keys of `about`. On standard output there is only
    /// the track.
    void write(Console& console, const std::string& bytes, const json::Value& about) const;

private:
    bool is_console() const { return path_ == "-"; }

    std::string path_;
    std::optional<std::string> asked_type_;
};

}  // namespace racetrack::cli
