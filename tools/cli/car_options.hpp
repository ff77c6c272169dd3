// The flags that put a car anywhere on a track.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/rules/referee.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {

class CarOptions {
public:
    /// `node_flag` takes the node. The other flags are `prefix` and "velocity", "gates", …
    CarOptions(std::string node_flag, std::string prefix)
        : node_flag_(std::move(node_flag)), prefix_(std::move(prefix)) {}

    /// `whose` is as in "The car's".
    void declare(Options& options, const std::string& whose);
    bool is_given() const { return at_ || velocity_ || gates_ || collected_ || behind_line_; }
    /// Throws `UsageError` unless the flags describe a car in the race.
    State state(const Referee& referee) const;

private:
    Stage stage(const Referee& referee) const;
    Stage stage_of_collected(const Course& course) const;

    std::string node_flag_;
    std::string prefix_;
    std::optional<Vec> at_;
    std::optional<Vec> velocity_;
    std::optional<int> gates_;
    std::optional<std::vector<int>> collected_;
    std::optional<bool> behind_line_;
};

}  // namespace racetrack::cli
