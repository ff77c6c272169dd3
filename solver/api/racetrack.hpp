// The library's public face, and the only header that is installed. Later releases only add to it.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace racetrack::api {

enum class Severity { error, warning, note };

struct Finding {
    /// Stable, such as "wall-gap".
    std::string code;
    Severity severity = Severity::error;
    std::string message;
    /// x and y on the track, in squares.
    std::optional<std::array<double, 2>> at;
    /// In a text file, from 1; or 0.
    int line = 0;
    int column = 0;
};

/// A file, track or argument that cannot be used. `what` names the place and the cure.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::vector<Finding> findings = {})
        : std::runtime_error(message),
          findings_(std::make_shared<const std::vector<Finding>>(std::move(findings))) {}

    /// Empty if an argument is at fault, and not the track.
    const std::vector<Finding>& findings() const { return *findings_; }

private:
    /// Shared, so that copying cannot throw.
    std::shared_ptr<const std::vector<Finding>> findings_;
};

/// A node or a velocity. x grows to the right, y downwards.
struct Vector {
    int x = 0;
    int y = 0;

    friend bool operator==(const Vector&, const Vector&) = default;
};

struct Car {
    Vector at;
    Vector velocity;

    friend bool operator==(const Car&, const Car&) = default;
};

/// The start, then the car after each move. The finishing move may end off the road.
using Line = std::vector<Car>;

/// Each is the command line's flag of the same name, and wins over the file.
struct ReadOptions {
    std::optional<std::string> format;
    /// Such as {{"laps", "3"}, {"touch", "interior"}}.
    std::map<std::string, std::string> rules;
    std::optional<Vector> start;
    std::optional<Vector> goal;
    std::optional<double> cell_size;
    std::optional<double> width;
};

struct Limits {
    /// A search that is given none left, or a negative time, stops at once. NaN is an `Error`.
    std::optional<double> seconds;
    /// By default, three quarters of what the machine or its container has.
    std::optional<std::size_t> memory_bytes;
    /// 0 for all that the machine has. Threads never change an answer.
    unsigned threads = 0;
    std::stop_token stop;
};

/// What ended a search early. An inexact strategy that finds no line gives up.
enum class Limit { time, memory, stopped, gave_up };

/// `unsolvable` is a proof; `limit` proves nothing.
enum class Status { solved, unsolvable, limit };

struct Solution {
    Status status = Status::limit;
    /// 0 unless solved.
    int moves = 0;
    /// Whether it is proved that no line is shorter.
    bool optimal = false;
    Line line;
    /// With `Status::limit`: which, and the fewest moves not yet ruled out.
    std::optional<Limit> limit;
    int lower_bound = 0;
};

struct CheckOptions {
    ReadOptions read;
    /// How many cars need room side by side.
    int cars = 2;
};

struct Report {
    /// Nothing if a limit left it open.
    std::optional<bool> valid;
    /// Errors, then warnings, then notes.
    std::vector<Finding> findings;
    /// If one came first, there may be more to find.
    std::optional<Limit> limit;
};

enum class Winner { first, second, draw };

struct Race {
    /// If a limit came first, the rest is only an estimate, or is empty.
    bool proved = false;
    std::optional<Winner> winner;
    /// The winner's own.
    int moves = 0;
    /// Of the first car and the second, under best play.
    std::array<Line, 2> lines;
    std::optional<Limit> limit;
};

/// A track in any of the text formats. It is cheap to copy, and safe to share between threads.
class Track {
public:
    /// Throws `Error` if the file cannot be read, or has errors of structure. "-" is standard
    /// input.
    static Track load(const std::string& file, const ReadOptions& options = {});
    /// The same for a file's content.
    static Track parse(std::string_view text, const ReadOptions& options = {});

    const std::string& name() const;
    std::vector<Vector> starts() const;
    /// What reading it found doubtful, or had to guess.
    const std::vector<Finding>& warnings() const;

    /// `strategy` is as on the command line, such as "astar" or "astar:road". Throws `Error` if
    /// there is no such one.
    Solution solve(const Limits& limits = {}, std::string_view strategy = "auto") const;

    /// Both players choose their starts perfectly. Throws `Error` if the track has only one.
    Race duel(const Limits& limits = {}) const;
    /// Throws `Error` unless these are two of `starts`.
    Race duel(Vector first, Vector second, const Limits& limits = {}) const;

private:
    struct Data;
    explicit Track(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

/// All that is wrong or weak in a file's content.
Report check_text(std::string_view text, const CheckOptions& options = {},
                  const Limits& limits = {});
/// Of a file's faults, only that it cannot be opened or is too large throws `Error`.
Report check_file(const std::string& file, const CheckOptions& options = {},
                  const Limits& limits = {});

}  // namespace racetrack::api
