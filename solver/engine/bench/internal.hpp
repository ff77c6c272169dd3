// What the parts of a comparison share, and no front end needs.
#pragma once

#include "solver/engine/bench/comparison.hpp"
#include "solver/engine/internal.hpp"
#include "solver/platform/isolate.hpp"

namespace racetrack::bench {

using End = Isolated::End;

/// With its own option, such as "weight", set to `value`. Throws `RequestError`.
Contender tuned(Contender contender, std::string_view option, std::string_view value);
/// Of a contender for policies.
Algorithm algorithm_of(const Contender& contender);

inline const std::vector<std::string> suite_names{"circuits", "fields", "mazes"};

/// A grid of about `size` squares a side, as text: the same on every machine.
std::string suite_track(std::string_view suite, int size, std::uint64_t seed);

/// For a child process. The track's findings have been told once.
TrackHandle reopen(const Trial& trial, const Comparison& comparison);
/// Seconds to wait for a child. A search keeps its own time limit, so this is for one that hangs.
double patience(const Trial& trial, const SearchLimits& limits);

}  // namespace racetrack::bench
