// Something wrong, doubtful or worth knowing about a track, and where.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "racetrack/track/geometry.hpp"

namespace racetrack {

/// A note tells of a guess or a repair that was made.
enum class Severity { error, warning, note };

std::string_view to_string(Severity severity);

/// A place in a text file. Both count from 1; column 0 means the whole line.
struct SourcePlace {
    int line = 0;
    int column = 0;     ///< In characters.
    std::string shown;  ///< The line, or a long line's part around the column, safe to print.
    int caret = 0;      ///< Where the column is in `shown`, from 0.
    std::string path;   ///< In a JSON file, the value there, such as "starts[2]".
};

struct Finding {
    std::string code;  ///< Stable, such as "no-start".
    Severity severity = Severity::error;
    std::string message;      ///< What is wrong, then how to mend it.
    std::optional<Point> at;  ///< On the track.
    std::optional<SourcePlace> source;
};

/// As a compiler would: "file:line:column: error: message [code]", then the line and a caret.
/// Safe to print, and without a final newline.
std::string describe(const Finding& finding, std::string_view file);

/// Input that cannot be used. `what` describes every finding.
class InputError : public std::runtime_error {
public:
    InputError(std::string file, std::vector<Finding> findings);
    InputError(std::string file, std::string code, std::string message);

    const std::string& file() const { return file_; }
    const std::vector<Finding>& findings() const { return findings_; }

private:
    std::string file_;
    std::vector<Finding> findings_;
};

}  // namespace racetrack
