// Something wrong, doubtful or worth knowing about a track, and where.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "solver/track/geometry.hpp"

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

/// An option that would help. Each front end puts it into its own words.
struct Cure {
    std::string option;
    /// What to set it to. Empty if only the user can know.
    std::string value;
    /// The option is not to be set, but left out.
    bool leave_out = false;
};

inline Cure without(std::string option) {
    return {std::move(option), "", true};
}

/// Alternatives.
using Cures = std::vector<Cure>;

/// " (set cell-size to 0.5)", to follow a message; or nothing. For a caller without words of its
/// own.
std::string in_plain_words(const Cures& cures);

struct Finding {
    std::string code;  ///< Stable, such as "no-start".
    Severity severity = Severity::error;
    std::string message;      ///< What is wrong, then how to mend it. Whole without the cures.
    std::optional<Point> at;  ///< On the track.
    std::optional<SourcePlace> source;
    Cures cures;
};

/// As a compiler would: "file:line:column: error: message [code]", then the line and a caret.
/// Safe to print, and without a final newline.
std::string describe(const Finding& finding, std::string_view file,
                     std::string (*in_words)(const Cures&) = in_plain_words);

/// Input that cannot be used. `what` describes every finding.
class InputError : public std::runtime_error {
public:
    InputError(std::string file, std::vector<Finding> findings);
    InputError(std::string file, std::string code, std::string message, Cures cures = {});

    const std::string& file() const { return file_; }
    const std::vector<Finding>& findings() const { return findings_; }

private:
    std::string file_;
    std::vector<Finding> findings_;
};

/// A request that cannot be carried out as it stands.
class RequestError : public std::runtime_error {
public:
    explicit RequestError(const std::string& message, Cures cures = {}, std::string option = "")
        : std::runtime_error(message), cures_(std::move(cures)), option_(std::move(option)) {}

    const Cures& cures() const { return cures_; }
    /// The one at fault, which the message does not repeat. May be empty.
    const std::string& option() const { return option_; }

private:
    Cures cures_;
    std::string option_;
};

}  // namespace racetrack
