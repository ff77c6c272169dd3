// The tasks. Each reads only as much as it needs, and throws `BadInput` at a fault.
#pragma once

#include <utility>

#include "solver/companion/trace.hpp"
#include "solver/companion/words.hpp"

namespace racetrack::companion {

/// Whether a loop tests before its body or after it. The answers are the same.
enum class Loop { pre, post };
enum class SwapMethod { temporary, arithmetic };

/// The battle's outcome in one line or two, without the last line end.
std::string egg_battle(Words& input, Loop loop, const Trace& trace = {});

std::pair<std::int64_t, std::int64_t> swapped(Words& input, SwapMethod method,
                                              const Trace& trace = {});

/// These read n, and then n numbers.
Wide maximum(Words& input, Loop loop, const Trace& trace = {});
Wide minimum(Words& input, Loop loop, const Trace& trace = {});
Wide sum(Words& input, Loop loop, const Trace& trace = {});

/// The sum of n numbers if n is positive, and the smallest of -n if it is negative.
Wide sum_or_minimum(Words& input, Loop loop, const Trace& trace = {});

}  // namespace racetrack::companion
