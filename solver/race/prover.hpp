// Chooses the passes that settle a question, and keeps their rounds for the next one.
#pragma once

#include <deque>
#include <functional>
#include <span>

#include "solver/race/pass.hpp"
#include "solver/rules/position.hpp"

namespace racetrack {

/// A position, and what is known of it so far.
struct Question {
    /// Of no use if `bounds` is exact.
    std::array<State, 2> cars;
    int to_move = 0;
    Bounds bounds;
};

/// The moves of a win that are worth testing. `to` is `doomed` while the winner is unknown.
struct Doubt {
    int from = 0;
    int to = doomed;
};
/// What is left to find out about the questions, as their bounds stand.
using Goal = std::function<std::optional<Doubt>()>;

class Prover {
public:
    Prover(const FinishTable& table, SearchContext& context, const Effort& effort);

    /// Tightens the bounds until `goal` has no doubt; at the call it has one. At a limit this
    /// throws, and the bounds keep what was learnt.
    void answer(std::span<Question> questions, const Goal& goal);

private:
    class Attempt;

    SearchContext& context_;
    const FinishTable& table_;
    Effort effort_;
    RaceGraph graph_;
    Retrograde retrograde_;
    /// A complete pass, then those that filled in between the rounds that the one before kept.
    std::deque<Pass> passes_;
    std::optional<Pass> narrow_;
};

}  // namespace racetrack
