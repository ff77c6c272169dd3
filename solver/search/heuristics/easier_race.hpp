#pragma once

#include <vector>

#include "solver/graph/state_graph.hpp"

namespace racetrack {

/// A race with checkpoints in any order, through only some of them. It is never the longer one.
class EasierRace {
public:
    /// `real` outlives this.
    EasierRace(const StateGraph& real, std::vector<int> kept);
    EasierRace(const EasierRace&) = delete;
    EasierRace& operator=(const EasierRace&) = delete;

    /// From the real race's roots.
    StateGraph graph() const;
    /// The stage here of a car that is at `stage` in the real race.
    Stage project(Stage stage) const { return projected_[stage]; }
    /// The moves of `line`, which is one of this race, as far as they are legal in the real one.
    Path replay(const Path& line) const;

private:
    const StateGraph& real_;
    Track track_;
    Referee referee_;
    std::vector<Stage> projected_;
};

}  // namespace racetrack
