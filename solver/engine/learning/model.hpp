// A track as material for other people's searches: its states, their moves and their distances.
#pragma once

#include "solver/engine/engine.hpp"

namespace racetrack {

/// An index into `all_accelerations`.
using Action = int;
inline constexpr Action action_count = all_accelerations.size();

/// Each move that the car survives, without chance. A car that has finished has none. Throws
/// `RequestError` for a state that the referee cannot judge.
std::vector<std::pair<Action, Verdict>> successors(const OpenTrack& open, const State& state);

struct TableRow {
    State state;
    /// -1 if no line finishes.
    int moves = 0;
};

/// Every reachable state, in no particular order. Throws `LimitReached`.
std::vector<TableRow> moves_to_finish(const OpenTrack& open, const Control& control);

/// Holds each node at which a move can end, also one that finishes or crashes; and each velocity.
Box nodes_within_reach(const Layout& layout);
Box velocities_within_reach(const Layout& layout);

/// Any nodes, whether or not a car could drive them.
struct Trail {
    TrackHandle track;
    std::vector<Vec> nodes;
};

draw::Scene scene_of(const Trail& line, const PrintedOn& paper);

}  // namespace racetrack
