// A program that drives a car. docs/agents.md has the protocol.
#pragma once

#include "solver/engine/engine.hpp"
#include "solver/platform/child.hpp"

namespace racetrack::grade {

/// In a `Seating`. That is all that a saved game says of one: only the user names a command.
inline constexpr std::string_view agent_player = "agent";

inline constexpr std::string_view rights_warning =
    "an agent runs with your rights: it can read, change and send whatever you can";

struct AgentOptions {
    static constexpr int usual_most_moves = 2000;

    /// For the shell.
    std::vector<std::string> commands;
    double answer_seconds = 5;
    double race_seconds = 60;
    std::optional<int> most_moves;

    void declare(Options& options, bool is_required);
};

/// Why an agent cannot go on.
struct Failure {
    /// "illegal", "timeout" or "died".
    std::string_view status;
    /// Printable, and to follow "the agent".
    std::string reason;
};

/// For one race. It starts at construction, and no process of it outlives this.
class Agent {
public:
    /// The game outlives this.
    Agent(const std::string& command, AgentOptions options, const OpenGame& game, int seat);

    /// On its turn: its start, or the node that it aims at. An illegal one is also a `failure`.
    /// Nothing after any other failure, or at a stop.
    std::optional<Vec> choose(const std::stop_token& stop);
    /// Tells it the result, and ends it.
    void dismiss();

    const std::optional<Failure>& failure() const { return failure_; }
    /// The failure's, or else that of its car.
    std::string_view status() const;
    /// The end of its standard error.
    const std::string& log() const { return child_.log(); }

private:
    std::optional<Vec> ask(const Json& question, const std::stop_token& stop);

    AgentOptions options_;
    const Match& match_;
    int seat_;
    Child child_;
    double seconds_taken_ = 0;
    std::optional<Failure> failure_;
};

/// By seat, and null where no agent sits. The commands are in the order in which the players were
/// given. Throws unless there is one for each such seat.
std::vector<std::unique_ptr<Agent>> seat_agents(const AgentOptions& options, const OpenGame& game);

}  // namespace racetrack::grade
